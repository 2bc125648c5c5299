"""Train a project on its finished curations, fetched from the configured INCEpTION."""

import secrets

from recommenders.errors import FinnotateError, InputError, TooLargeError, UnavailableError
from service.exports.gold import Gold, read_gold
from service.inception.account import configured_client
from service.learning.jobs import Job
from service.learning.store import Store

KIND = "webhook"
_NOT_FETCHED = "The curations could not be fetched."


def queue_curations(store: Store, project: int, id_: int, name: str) -> str:
    """`project` is our key for it."""
    return store.jobs.queue(KIND, str(project), {"project": project, "id": id_, "name": name})


def were_not_fetched(store: Store, project: int) -> bool:
    latest = store.jobs.latest(KIND, str(project))
    return latest is not None and str(store.jobs.describe(latest[0]).get("cause")).startswith(_NOT_FETCHED)


def curation_problems(store: Store) -> list[str]:
    """Nobody watches a webhook's job. Its cause may name documents, and /health needs no token."""
    return [
        f"Training on the curations of project {job.payload['id']} failed; /jobs/{job.id} says why."
        for job in store.jobs.last_failed(KIND)
        if store.scopes.known(job.payload["id"], job.payload["name"]) == job.payload["project"]
    ]


def fetch_gold(store: Store, job: Job) -> Gold | str:
    """Or why there is nothing to learn. The caller has the turn, and sweeps the download away afterwards."""
    id_, name = job.payload["id"], job.payload["name"]
    if store.scopes.known(id_, name) != job.payload["project"]:
        return "The project was forgotten."
    # Only the whole export holds the documents as they were imported, by which pre-annotated layers are told.
    file = store.uploads / secrets.token_hex(8) / f"project-{id_}.zip"
    file.parent.mkdir(parents=True)
    try:
        with configured_client(store.settings) as client:
            if client.project(id_).title != name:
                raise InputError(f"Project {id_} of the configured INCEpTION has another name; check its address.")
            client.export(id_, file)
    except FinnotateError as error:
        raise UnavailableError(f"{_NOT_FETCHED} {error}") from None
    try:
        return read_gold([file])
    except TooLargeError:
        raise
    except InputError as error:
        return str(error)
