"""Keep to a layer's overlap mode. INCEpTION imports a document that breaks it, and then shows errors in the editor."""

from collections.abc import Iterable, Sequence

from recommenders.document import Arc, ArcSuggestion, Span, Suggestion
from recommenders.task import Task
from service.prediction.novelty import new_arcs, new_spans
from typesystems.scheme import Layer


def allowed_spans(found: Iterable[Suggestion], existing: Sequence[Span], task: Task, layer: Layer) -> list[Suggestion]:
    """In text order, and never stacked. Where two may not overlap, an existing span wins, then the higher score."""
    occupied = {span.bounds for span in existing}
    fresh = new_spans((each for each in found if each.bounds not in occupied), existing, task)
    if layer.overlap != "NO_OVERLAP":
        return fresh
    taken = {offset for bounds in occupied for offset in range(*bounds)}
    kept = []
    for suggestion in sorted(fresh, key=lambda suggestion: -suggestion.score):
        if taken.isdisjoint(covered := range(*suggestion.bounds)):
            taken.update(covered)
            kept.append(suggestion)
    return sorted(kept, key=lambda suggestion: suggestion.bounds)


def allowed_arcs(
    found: Iterable[ArcSuggestion], existing: Sequence[Arc], task: Task, layer: Layer
) -> list[ArcSuggestion]:
    """Arcs are stacked when they share both ends, and overlap when they share one."""
    occupied = {(arc.source.bounds, arc.target.bounds) for arc in existing}
    fresh = new_arcs((arc for arc in found if (arc.source.bounds, arc.target.bounds) not in occupied), existing, task)
    if layer.overlap != "NO_OVERLAP":
        return fresh
    taken = {end for ends in occupied for end in ends}
    kept = []
    for arc in sorted(fresh, key=lambda arc: -arc.score):
        if taken.isdisjoint(ends := (arc.source.bounds, arc.target.bounds)):
            taken.update(ends)
            kept.append(arc)
    return kept
