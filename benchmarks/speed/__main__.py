import time
import traceback
import warnings
from typing import Annotated

import typer

from benchmarks.speed import clicks, crowd, first_time, inception, interfaces

CASES = {
    case.__name__: case
    for case in (
        first_time.names,
        first_time.sizes,
        first_time.scaling,
        first_time.next_document,
        interfaces.interfaces,
        interfaces.tenfold,
        clicks.predicts,
        clicks.beside_training,
        clicks.rounds,
        clicks.rounds_among_fits,
        inception.real_inception,
        crowd.crowd,
    )
}


def main(
    cases: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(CASES)}; all by default.")] = None,
) -> None:
    if unknown := [name for name in cases or () if name not in CASES]:
        raise typer.BadParameter(f"There is no case {unknown[0]!r}; choose from {', '.join(CASES)}.")
    # The stock type system already has the layer of names.
    warnings.filterwarnings("ignore", r"Feature with name \[value\] already exists")
    failed = []
    for name in cases or CASES:
        start = time.perf_counter()
        print(name, flush=True)
        try:
            for line in CASES[name]():
                print(f"  {line}", flush=True)
        except Exception:
            traceback.print_exc()
            failed.append(name)
        print(f"  (this case took {time.perf_counter() - start:.0f} s)", flush=True)
    if failed:
        raise SystemExit(f"These cases failed: {', '.join(failed)}.")


if __name__ == "__main__":
    typer.run(main)
