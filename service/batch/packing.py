"""The user's texts as the documents of a project."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from recommenders.catalog import Catalog
from recommenders.errors import InputError
from service.batch.files import candidate_names
from service.batch.flow import by_file, steps
from service.batch.jobs import Plan
from service.batch.progress import Progress
from service.batch.reading import Reader
from service.batch.run import input_files
from service.batch.workers import in_process
from typesystems.guide import GUIDE_NAME
from typesystems.project import SourceDocument
from typesystems.scheme import Scheme

# What the paper fills in beforehand. The judgements that a corpus is made for stay with its annotators.
_PRE_ANNOTATED = ("ner", "toi", "appraisal", "negation")


def pre_annotated(scheme: Scheme) -> list[str]:
    names = [wire.recommender for wire in scheme.wiring if wire.recommender in _PRE_ANNOTATED]
    if not names:
        raise InputError(f"In the {scheme.name} scheme everything stays a suggestion; leave out --pre-annotate.")
    return names


def project_documents(
    paths: Sequence[Path],
    scheme: Scheme,
    catalog: Catalog,
    progress: Progress,
    *,
    filled_by: Collection[str] = (),
    text_column: str | None = None,
) -> Iterator[SourceDocument]:
    """With our tokens and sentences, and the annotations of the recommenders in `filled_by`."""
    files = input_files(paths, progress)
    without = tuple(wire.recommender for wire in scheme.wiring if wire.recommender not in filled_by)
    plan, workers = Plan(scheme=scheme.name, output="xmi", without=without), in_process(catalog)
    all_steps = steps(files, Reader(scheme.name, text_column, progress.fail), plan, progress)
    progress.begin("Packing", sum(file.size for file in files))
    taken = {GUIDE_NAME}
    for file, done in by_file(all_steps, lambda step: workers.submit(step.job), workers.ahead, progress):
        assert file
        for text, outcome in done:
            if outcome.content:
                names = candidate_names(file.name, text.origin.line, ".xmi")
                name = next(name for name in names if name.casefold() not in taken)
                taken.add(name.casefold())
                progress.tally.files += 1
                yield SourceDocument(name, outcome.content.encode())
    if not progress.tally.files:
        raise InputError(f"No text could be read in {paths[0]}; name other --documents.")
