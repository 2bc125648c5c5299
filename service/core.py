"""The long-lived parts of a running service."""

from collections.abc import Sequence
from dataclasses import dataclass

from recommenders.catalog import Catalog
from recommenders.errors import FinnotateError
from recommenders.toolkit import Toolkit
from service.calls import CallLog
from service.inception.curations import curation_problems
from service.inception.follower import Follower
from service.learning.intake import Intake
from service.learning.jobs import Job
from service.learning.scopes import Scope
from service.learning.serving import Serving
from service.learning.store import Store
from service.learning.supervisor import Supervisor
from service.lifetime import return_free_memory
from service.prediction.pacing import Pacer
from service.prediction.predictor import Predictor
from service.prediction.tutor import Tutor
from service.readiness import Readiness
from service.settings import Settings


@dataclass(frozen=True, slots=True)
class Health:
    problems: Sequence[str]  # What keeps the service from answering,
    warnings: Sequence[str] = ()  # and what it is working around.
    jobs: Sequence[Job] | None = None  # The unfinished ones, unless the store is broken.
    backlog: int = 0  # Those, and the documents that are being read in the background.


class Core:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.calls = CallLog()
        self.catalog = Catalog(Toolkit(settings))
        self.readiness = Readiness(self.catalog)
        self.pacer = Pacer(settings.time_limit)
        self.store = Store(settings)
        self.serving = Serving(self.store, self.catalog)
        self.supervisor = Supervisor(self.store, before_job=self._expect, after_job=self._catch_up)
        self.intake = Intake(self.store, self.supervisor.wake)
        self.tutor = Tutor(self.store, self.serving, self.intake, self.catalog)
        self.predictor = Predictor(self.catalog, self.readiness, self.tutor, self.pacer)
        self.follower = Follower(self.store, self.predictor, self.pacer, self.supervisor.wake)

    def start(self) -> None:
        self.readiness.start(then=self.serving.preload)
        self.supervisor.start()
        self.follower.start()

    def health(self) -> Health:
        try:
            jobs = self.store.jobs.unfinished()
            warnings = self.serving.shelf.problems()
            warnings += filter(None, {self.supervisor.problem, self.store.database.problem})
            warnings += curation_problems(self.store) + self.follower.problems()
        except FinnotateError as error:
            return Health([str(error), *self.readiness.problems()])
        return Health(self.readiness.problems(), warnings, jobs, len(jobs) + self.pacer.backlog + self.follower.backlog)

    def _expect(self, job: Job) -> None:
        if job.kind == "live":
            self.predictor.expect_model(Scope(job.payload["topic"], job.payload["owner"]), self.serving.shelf)

    def _catch_up(self) -> None:
        self.predictor.catch_up()
        self.follower.catch_up()
        return_free_memory()
