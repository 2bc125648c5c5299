"""The calls that INCEpTION makes."""

from collections.abc import Callable
from itertools import chain, islice
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from starlette.concurrency import run_in_threadpool

from recommenders.errors import FinnotateError
from service.calls import Call
from service.cas.schema import read_schema
from service.core import Core
from service.http.openapi import json_body
from service.protocol import JobReply, Metadata, PredictReply, PredictRequest, TrainRequest, read_message, read_training


def recommending_routes(core: Core) -> APIRouter:
    router = APIRouter()
    named = Path(json_schema_extra={"enum": list(core.catalog.offers)})

    async def logged(call: Call, request: Request, handle: Callable[[bytearray, bool], str], status: int) -> Response:
        body = bytearray()  # It grows in place, where joining the pieces would hold them twice.
        async for piece in request.stream():
            body += piece
        try:
            core.catalog.offer(call.recommender)
            reply = await run_in_threadpool(handle, body, request.url.path.split("/")[-2] == "incremental")
        except FinnotateError as error:
            call.error = str(error)
            raise
        finally:
            core.calls.add(call)
        return Response(reply, status, media_type="application/json")

    @router.post(
        "/{recommender}/incremental/predict", response_model=PredictReply, openapi_extra=json_body(PredictRequest)
    )
    @router.post("/{recommender}/predict", response_model=PredictReply, openapi_extra=json_body(PredictRequest))
    async def predict(recommender: Annotated[str, named], request: Request) -> Response:
        """Suggestions for one document, as `{"document": XMI}`."""
        call = Call(recommender[:60], "predict")

        def answer(body: bytearray, incremental: bool) -> str:
            message = read_message(PredictRequest, body)
            _note(call, message.metadata, message.document.user_id)
            return PredictReply(
                document=core.predictor.predict(call, message, incremental=incremental)
            ).model_dump_json()

        return await logged(call, request, answer, 200)

    @router.post(
        "/{recommender}/incremental/train",
        status_code=202,
        response_model=JobReply,
        openapi_extra=json_body(TrainRequest),
    )
    @router.post(
        "/{recommender}/train", status_code=202, response_model=JobReply, openapi_extra=json_body(TrainRequest)
    )
    async def train(recommender: Annotated[str, named], request: Request) -> Response:
        """Learn from one user's documents: all of them, or under `/incremental` those that are not finished."""
        call = Call(recommender[:60], "train")

        def accept(body: bytearray, incremental: bool) -> str:
            metadata, type_system, documents = read_training(body)
            first = list(islice(documents, 1))
            _note(call, metadata, first[0].user_id if first else None)
            schema = read_schema(type_system)
            task = schema.task(metadata.layer, metadata.feature)
            core.catalog.check_suits(recommender, task)
            call.job = core.intake.train(
                recommender, metadata.project_id, chain(first, documents), schema, task, incremental=incremental
            )
            return JobReply(job=call.job).model_dump_json()

        return await logged(call, request, accept, 202)

    return router


def _note(call: Call, metadata: Metadata, user: str | None) -> None:
    call.project, call.layer, call.feature = metadata.project_id, metadata.layer[:200], metadata.feature[:200]
    call.user = user and user[:200]
