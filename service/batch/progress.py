"""What a run tells its user."""

from dataclasses import dataclass
from typing import Self

from rich.console import Console
from rich.progress import Progress as Bar
from rich.text import Text as Plain

from service.batch.jobs import Outcome
from service.batch.texts import Origin


@dataclass(slots=True)
class Tally:
    files: int = 0
    sentences: int = 0
    annotations: int = 0
    reused: int = 0  # Texts that an earlier run had done.
    empty: int = 0  # Texts that gave no XMI document.
    boilerplate: int = 0
    of_interest: int = 0  # The sentences that a sample was drawn from.
    problems: int = 0


class Progress:
    """A bar over the inputs' bytes where a terminal shows it, and a line for each file that was bad or skipped."""

    def __init__(self) -> None:
        self.tally = Tally()
        console = Console(stderr=True, soft_wrap=True)
        self._bar = Bar(console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False)
        self._task = self._bar.add_task("Starting", total=None)

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.live.stop()

    def begin(self, description: str, total: float) -> None:
        self._bar.reset(self._task, description=description, total=total)

    def advance(self, amount: float) -> None:
        self._bar.advance(self._task, amount)

    def note(self, message: str) -> None:
        # A file's name may hold anything, even a terminal's commands.
        self._bar.console.print(Plain("".join(each if each.isprintable() else "?" for each in message)))

    def fail(self, message: str) -> None:
        self.tally.problems += 1
        self.note(f"Error: {message}")

    def count(self, outcome: Outcome, origin: Origin) -> None:
        self.tally.sentences += outcome.sentences
        self.tally.annotations += outcome.annotations
        if outcome.problem:
            self.fail(f"{origin.source}{f', line {origin.line}' if origin.line else ''}: {outcome.problem}")
        elif not outcome.content:
            self.tally.empty += 1
