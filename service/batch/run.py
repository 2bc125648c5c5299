"""One run of `finnotate annotate`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from recommenders.catalog import Catalog
from recommenders.errors import InputError
from service.batch.annotator import recommender_for
from service.batch.boilerplate import Boilerplate
from service.batch.files import READABLE, InputFile, candidate_names, find_files
from service.batch.fingerprint import fingerprint
from service.batch.flow import Done, Step, by_file, steps
from service.batch.folder import OutputFolder, output_folder
from service.batch.jobs import Job, Outcome, Plan, in_jobs
from service.batch.progress import Progress
from service.batch.reading import Reader
from service.batch.sampling import Sample
from service.batch.texts import Text, cut_out
from service.batch.workers import Pending, Workers, in_process, on_dask
from service.learning.curated import Choice, CuratedCatalog
from service.learning.scopes import project_id
from service.schemes import scheme_named


@dataclass(frozen=True, slots=True, kw_only=True)
class Order:
    paths: Sequence[Path]
    output: Path
    scheme: str = "opinion"
    format: Literal["xmi", "jsonl"] = "xmi"
    project: str | None = None  # Whose curated models to use: INCEpTION's id, or "all".
    without: Sequence[str] = ()
    text_column: str | None = None
    only_of_interest: bool = False
    sample: int | None = None
    seed: int = 0
    drop_boilerplate: bool = False
    workers: int | None = None
    scheduler: str | None = None

    def plan(self) -> Plan:
        scheme = scheme_named(self.scheme)
        wired = list(dict.fromkeys(wire.recommender for wire in scheme.wiring))
        without = tuple(sorted({name.lower() for name in self.without}))
        if unknown := [name for name in without if name not in wired]:
            raise InputError(f"The scheme has no recommender {unknown[0]!r}; give --without one of {', '.join(wired)}.")
        of_interest = self.only_of_interest or self.sample is not None
        return Plan(scheme=scheme.name, output=self.format, without=without, only_of_interest=of_interest)


def input_files(paths: Sequence[Path], progress: Progress, outside: Path | None = None) -> list[InputFile]:
    files = find_files(paths, skipped=progress.note, failed=progress.fail, outside=outside)
    if not files:
        raise InputError(f"There is nothing to read in {paths[0]}; {READABLE}.")
    return files


def annotate(order: Order, catalog: Catalog, progress: Progress) -> None:
    plan = order.plan()
    files = input_files(order.paths, progress, order.output)
    toolkit = catalog.toolkit
    toolkit.refresh_lexicons()
    curated = None
    if order.project is not None:
        choice = Choice(project_id(order.project), tuple(plan.needed))
        catalog = curated = CuratedCatalog.open(catalog, choice)
    setup = fingerprint(toolkit.options)
    revisions = [recommender_for(catalog, wire).revision for wire in plan.needed]
    with ExitStack() as stack:
        folder = stack.enter_context(output_folder(order.output, (file.path for file in files)))
        workers = in_process(catalog)
        if order.scheduler or (order.workers or 1) > 1:
            workers = stack.enter_context(on_dask(setup, curated, count=order.workers, scheduler=order.scheduler))
        boilerplate = stack.enter_context(closing(Boilerplate(toolkit.lexicons))) if order.drop_boilerplate else None
        run = _Run(order, folder, workers, boilerplate, progress, f"{setup} {revisions}")
        if order.sample is None:
            run.annotate_all(files, plan)
        else:
            run.annotate_sample(files, plan, Sample(order.sample, order.seed))
        progress.tally.boilerplate = boilerplate.skipped if boilerplate else 0


class _Run:
    def __init__(
        self,
        order: Order,
        folder: OutputFolder,
        workers: Workers,
        boilerplate: Boilerplate | None,
        progress: Progress,
        setup: str,
    ) -> None:
        self._order = order
        self._folder = folder
        self._workers = workers
        self._boilerplate = boilerplate
        self._progress = progress
        self._setup = setup
        self._reader = Reader(order.plan().scheme, order.text_column, progress.fail)
        self._declared: bytes | None = None
        self._declare(self._reader.type_system)

    def annotate_all(self, files: Sequence[InputFile], plan: Plan) -> None:
        self._progress.begin("Annotating", sum(file.size for file in files))
        for file, done in self._done(steps(files, self._reader, plan, self._progress, self._prepare)):
            assert file
            self._write(file.name, self._owner(plan, file), done, by_row=True)
            self._folder.tidy(self._owner(plan, file))
        # They may be all that is left of their texts, so they stay.
        if orphans := self._folder.orphans():
            self._progress.note(f"Kept earlier output whose input is gone: {orphans[0]} ({len(orphans):,} in all).")

    def annotate_sample(self, files: Sequence[InputFile], plan: Plan, sample: Sample) -> None:
        """The models, which cost the most, read only the sentences that were drawn."""
        screening = Plan(scheme=plan.scheme, output="places", only_of_interest=True)
        self._progress.begin("Screening", sum(file.size for file in files))
        for file, done in self._done(steps(files, self._reader, screening, self._progress, self._prepare)):
            assert file
            for text, outcome in done:
                for sentence in cut_out(text, [(begin, end) for begin, end in json.loads(outcome.content or "[]")]):
                    sample.offer(sentence, file.name)
            self._folder.tidy(self._owner(screening, file))
        self._progress.tally.of_interest = sample.offered

        drawn = sample.sentences()
        plan = replace(plan, only_of_interest=False, output="one-xmi" if plan.output == "xmi" else "jsonl")
        jobs = in_jobs(plan, drawn) if plan.output == "jsonl" else [Job(plan, drawn)] if drawn else []
        self._progress.begin("Annotating", len(drawn))
        results = self._done(Step(None, job, len(job.texts)) for job in jobs)
        self._write("sample", self._owner(plan, None), (each for _, done in results for each in done), by_row=False)
        self._folder.tidy(self._owner(plan, None))

    def _prepare(self, text: Text) -> Text:
        order = self._order
        if text.xmi and (order.only_of_interest or order.sample or order.drop_boilerplate):
            self._progress.note(f"{text.origin.source}: sentences that are cut out carry only the scheme's layers.")
        elif text.xmi:
            self._declare(text.xmi.type_system)
        return self._boilerplate.without_repeats(text) if self._boilerplate else text

    def _declare(self, type_system: bytes) -> None:
        if self._order.format == "xmi" and type_system != self._declared:
            self._folder.declare(type_system)
            self._declared = type_system

    def _owner(self, plan: Plan, file: InputFile | None) -> str:
        return self._folder.owner(plan.output, file.path if file else None)

    def _done(self, all_steps: Iterable[Step]) -> Iterator[tuple[InputFile | None, Done]]:
        return by_file(all_steps, self._submit, self._workers.ahead, self._progress)

    def _submit(self, step: Step) -> Pending:
        key = step.job.key(self._setup)
        if (earlier := self._folder.recall(key)) is not None:
            self._progress.tally.reused += len(step.job.texts) if step.file else 0
            return lambda: earlier
        pending = self._workers.submit(step.job)

        def remembering() -> list[Outcome]:
            outcomes = pending()
            if not any(outcome.problem for outcome in outcomes):
                self._folder.remember(key, self._owner(step.job.plan, step.file), outcomes)
            return outcomes

        return remembering

    def _write(self, name: str, owner: str, done: Done, *, by_row: bool) -> None:
        if self._order.format == "jsonl":
            self._folder.write(candidate_names(name, None, ".jsonl"), owner, (outcome.content for _, outcome in done))
            self._progress.tally.files += 1
            return
        for text, outcome in done:
            if outcome.content:
                names = candidate_names(name, text.origin.line if by_row else None, ".xmi")
                self._folder.write(names, owner, [outcome.content])
                self._progress.tally.files += 1
