"""All figures of the report, as plain values for JSON."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from recommenders.corpus.agreement import Agreement
from recommenders.corpus.opinions import OpinionLayer
from recommenders.corpus.readability import readability
from recommenders.corpus.reading import Reading
from recommenders.corpus.tables import CorpusTables
from recommenders.corpus.tone import tone
from recommenders.errors import InputError
from recommenders.similarity import near_duplicates
from recommenders.toolkit import Toolkit
from service.exports.content import CURATOR
from service.report.corpus import Corpus, Versions
from service.report.suggestions import suggestion_figures

UNGROUPED = "(other)"


def report_figures(
    corpus: Corpus,
    toolkit: Toolkit,
    *,
    group: str | None = None,
    watch: Callable[[Sequence[Versions]], Iterable[Versions]] = iter,
) -> dict[str, Any]:
    """`group` is a regular expression for document names, and `watch` may show progress."""
    names = [versions.plain.name for versions in corpus.documents]
    groups = _groups(names, group) if group else {}
    annotated = [each.counted[each.owner] for each in corpus.documents if each.owner]
    new_tables = partial(CorpusTables, corpus.tasks, OpinionLayer(corpus.tasks, annotated, toolkit.options.label_map))
    total = new_tables()
    by_group: defaultdict[str, CorpusTables] = defaultdict(new_tables)
    agreements = [Agreement(task) for task in corpus.tasks]
    documents = []
    for versions in watch(corpus.documents):
        name, owner = versions.plain.name, versions.owner
        reading = Reading(versions.counted[owner] if owner else versions.plain, toolkit.analyzer)
        sentences = reading.parsed()
        # Beside annotated documents, one that nobody has read would count as having no targets.
        if owner or not annotated:
            total.add(reading)
            if groups:
                by_group[groups[name]].add(reading)
        if len(versions.annotators) > 1:
            for agreement in agreements:
                agreement.add(reading, versions.annotators, versions.counted.get(CURATOR))
        documents.append(
            {"name": name, "group": groups.get(name), "copy": "curation" if owner == CURATOR else owner}
            | asdict(readability(sentences, toolkit.lexicons))
            | {"tone": asdict(tone(sentences, toolkit.lexicons))}
        )
    return {
        "name": corpus.name,
        "corpus": total.figures(),
        "groups": {name: tables.figures() for name, tables in sorted(by_group.items())},
        "agreement": [figures for agreement in agreements if (figures := agreement.figures())],
        "suggestions": suggestion_figures(corpus),
        "documents": documents,
        "near_duplicates": [
            {"documents": [names[pair.first], names[pair.second]], "jaccard": pair.jaccard, "cosine": pair.cosine}
            for pair in near_duplicates([versions.plain.text for versions in corpus.documents])
        ],
        "skipped": [asdict(each) for each in corpus.skipped],
    }


def _groups(names: Sequence[str], pattern: str) -> dict[str, str]:
    example = "give a regular expression such as '^[a-z]+'"
    try:
        matches = dict(zip(names, map(re.compile(pattern).search, names), strict=True))
    except re.error as error:
        raise InputError(f"The group pattern is not valid ({error.msg}); {example}.") from None
    groups = {name: match and next(filter(None, match.groups()), match[0]) for name, match in matches.items()}
    if not any(groups.values()):
        raise InputError(f"The group pattern matches no document name, such as {names[0]!r}; {example}.")
    return {name: found or UNGROUPED for name, found in groups.items()}
