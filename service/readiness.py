"""Load the recommenders while the service already listens, and know which of them work."""

import gc
import logging
import threading
import time
from collections.abc import Callable

from recommenders.base import SpanRecommender
from recommenders.catalog import Catalog
from recommenders.errors import FinnotateError, InputError, UnavailableError
from service.faults import describe_fault

log = logging.getLogger(__name__)

_RETRY_SECONDS = 30
_LOADING = "The service is still loading its models; try again in a minute."
_SAMPLE = "Oil prices at Acme Corp. did not rise, and its outlook is weak."


def warm_up(catalog: Catalog, name: str) -> None:
    """Fetch, prepare and load all that a recommender needs."""
    recommender = catalog.get(name)
    if isinstance(recommender, SpanRecommender):
        recommender.find([catalog.toolkit.analyzer.sentence(_SAMPLE)])


class Readiness:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._problems = dict.fromkeys(catalog.offers, _LOADING)
        self._changed = threading.Condition()

    def start(self, then: Callable[[], None]) -> None:
        threading.Thread(target=self._load, args=(then,), name="loader", daemon=True).start()

    def problems(self) -> list[str]:
        with self._changed:
            problems = list(dict.fromkeys(self._problems.values()))
        self._catalog.toolkit.refresh_lexicons()
        return problems or self._catalog.toolkit.lexicons.problems()

    def wait(self, name: str, deadline: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._problems.get(name) != _LOADING, deadline - time.monotonic())
            if name in self._problems:
                raise UnavailableError(self._problems[name])

    def _load(self, then: Callable[[], None]) -> None:
        while True:
            for name in list(self._problems):
                problem = self._try(name)
                with self._changed:
                    if problem:
                        self._problems[name] = problem
                    else:
                        del self._problems[name]
                    self._changed.notify_all()
            if not self._problems:
                # The libraries' million objects are here to stay, and a collection that walks them stalls a click.
                gc.freeze()
                log.info("Ready.")
                then()
                return
            time.sleep(_RETRY_SECONDS)

    def _try(self, name: str) -> str | None:
        try:
            warm_up(self._catalog, name)
        except InputError:
            return None  # A user's lexicon, which is checked again on every request.
        except FinnotateError as error:
            log.error("%s", error)
            return str(error)
        except Exception as error:
            return describe_fault(f"Loading {name!r}", error)
        return None
