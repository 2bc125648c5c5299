"""Where jobs are done: in this process, or on a Dask cluster."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple

from cachetools import TTLCache, cached

from recommenders.catalog import Catalog
from recommenders.errors import InputError, NotFoundError, UnavailableError
from recommenders.toolkit import Toolkit
from service.batch.fingerprint import fingerprint
from service.batch.jobs import Job, Outcome, do
from service.learning.curated import Choice, CuratedCatalog
from service.lifetime import collect_garbage_rarely
from service.settings import load_settings

Pending = Callable[[], list[Outcome]]  # Waits for a job's outcomes.
_Models = tuple[Choice, tuple[str, ...]] | None  # A project's, and the versions that the run began with.

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 120


class Workers(NamedTuple):
    submit: Callable[[Job], Pending]
    ahead: Callable[[], int]  # How many jobs may be under way besides the one that is waited for.


def in_process(catalog: Catalog) -> Workers:
    return Workers(lambda job: partial(do, job, catalog), lambda: 0)


@contextmanager
def on_dask(
    expected: str, curated: CuratedCatalog | None = None, *, count: int | None = None, scheduler: str | None = None
) -> Iterator[Workers]:
    """A cluster of `count` processes on this machine, or the one at `scheduler`. `expected` is our fingerprint."""
    try:
        import cryptography  # noqa: F401
        import distributed
    except ImportError:
        raise InputError(
            "--workers and --scheduler need Dask; in finnotate's folder, run .venv/bin/pip install -e '.[cluster]'."
        ) from None
    dask: Any = distributed
    models = (curated.choice, curated.versions) if curated else None
    logging.getLogger("distributed").setLevel(logging.ERROR)

    with ExitStack() as stack:
        try:
            cluster = scheduler or stack.enter_context(_local_cluster(dask, count))
            client = stack.enter_context(dask.Client(cluster, timeout=_CONNECT_SECONDS, set_as_default=False))
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except (OSError, ValueError) as error:
            raise UnavailableError(
                f"No Dask scheduler with workers answers ({error}); start them, or correct --scheduler."
            ) from None

        def result(future: Any) -> list[Outcome]:
            try:
                outcomes: list[Outcome] = future.result()
            except dask.KilledWorker:
                raise UnavailableError(
                    "Several workers died on the same texts; give each more memory, and run the command again to go on."
                ) from None
            except (OSError, dask.CancelledError):
                raise UnavailableError("The Dask cluster went away; run the command again to go on.") from None
            return outcomes

        def submit(job: Job) -> Pending:
            # As a partial, since Dask would otherwise search every argument for tasks of its own.
            return partial(result, client.submit(partial(_on_worker, job, expected, models), pure=False))

        @cached(TTLCache(1, ttl=5))
        def ahead() -> int:
            return 4 * max(1, int(sum(client.nthreads().values())))

        yield Workers(submit, ahead)


def _local_cluster(dask: Any, count: int | None) -> Any:
    # Whoever reaches a Dask port can run code there, so even on loopback it takes a certificate made for this run.
    return dask.LocalCluster(
        n_workers=count,
        threads_per_worker=1,
        host="127.0.0.1",
        security=True,
        dashboard_address=None,
        worker_dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        memory_limit=None,  # Dask pauses a worker for good when its models alone pass the limit.
        silence_logs=logging.CRITICAL,
    )


def _on_worker(job: Job, expected: str, models: _Models) -> list[Outcome]:
    return do(job, _catalog(expected, models))


@lru_cache(maxsize=1)
def _catalog(expected: str, models: _Models) -> Catalog:
    collect_garbage_rarely()
    settings = load_settings()
    if fingerprint(settings) != expected:
        raise InputError(
            "A worker has another version of finnotate, other lexicons or other models; set all machines up alike."
        )
    catalog = Catalog(Toolkit(settings))
    if models is None:
        return catalog
    with suppress(NotFoundError):
        if (curated := CuratedCatalog.open(catalog, models[0])).versions == models[1]:
            return curated
    raise InputError(
        "A worker does not have the project's models that this run began with; give each machine a copy of the data "
        "folder, and run the command again."
    )
