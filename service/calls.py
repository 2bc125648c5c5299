"""The latest calls from INCEpTION, and what became of their suggestions. It holds no text of a document."""

import logging
import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Call:
    recommender: str
    kind: str  # "predict" or "train".
    arrival: float = field(default_factory=time.monotonic)
    at: float = field(default_factory=time.time)
    seconds: float = 0
    project: int | None = None
    user: str | None = None
    document: str | None = None
    layer: str | None = None
    feature: str | None = None
    suggestions: int | None = None
    left_out: Counter[str] = field(default_factory=Counter)  # By reason.
    notes: list[str] = field(default_factory=list)
    job: str | None = None
    error: str | None = None

    @property
    def failed(self) -> bool:
        """Also after a fault that nobody foresaw, which leaves no `error`."""
        return self.error is not None or (self.suggestions is None and self.job is None)


class CallLog:
    def __init__(self) -> None:
        self.latest: deque[Call] = deque(maxlen=200)
        self.observers: list[Callable[[Call], None]] = []

    def add(self, call: Call) -> None:
        call.seconds = time.monotonic() - call.arrival
        self.latest.appendleft(call)
        for observe in self.observers:
            observe(call)
        if call.suggestions is not None:
            remarks = [*(f"{count} left out, as {reason}" for reason, count in call.left_out.items()), *call.notes]
            log.info(
                "; ".join([f"{call.recommender}: {call.suggestions} suggestions in {call.seconds:.2f} s", *remarks])
            )
