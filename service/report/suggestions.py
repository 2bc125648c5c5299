"""Whether the suggestions help, from the learning records of a whole-project export."""

from collections import Counter, defaultdict
from typing import Any

from recommenders.corpus.agreement import Place, marks
from recommenders.corpus.reading import ratio
from recommenders.document import Document
from recommenders.task import Task
from service.cas.offsets import Offsets
from service.exports.content import CURATOR
from service.exports.manifest import LearningRecord, Manifest
from service.report.corpus import Corpus

_Labelled = set[tuple[Place, str | None]]
_Key = tuple[str, str, str]  # Layer, feature, annotator.
_COUNTS = ("accepted", "kept", "rejected", "missed")


def suggestion_figures(corpus: Corpus) -> list[dict[str, Any]]:
    tasks = {(task.layer, task.feature): task for task in corpus.tasks}
    projects = {id(each.project): each.project for each in corpus.documents if each.project}
    records: defaultdict[tuple[int, str | None], list[LearningRecord]] = defaultdict(list)
    for key, project in projects.items():
        for record in project.learning_records or ():
            records[key, record.document_name].append(record)
    served = {key: _served(project) for key, project in projects.items() if project.learning_records}

    totals: defaultdict[_Key, Counter[str]] = defaultdict(Counter)
    for versions in corpus.documents:
        offsets = Offsets(versions.plain.text)
        actions: defaultdict[tuple[_Key, str | None], _Labelled] = defaultdict(set)
        for record in records[id(versions.project), versions.plain.name]:
            owner = record.layer_name or "", record.feature or "", record.user or ""
            actions[owner, record.action].add((_place(record, offsets), record.label))
        # What a curator merges from the annotators' copies was not missed by a recommender.
        users = {user for (_, _, user), _ in actions} | versions.copies.keys() - {CURATOR}
        for layer, feature in served.get(id(versions.project), ()):
            task = tasks.get((layer, feature))
            imported = _labelled(task, versions.initial)
            for user in users:
                owner = layer, feature, user
                accepted, present = actions[owner, "ACCEPTED"], _labelled(task, versions.copies.get(user))
                totals[owner].update(
                    accepted=len(accepted),
                    kept=len(accepted & present),
                    rejected=len(actions[owner, "REJECTED"] | actions[owner, "CORRECTED"]),
                    missed=0 if user == CURATOR else len(present - accepted - imported),
                )
    return [
        {"layer": layer, "feature": feature, "annotator": user, **{name: counts[name] for name in _COUNTS}}
        | {
            "acceptance": ratio(counts["accepted"], counts["accepted"] + counts["rejected"]),
            "coverage": ratio(counts["kept"], counts["kept"] + counts["missed"]),
        }
        for (layer, feature, user), counts in sorted(totals.items())
        if counts.total()
    ]


def _served(project: Manifest) -> set[tuple[str, str]]:
    """The layers and features that have a recommender, or once had one."""
    wired = {(each.layer or "", each.feature or "") for each in project.recommenders or () if each.enabled}
    return wired | {(each.layer_name or "", each.feature or "") for each in project.learning_records or ()}


def _place(record: LearningRecord, offsets: Offsets) -> Place:
    ends = [(record.begin, record.end), (record.begin2, record.end2)]
    return tuple((offsets.to_points(begin), offsets.to_points(end)) for begin, end in ends if begin >= 0)


def _labelled(task: Task | None, document: Document | None) -> _Labelled:
    found = marks(task, document) if task and document else {}
    return {(place, label) for place, labels in found.items() for label in labels}
