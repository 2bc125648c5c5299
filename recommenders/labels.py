"""Between our labels and a project's own."""

from collections.abc import Iterable, Mapping

# What the stock entity tagset and other common ones call our labels.
_USUAL_NAMES = {"misc": "oth"}


class LabelMap:
    """Letter case needs no entry in `renamed`, the user's map from our labels to theirs."""

    def __init__(self, renamed: Mapping[str, str], known: Iterable[str]) -> None:
        self._renamed = {ours.casefold(): theirs for ours, theirs in renamed.items()}
        self._exact = list(known)
        self._known = {label.casefold(): label for label in reversed(self._exact)}

    def theirs(self, label: str) -> str | None:
        """The known label that ours stands for, if there is one."""
        folded = label.casefold()
        for candidate in (self._renamed.get(folded), label, _USUAL_NAMES.get(folded)):
            if candidate is not None and candidate.casefold() in self._known:
                return candidate if candidate in self._exact else self._known[candidate.casefold()]
        return None

    def theirs_or_new(self, label: str) -> str:
        """For a project that has no tagset, where any label will do."""
        wanted = self._renamed.get(label.casefold(), label)
        return self.theirs(wanted) or wanted


def our_label(label: str | None, ours: Iterable[str], renamed: Mapping[str, str]) -> str | None:
    """Which of our labels an annotator's label stands for, for rules that read existing annotations."""
    if label is None:
        return None
    known = LabelMap(renamed, [label])
    return next((own for own in ours if known.theirs(own)), None)
