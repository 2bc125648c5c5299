import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.speed import clicks, crowd, first_time
from benchmarks.speed.bench import Bench
from tests.server import running_service

CASES = {
    case.__name__: case
    for case in (
        first_time.names,
        first_time.sizes,
        first_time.scaling,
        first_time.interfaces,
        clicks.predicts,
        clicks.beside_training,
        clicks.rounds,
        crowd.crowd,
    )
}


def main(
    cases: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(CASES)}; all by default.")] = None,
) -> None:
    for name in cases or CASES:
        start = time.perf_counter()
        # A service of its own for each case, so that none profits from another's caches.
        with tempfile.TemporaryDirectory() as folder, running_service(Path(folder) / "data") as service:
            print(f"{name} (the service started in {time.perf_counter() - start:.1f} s)", flush=True)
            for line in CASES[name](Bench(service)):
                print(f"  {line}", flush=True)


typer.run(main)
