"""The long-lived parts of a running service."""

from recommenders.catalog import Catalog
from recommenders.toolkit import Toolkit
from service.prediction.predictor import Predictor
from service.readiness import Readiness
from service.settings import Settings


class Core:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.catalog = Catalog(Toolkit(settings))
        self.readiness = Readiness(self.catalog)
        self.predictor = Predictor(self.catalog, self.readiness, settings)

    def start(self) -> None:
        self.readiness.start()
