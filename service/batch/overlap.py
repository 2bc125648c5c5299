"""Keep to a layer's overlap mode. INCEpTION imports a document that breaks it, and then shows errors in the editor."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from recommenders.document import Arc, ArcSuggestion, Span, Suggestion
from recommenders.task import Task
from service.prediction.novelty import new_arcs, new_spans
from typesystems.scheme import Layer

S = TypeVar("S", Suggestion, ArcSuggestion)
Place = TypeVar("Place")


def allowed_spans(found: Iterable[Suggestion], existing: Sequence[Span], task: Task, layer: Layer) -> list[Suggestion]:
    """In text order, and never stacked. Where two may not overlap, an existing span wins, then the higher score."""
    occupied = {span.bounds for span in existing}
    fresh = new_spans((each for each in found if each.bounds not in occupied), existing, task)
    if layer.overlap != "NO_OVERLAP":
        return fresh
    taken = {offset for bounds in occupied for offset in range(*bounds)}
    kept = _best_apart(fresh, taken, lambda suggestion: range(*suggestion.bounds))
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
    return _best_apart(fresh, taken, lambda arc: (arc.source.bounds, arc.target.bounds))


def _best_apart(found: Iterable[S], taken: set[Place], places: Callable[[S], Sequence[Place]]) -> list[S]:
    """From the highest score down, each that needs no place which is taken by then."""
    kept = []
    for suggestion in sorted(found, key=lambda suggestion: -suggestion.score):
        if taken.isdisjoint(needed := places(suggestion)):
            taken.update(needed)
            kept.append(suggestion)
    return kept
