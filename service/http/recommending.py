"""The calls that INCEpTION makes."""

import time
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from service.core import Core
from service.http.openapi import json_body
from service.protocol import PredictReply, PredictRequest, TrainRequest, read_message


def recommending_routes(core: Core) -> APIRouter:
    router = APIRouter()

    @router.post("/{recommender}/incremental/predict", openapi_extra=json_body(PredictRequest))
    @router.post("/{recommender}/predict", openapi_extra=json_body(PredictRequest))
    async def predict(recommender: str, request: Request) -> Response:
        """Suggestions for one document, as `{"document": XMI}`."""
        arrival = time.monotonic()
        body = await request.body()
        core.catalog.offer(recommender)

        def answer() -> Response:
            xmi = core.predictor.predict(recommender, read_message(PredictRequest, body), arrival)
            return Response(PredictReply(document=xmi).model_dump_json(), media_type="application/json")

        return await run_in_threadpool(answer)

    @router.post("/{recommender}/incremental/train", status_code=202, openapi_extra=json_body(TrainRequest))
    @router.post("/{recommender}/train", status_code=202, openapi_extra=json_body(TrainRequest))
    async def train(recommender: str, request: Request) -> dict[str, Any]:
        """Accepted so that the annotator's round goes on; nothing is learned."""
        await request.body()
        core.catalog.offer(recommender)
        return {"job": None, "detail": "Nothing was learned."}

    return router
