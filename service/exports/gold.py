"""The one copy of each document to learn from, and the layers and features that people annotated in them."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from recommenders.document import Annotation, Document
from recommenders.errors import InputError
from recommenders.task import Task
from service.exports.content import CURATOR, Content, Skipped, some
from service.exports.copies import Copy, Export, open_export
from typesystems.guide import GUIDE_NAME

GUIDE = Skipped(GUIDE_NAME, "it is the guide")
_UNTOUCHED = "nobody has annotated it"


@dataclass(frozen=True, slots=True)
class Gold:
    documents: list[Document]
    tasks: list[Task]
    skipped: list[Skipped]
    project_name: str | None


def read_gold(paths: Sequence[Path], *, unfinished: bool = False) -> Gold:
    """With `unfinished`, also curation in progress, and one annotator's copy of each document without curation."""
    with open_export(paths) as export:
        chosen, skipped = _required(export, paths, unfinished)
        contents, worked = _read(export, chosen, skipped)
    skipped += [each for content in contents for each in content.skipped]
    tasks = [task for task in annotated_tasks(contents) if task.layer in worked]
    for layer in dict.fromkeys(task.layer for content in contents for task in content.tasks):
        if layer not in worked:
            skipped.append(Skipped(f"Layer {layer}", "it is as it was imported in every document"))
        elif all(task.layer != layer for task in tasks):
            skipped.append(Skipped(f"Layer {layer}", "none of its annotations has a label"))
    skipped = list(dict.fromkeys(skipped))
    if not tasks:
        causes = f" (left out: {some([str(each) for each in skipped])})" if skipped else ""
        raise InputError(f"There are no annotations to learn from in {_names(paths)}{causes}; annotate some first.")
    return Gold([content.document for content in contents], tasks, skipped, project_name(export, contents))


def check_export(paths: Sequence[Path], *, unfinished: bool = False) -> None:
    """Refuse what is plainly unusable, reading only the first document."""
    with open_export(paths) as export:
        chosen, _ = _required(export, paths, unfinished)
        chosen[0].read()


def annotated_tasks(contents: Sequence[Content]) -> list[Task]:
    documents = [content.document for content in contents]
    offered = _merged(task for content in contents for task in content.tasks)
    return [task for task in offered if _is_annotated(task, documents)]


def project_name(export: Export, contents: Sequence[Content]) -> str | None:
    names = {each.name for each in export.projects} or {content.project_name for content in contents}
    return names.pop() if len(names) == 1 else None


def _read(export: Export, chosen: list[Copy], skipped: list[Skipped]) -> tuple[list[Content], set[str]]:
    """The documents, and the layers that differ anywhere from what was imported."""
    imported = {(copy.project, copy.name): copy for copy in export.copies if copy.role == "initial"}
    contents: dict[tuple[str, str], Content] = {}
    worked: set[str] = set()
    for copy in chosen:
        content = replace(copy.read(), user=CURATOR) if copy.role == "curation" else copy.read()
        document = content.document
        if document.name == GUIDE_NAME:
            skipped.append(GUIDE)
            continue
        if earlier := contents.get((document.name, document.text)):
            skipped.append(Skipped(f"Another copy of {document.name}", "only the curated or last one given is used"))
            if earlier.user == CURATOR != content.user:
                continue
        contents[document.name, document.text] = content
        if undecided := document.layers.keys() - worked:
            initial = imported.get((copy.project, copy.name))
            before = initial.read().document.layers if initial else {}
            worked.update(each for each in undecided if _tally(document.layers[each]) != _tally(before.get(each, ())))
    return list(contents.values()), worked


def _choose(export: Export, *, unfinished: bool) -> tuple[list[Copy], list[Skipped]]:
    lone = [copy for copy in export.copies if copy.project is None]
    chosen = [copy for copy in lone if copy.role != "initial"]
    skipped = export.skipped + [Skipped(copy.name, _UNTOUCHED) for copy in lone if copy.role == "initial"]
    if export.others:
        skipped.append(Skipped(some([file.shown for file in export.others]), "not XMI, CAS JSON or brat"))
    by_document: dict[tuple[int, str], list[Copy]] = {}
    for copy in export.copies:
        if copy.project is not None:
            by_document.setdefault((copy.project, copy.name), []).append(copy)
    for (_, name), copies in by_document.items():
        worked = [copy for copy in copies if copy.role != "initial"]
        best = min(worked, key=lambda copy: (copy.role != "curation", not copy.finished, copy.user), default=None)
        if name == GUIDE_NAME:
            skipped.append(GUIDE)
        elif best is None:
            skipped.append(Skipped(name, _UNTOUCHED))
        elif unfinished or (best.role == "curation" and best.finished):
            chosen.append(best)
        else:
            skipped.append(
                Skipped(name, "its curation is unfinished" if best.role == "curation" else "it is uncurated")
            )
    return chosen, skipped


def _required(export: Export, paths: Sequence[Path], unfinished: bool) -> tuple[list[Copy], list[Skipped]]:
    chosen, skipped = _choose(export, unfinished=unfinished)
    if chosen:
        return chosen, skipped
    if not export.copies:
        raise InputError(
            f"There is no XMI, CAS JSON or brat file in {_names(paths)}; in INCEpTION, export the curated documents "
            "under Settings > Export as 'UIMA CAS XMI (XML 1.0)'."
        )
    if _choose(export, unfinished=True)[0]:
        raise InputError(
            f"No document in {_names(paths)} has finished curation; finish one, or use the option 'unfinished'."
        )
    raise InputError(f"Nobody has annotated a document in {_names(paths)}; annotate some first.")


def _names(paths: Sequence[Path]) -> str:
    return some([path.name or str(path) for path in paths]) or "the input"


def _merged(tasks: Iterable[Task]) -> list[Task]:
    """CAS JSON describes only the types in use, so documents may differ on where an arc can end."""
    merged: dict[tuple[str, str], Task] = {}
    for task in tasks:
        known = merged.setdefault((task.layer, task.feature), task)
        if known != task:
            ends = tuple(dict.fromkeys(known.end_layers + task.end_layers))
            merged[task.layer, task.feature] = replace(known, end_layers=ends)
    return list(merged.values())


def _is_annotated(task: Task, documents: Sequence[Document]) -> bool:
    annotations = (annotation for document in documents for annotation in document.layers.get(task.layer, ()))
    if task.kind == "link":
        return any(annotation.links.get(task.feature) for annotation in annotations)
    # A boolean that nobody touched is false throughout.
    return any(value != "false" for annotation in annotations for value in annotation.values.get(task.feature, ()))


def _tally(annotations: Iterable[Annotation]) -> Counter[Hashable]:
    return Counter(
        (
            (each.begin, each.end),
            frozenset(each.values.items()),
            tuple((end.begin, end.end) for end in each.ends or ()),
            frozenset(
                (name, link.role, link.target.begin, link.target.end)
                for name in each.links
                for link in each.links[name]
            ),
        )
        for each in annotations
    )
