"""An encoder that is being fine-tuned."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from transformers import AutoTokenizer

from recommenders.analysis.sentence import Sentence
from recommenders.neural import hub
from recommenders.neural.modules import PieceModule
from recommenders.neural.network import choose_device
from recommenders.neural.pieces import Splitter
from recommenders.options import DEFAULT_ENCODER, LARGER_ENCODER, Options

_RATE_AT_WIDTH_384 = 2.4e-4
_FEWEST_WORDS_FOR_LARGER, _MOST_WORDS_FOR_LARGER = 2_000, 50_000


def choose_encoder(words: int, options: Options) -> str:
    """The larger encoder is better and four times as slow, so it is taken where there is time for five epochs."""
    if options.curated_encoder or options.encoder != DEFAULT_ENCODER:
        return options.curated_encoder or options.encoder
    device = choose_device(options)
    has_time = device == "cuda" or (_has_bfloat16(device) and words <= _MOST_WORDS_FOR_LARGER)
    return LARGER_ENCODER if has_time and words >= _FEWEST_WORDS_FOR_LARGER else DEFAULT_ENCODER


def _has_bfloat16(device: str) -> bool:
    """It is nearly three times as fast where the hardware has it, and far slower where it is emulated."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


class TunedEncoder:
    def __init__(self, encoder: str, splitter: Splitter, device: str) -> None:
        self._source, self._splitter, self._device = hub.fetch(encoder), splitter, device
        self._module = PieceModule(self._source, "states").to(device).train()
        # The embeddings and lowest layers hold what is true of any text; leaving them alone saves time.
        frozen = self._module.model.config.num_hidden_layers // 4
        for name, weights in self._module.named_parameters():
            layer = re.search(r"\.(\d+)\.", name)
            weights.requires_grad_(layer is not None and int(layer[1]) >= frozen)
        for name, part in self._module.named_modules():
            if name.endswith("self.dropout"):  # Of attention weights: slow to draw on a CPU, for no gain.
                part.p = 0.0
        self._bfloat16 = _has_bfloat16(device)

    def parameter_groups(self) -> list[dict[str, object]]:
        rate = _RATE_AT_WIDTH_384 * (384 / self._module.model.config.hidden_size) ** 1.5
        return [{"params": [each for each in self._module.parameters() if each.requires_grad], "lr": rate}]

    def states(self, sentences: Sequence[Sentence]) -> list[Tensor]:
        windows = self._splitter.windows([[word.text for word in sentence.words] for sentence in sentences])
        ids, mask = (torch.from_numpy(array).to(self._device) for array in self._splitter.padded(windows))
        with torch.autocast(self._device, torch.bfloat16, enabled=self._bfloat16):
            values = self._module(ids, mask)
        parts: dict[int, list[Tensor]] = defaultdict(list)
        for window, own in zip(windows, values.float(), strict=True):
            parts[window.sentence].append(own[window.positions])
        return [torch.cat(parts[index]) for index in range(len(sentences))]

    def save(self, folder: Path) -> None:
        """As a transformers folder with safetensors, which the fast path takes like any other model."""
        self._module.model.half().save_pretrained(folder)
        AutoTokenizer.from_pretrained(self._source).save_pretrained(folder)
