"""A study's results as plain text."""

from collections.abc import Iterator, Sequence
from typing import Any

Result = dict[str, Any]

_KINDS = {
    "spans": "spans",
    "sentences": "labels of sentences",
    "feature": "values on given spans",
    "arcs": "arcs between given ends",
    "triplets": "triplets (found spans, then arcs)",
}
_FIGURES = ("precision", "recall", "f1")


def as_text(report: Result) -> str:
    blocks = [[f"Skipped {each['what']}: {each['why']}." for each in report["skipped"]]]
    blocks += _section(f"All documents ({report['all']['documents']:,})", report["all"])
    if "models" in report:
        blocks.append(
            [*map(_familiarity, report["models"]), "Scores on sentences that a model was trained on flatter it."]
        )
    if unseen := report.get("unseen"):
        blocks += _section(f"Documents that no model was trained on ({unseen['documents']:,})", unseen)
    if trained := report.get("trained"):
        title = f"Held-out documents ({trained['documents']:,}), after training on {trained['training_documents']:,}"
        blocks += [*_section(title, trained), list(_reservations(trained["models"]))]
        if "curve" in trained:
            blocks.append(_curve(trained["curve"]))
    return "\n\n".join("\n".join(block) for block in [*blocks, report["notes"]] if block)


def _section(title: str, comparison: Result) -> Iterator[list[str]]:
    yield [title, "=" * len(title)]
    for result in comparison["results"]:
        teams = result["scores"]
        criteria = list(teams["untrained"])
        labels = sorted({label for own in teams.values() for label in own["strict"]["labels"]})
        rows = [["", "", "gold", *(cell for criterion in criteria for cell in (f"{criterion}: P", "R", "F1"))]]
        for label in (None, *labels):
            title = "All labels" if label is None else f"  {label}"
            shown = {
                name: [own[each] if label is None else own[each]["labels"].get(label, {}) for each in criteria]
                for name, own in teams.items()
            }
            for index, (name, scores) in enumerate(shown.items()):
                cells = [_percent(score, figure) for score in scores for figure in _FIGURES]
                gold = f"{scores[0].get('annotations', 0):,}"
                rows.append(["" if index else title, name if len(teams) > 1 else "", "" if index else gold, *cells])
        yield [f"{_title(result)}; recommender {result['recommender']}", *_aligned(rows, left=2)]


def _curve(points: Sequence[Result]) -> list[str]:
    title = "Strict F1 on the held-out documents, by the number of training documents"
    rows = [["", "0", *(f"{point['training_documents']:,}" for point in points)]]
    for results in zip(*(point["results"] for point in points), strict=True):
        scores = [results[0]["scores"]["untrained"], *(list(result["scores"].values())[-1] for result in results)]
        rows.append([_title(results[0]), *(_percent(score["strict"], "f1") for score in scores)])
    return [title, "=" * len(title), *_aligned(rows, left=1)]


def _familiarity(model: Result) -> str:
    return f"{_subject(model)}: trained on {model['trained_on']:,} of these {model['sentences']:,} sentences."


def _reservations(models: Sequence[Result]) -> Iterator[str]:
    for model in models:
        if not model["serves"]:
            yield f"{_subject(model)}: no model passed the gate, so it stays untrained. {model['reason']}"
        if "left_out" in model:
            yield f"{_subject(model)}: only {model['sentences']:,} sentences were learned; --fine-tune takes all."


def _subject(about: Result) -> str:
    return f"{about['layer']}, {about['feature']}"


def _title(result: Result) -> str:
    return f"{_subject(result)}: {_KINDS[result['kind']]}"


def _percent(score: Result, figure: str) -> str:
    """A dash where there is nothing to divide by."""
    counts = {"precision": ["suggestions"], "recall": ["annotations"], "f1": ["suggestions", "annotations"]}[figure]
    return f"{100 * score[figure]:.1f}" if any(score.get(count) for count in counts) else "-"


def _aligned(rows: Sequence[Sequence[str]], left: int) -> Iterator[str]:
    """The first `left` columns hold words, and the others numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell.ljust(widths[n]) if n < left else cell.rjust(widths[n]) for n, cell in enumerate(row))
        yield "  ".join(cells).rstrip()
