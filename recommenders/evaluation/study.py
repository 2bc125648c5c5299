"""Score untrained and trained recommenders on gold documents. The results are plain data, ready for JSON."""

import hashlib
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from recommenders.catalog import Catalog
from recommenders.document import Document
from recommenders.errors import InputError
from recommenders.evaluation.exams import Exam, Sitting, Team, exams_for
from recommenders.evaluation.matching import Criterion, by_label
from recommenders.evaluation.metrics import Score
from recommenders.learning.course import Course
from recommenders.learning.curated import train_curated
from recommenders.learning.encoder import Encoders
from recommenders.learning.examples import examples_of
from recommenders.learning.gate import Incumbent
from recommenders.learning.learned import Learned
from recommenders.learning.live import train_live
from recommenders.neural.network import drop_prepared
from recommenders.task import Task

Result = dict[str, Any]
Tallies = dict[Criterion, dict[str, Score]]  # By label.

FEWEST_DOCUMENTS = 5
HELD_OUT_SHARE = 0.2
CURVE_SHARES = (1 / 8, 1 / 4, 1 / 2)


def split(documents: Sequence[Document]) -> tuple[list[Document], list[Document]]:
    """To train on, and to hold out. The texts alone decide, and copies of one text stay together."""

    def draw(text: str) -> bytes:
        return hashlib.sha256(text.encode(errors="replace")).digest()

    ordered = sorted(documents, key=lambda document: (draw(document.text), document.name))
    texts = list(dict.fromkeys(document.text for document in ordered))
    if len(texts) < FEWEST_DOCUMENTS:
        raise InputError(
            f"Testing a trained model takes {FEWEST_DOCUMENTS} different documents, so that some can be held out, "
            f"and there {'is' if len(texts) == 1 else 'are'} only {len(texts)}; add more."
        )
    held_out = set(texts[: round(HELD_OUT_SHARE * len(texts))])
    return [each for each in ordered if each.text not in held_out], [each for each in ordered if each.text in held_out]


class Study:
    def __init__(
        self,
        documents: Sequence[Document],
        tasks: Sequence[Task],
        catalog: Catalog,
        say: Callable[[str], None] = lambda doing: None,
    ) -> None:
        self._documents, self._toolkit, self._say = documents, catalog.toolkit, say
        self._exams = exams_for(tasks, documents)
        self._priors = {task: catalog.likely_prior(task, task.labels(documents)) for task in tasks}
        self._untrained = {task: catalog.get(name, task.feature) for task, name in self._priors.items()}

    def untrained(self) -> Result:
        return self._compare(self._documents, {})

    def in_use(self, models: Mapping[Task, Incumbent]) -> Result:
        """On all documents, and on those that no model was trained on, if they are only some."""
        team = self._untrained | {task: model.recommender for task, model in models.items()}
        about: dict[Task, Result] = {}
        familiar: set[int] = set()
        for task, model in models.items():
            whole = model.recommender.whole_sentences
            by_document = [self._fingerprints(document, task, whole) for document in self._documents]
            seen = [sum(each in model.seen for each in own) for own in by_document]
            about[task] = {"sentences": sum(map(len, by_document)), "trained_on": sum(seen)}
            familiar.update(number for number, count in enumerate(seen) if count)
        result = {"models": self._listed(about), "all": self._compare(self._documents, {"project": team})}
        if 0 < len(familiar) < len(self._documents):
            unseen = [document for number, document in enumerate(self._documents) if number not in familiar]
            result["unseen"] = self._compare(unseen, {"project": team})
        return result

    def held_out(self, *, fine_tune: bool = False, curve: bool = False) -> Result:
        """Train on some documents and score on the others; for a curve, also on ever smaller parts of the first."""
        training, held_out = split(self._documents)
        encoders, name = Encoders(self._toolkit), "fine-tuned" if fine_tune else "quick"
        smaller = {max(1, round(share * len(training))) for share in CURVE_SHARES} if curve else set()
        points = []
        for count in sorted({*smaller, len(training)}):
            self._say(f"Training on {count:,} of the documents")
            with self._trained(training[:count], encoders, fine_tune) as (team, about):
                scores = self._compare(held_out, {name: team})
            points.append({"training_documents": count, "models": self._listed(about), **scores})
        return points[-1] | {"held_out": [each.name for each in held_out]} | ({"curve": points} if curve else {})

    def _fingerprints(self, document: Document, task: Task, whole_sentences: bool) -> list[int]:
        examples = examples_of(document, task, self._toolkit.analyzer, finished=True, whole_sentences=whole_sentences)
        return [example.fingerprint for example in examples]

    @contextmanager
    def _trained(
        self, documents: Sequence[Document], encoders: Encoders, fine_tune: bool
    ) -> Iterator[tuple[Team, dict[Task, Result]]]:
        """What would serve: where the gate turns a model down, that is the untrained recommender."""
        options = self._toolkit.options
        courses = [Course(task, prior) for task, prior in self._untrained.items()]
        with tempfile.TemporaryDirectory(prefix="finnotate-evaluate-") as folder:
            try:
                if fine_tune:
                    outcomes = train_curated(documents, courses, encoders, Path(folder))
                else:
                    outcomes = {
                        course.task: train_live(documents, course, options.encoder, encoders, finished=True)
                        for course in courses
                    }
                team = self._untrained | {
                    task: Learned(self._toolkit, outcome.model, self._untrained[task], None)
                    for task, outcome in outcomes.items()
                    if outcome.model
                }
                yield (
                    team,
                    {
                        task: {"serves": outcome.model is not None, "reason": outcome.verdict.reason, **outcome.used}
                        for task, outcome in outcomes.items()
                    },
                )
            finally:
                drop_prepared(folder, options)

    def _listed(self, about: Mapping[Task, Result]) -> list[Result]:
        return [{"layer": task.layer, "feature": task.feature, **own} for task, own in about.items()]

    def _compare(self, documents: Sequence[Document], rivals: Mapping[str, Team]) -> Result:
        scores = {
            name: self._score(documents, name, team) for name, team in {"untrained": self._untrained, **rivals}.items()
        }
        return {
            "documents": len(documents),
            "results": [
                {
                    "layer": exam.task.layer,
                    "feature": exam.task.feature,
                    "kind": exam.kind,
                    "recommender": self._priors[exam.task],
                    "scores": {name: _figures(own[exam]) for name, own in scores.items()},
                }
                for exam in self._exams
            ],
        }

    def _score(self, documents: Sequence[Document], name: str, team: Team) -> dict[Exam, Tallies]:
        leading_words = self._toolkit.lexicons["leading_words"]
        tallies: dict[Exam, Tallies] = {
            exam: {criterion: defaultdict(Score) for criterion in exam.criteria} for exam in self._exams
        }
        for number, document in enumerate(documents, 1):
            self._say(f"Scoring ({name}): document {number:,} of {len(documents):,}")
            sitting = Sitting(team, document, self._toolkit.analyzer)
            for exam, by_criterion in tallies.items():
                gold, found = sitting.items(exam)
                for criterion, totals in by_criterion.items():
                    for label, score in by_label(gold, found, criterion, document.text, leading_words).items():
                        totals[label] += score
        return tallies


def _figures(tallies: Tallies) -> Result:
    def described(score: Score) -> Result:
        return score.figures() | {"suggestions": score.found, "right": score.right}

    return {
        criterion: described(sum(totals.values(), Score()))
        | {"labels": {label: described(totals[label]) for label in sorted(totals)}}
        for criterion, totals in tallies.items()
    }
