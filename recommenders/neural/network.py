"""Run a transformer over words: int8 ONNX Runtime on the CPU, torch on a GPU."""

import hashlib
import json
import logging
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from recommenders.errors import UnavailableError
from recommenders.neural import hub
from recommenders.neural.checksums import verify
from recommenders.neural.pieces import Ids, Splitter, by_length
from recommenders.options import Options

if TYPE_CHECKING:
    from recommenders.neural.modules import Output

log = logging.getLogger(__name__)

Floats = NDArray[np.float32]

_PREPARATION = 1  # Raise it when `export` changes, so that caches are made again.
_PIECES_PER_BATCH = {"cpu": 512, "cuda": 16_384}


class Network:
    def __init__(self, model: str, output: "Output", options: Options) -> None:
        self._device = choose_device(options)
        key = hashlib.sha256(f"{_PREPARATION} {hub.identity(model)} {output} {self._device}".encode()).hexdigest()
        folder = options.cache_dir / "models" / f"{_cached_name(model)}-{key[:16]}"
        folder.parent.mkdir(parents=True, exist_ok=True)
        if folder.exists():
            try:
                self._open(model, output, folder)
                return
            except Exception as error:  # ONNX Runtime and tokenizers raise their own types for a damaged file.
                log.warning("The cached copy of %s is damaged (%s); making it again.", model, type(error).__name__)
                shutil.rmtree(folder, ignore_errors=True)
        _prepare(model, output, self._device, folder)
        self._open(model, output, folder)

    def _open(self, model: str, output: "Output", folder: Path) -> None:
        verify(folder)
        self.labels: list[str] = json.loads((folder / "model.json").read_text(encoding="utf-8"))["labels"]
        self.splitter = Splitter(folder)
        self._forward = _onnx(folder) if self._device == "cpu" else torch_forward(model, output, self._device)

    def run(self, sentences: Sequence[Sequence[str]]) -> list[Floats]:
        """For each sentence, (words, width) values: those of each word's first piece."""
        return run_windows(self.splitter, self._forward, sentences, _PIECES_PER_BATCH[self._device])


def drop_prepared(model: str, options: Options) -> None:
    """Clear the cache of a model that is gone."""
    for path in (options.cache_dir / "models").glob(f"{_cached_name(model)}-*"):
        shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink(missing_ok=True)


def _cached_name(model: str) -> str:
    return re.sub(r"\W+", "-", Path(model).name)


def run_windows(
    splitter: Splitter, forward: Callable[[Ids, Ids], Floats], sentences: Sequence[Sequence[str]], pieces_per_batch: int
) -> list[Floats]:
    results: list[Floats] = [np.zeros((0, 0), dtype=np.float32)] * len(sentences)
    for batch in by_length(splitter.windows(sentences), pieces_per_batch):
        for window, values in zip(batch, forward(*splitter.padded(batch)), strict=True):
            if not results[window.sentence].size:
                results[window.sentence] = np.empty((len(sentences[window.sentence]), values.shape[1]), np.float32)
            stop = window.first_word + len(window.positions)
            results[window.sentence][window.first_word : stop] = values[window.positions]
    return results


def choose_device(options: Options) -> str:
    if options.device == "cpu":
        return "cpu"
    import torch

    if torch.cuda.is_available():
        return "cuda"
    if options.device == "cuda":
        raise UnavailableError("FINNOTATE_DEVICE is cuda, but torch sees no GPU; install its CUDA build, or unset it.")
    return "cpu"


def torch_forward(model: str, output: "Output", device: str) -> Callable[[Ids, Ids], Floats]:
    import torch

    from recommenders.neural.modules import PieceModule

    module = PieceModule(hub.fetch(model), output).to(device)

    @torch.inference_mode()
    def forward(ids: Ids, mask: Ids) -> Floats:
        values: Floats = module(torch.from_numpy(ids).to(device), torch.from_numpy(mask).to(device)).cpu().numpy()
        return values

    return forward


def _onnx(folder: Path) -> Callable[[Ids, Ids], Floats]:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    settings = onnxruntime.SessionOptions()
    # Left alone, it counts the host's cores even inside a container that was given two.
    settings.intra_op_num_threads = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 0
    # Threads that spin while they wait would take the processor from INCEpTION and from our other work.
    settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(folder / "model.onnx", settings, providers=["CPUExecutionProvider"])

    def forward(ids: Ids, mask: Ids) -> Floats:
        values: Floats = session.run(None, {"ids": ids, "mask": mask})[0]
        return values

    return forward


def _prepare(model: str, output: str, device: str, folder: Path) -> None:
    with FileLock(folder.with_suffix(".lock")):
        if folder.exists():
            return
        log.info("Preparing %s; this happens once.", model)
        source = hub.fetch(model)
        for abandoned in folder.parent.glob(f"{folder.name}.partial*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        # A name of its own, since the export of a process that was killed may still be writing.
        staging = folder.with_suffix(f".partial{os.getpid()}")
        staging.mkdir()
        command = [sys.executable, "-P", "-m", "recommenders.neural.export", str(source), output, device, str(staging)]
        environment = os.environ | {"FINNOTATE_PARENT": str(os.getpid())}
        result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if result.returncode:
            shutil.rmtree(staging, ignore_errors=True)
            log.error("%s", result.stderr)
            cause = result.stderr.strip().rpartition("\n")[2][:200] or f"exit status {result.returncode}"
            raise UnavailableError(f"The model {model!r} could not be prepared ({cause}); the log has the details.")
        staging.rename(folder)
