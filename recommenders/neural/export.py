"""Prepare a transformers folder for serving: `python -m recommenders.neural.export SOURCE OUTPUT DEVICE TARGET`.

It runs as a process of its own, which gives back the gigabytes that exporting takes.
"""

import json
import os
import sys
import threading
import time
from pathlib import Path
from typing import cast

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoConfig, AutoTokenizer

from recommenders.neural.checksums import seal
from recommenders.neural.modules import Output, PieceModule


def describe(source: Path, target: Path) -> None:
    """Write what serving needs besides weights, in files that load without transformers."""
    config = AutoConfig.from_pretrained(source)
    tokenizer = AutoTokenizer.from_pretrained(source, add_prefix_space=True)
    tokenizer.backend_tokenizer.save(str(target / "tokenizer.json"))
    description = {
        "labels": [label for _, label in sorted(config.id2label.items())],
        # RoBERTa's positions start at 2.
        "longest": min(tokenizer.model_max_length, getattr(config, "max_position_embeddings", 514) - 2),
        "padding": tokenizer.pad_token_id or 0,
        "unknown": tokenizer.unk_token_id or 0,
    }
    (target / "model.json").write_text(json.dumps(description), encoding="utf-8")


def write_int8(module: torch.nn.Module, target: Path) -> None:
    full_precision = target / "full.onnx"
    torch.onnx.export(
        module,
        (torch.ones(2, 9, dtype=torch.long), torch.tensor([[1] * 9, [1] * 6 + [0] * 3])),
        full_precision,
        input_names=["ids", "mask"],
        dynamic_shapes=[{0: "windows", 1: "pieces"}] * 2,
        external_data=False,
        verbose=False,
    )
    # The reduced range keeps processors without VNNI from saturating.
    quantize_dynamic(
        full_precision,
        target / "model.onnx",
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        reduce_range=True,
        weight_type=QuantType.QInt8,
    )
    full_precision.unlink()


def main(source: str, output: str, device: str, target: str) -> None:
    module = PieceModule(Path(source), cast(Output, output))
    describe(Path(source), Path(target))
    if device == "cpu":
        write_int8(module, Path(target))
    seal(Path(target))


def _end_with_parent() -> None:
    """Named by the parent, which may be gone before the imports above are done."""
    parent = int(os.environ.get("FINNOTATE_PARENT", os.getppid()))
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


if __name__ == "__main__":
    if os.name == "posix":
        threading.Thread(target=_end_with_parent, daemon=True).start()
    main(*sys.argv[1:])
