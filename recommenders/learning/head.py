"""The trained part: for each place, whether an annotation is there, and which label it has."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from recommenders.learning.cases import LEXICAL_COLUMNS
from recommenders.learning.shape import Shape
from recommenders.learning.tensors import Batch

_EMBEDDING, _CONTEXT, _HIDDEN, _WIDTHS = 160, 80, 96, 16
_WORD_DROPOUT, _HIDDEN_DROPOUT, _SMOOTHING = 0.4, 0.2, 0.05
# How fast a word's weight falls with each step to the left and right. What is said of a thing mostly follows it.
_FADING = 0.35, 0.15


class Head(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, shape: Shape, features: int, state_width: int) -> None:
        super().__init__()
        self.shape = shape
        self.state_dropout = 0.45
        # Encoder states vary little around a large common mean, which a small head cannot learn its way past.
        self.register_buffer("mean", torch.zeros(state_width))
        self.register_buffer("spread", torch.ones(state_width))
        self.word_features = nn.Embedding(features + 1, _EMBEDDING, padding_idx=0)
        self.place_features = nn.Embedding(features + 1, _HIDDEN, padding_idx=0)
        self.widths = nn.Embedding(_WIDTHS, _HIDDEN)
        for table in (self.word_features, self.place_features, self.widths):
            table.weight.data *= 0.1
        width = _EMBEDDING
        self.narrow = nn.Linear(state_width, width)
        self.salience = nn.Linear(2 * _CONTEXT + width, 1)
        self.message = nn.Linear(2 * _CONTEXT + width, _HIDDEN)
        self.forwards, self.backwards = (nn.LSTM(width, _CONTEXT, batch_first=True) for _ in range(2))
        # For each end of a place: its first word, its last, and the mean of all; for arcs also what lies between.
        self.parts = nn.Linear(2 * _CONTEXT + width, _HIDDEN * (7 if shape.mode == "arcs" else 3))
        self.match = nn.Linear(_HIDDEN, _HIDDEN)
        self.edges = nn.Linear(2 * _CONTEXT + width, 3)  # Whether a word opens, closes or lies in any span.
        self.exists = nn.Linear(_HIDDEN, 1)
        self.label = nn.Linear(_HIDDEN, len(shape.labels))
        # It starts out believing the prior, so that little data does little harm.
        self.trust = nn.Parameter(torch.ones(2))
        nn.init.constant_(self.exists.bias, -2.0 if shape.mode == "spans" else 0.0)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """Logits: (places,) for existence, (places, labels), and (sentences, words, 3) for edges."""
        words = self._in_context(batch)
        parts = self.parts(words).split(_HIDDEN, dim=2)
        owners, places = batch.owners, batch.places
        hidden = self._stretch(parts[:3], owners, places[:, 0], places[:, 1])
        if self.shape.mode == "arcs":
            target = self._stretch(parts[3:6], owners, places[:, 2], places[:, 3])
            left = torch.minimum(places[:, 1], places[:, 3])
            between = _mean(parts[6], owners, left, torch.maximum(left, torch.maximum(places[:, 0], places[:, 2])))
            hidden = hidden + target + between + self.match(torch.tanh(hidden) * torch.tanh(target))
        hidden = hidden + 2 * _at(self._surroundings(words, batch), owners, places[:, 1] - 1)
        hidden = hidden.index_add(0, batch.described, self.place_features(batch.descriptions).sum(1).to(hidden.dtype))
        hidden = functional.gelu(hidden)
        if self.shape.mode != "spans":
            hidden = functional.dropout(hidden, _HIDDEN_DROPOUT, self.training)
        exists, labels, edges = self.exists(hidden)[:, 0], self.label(hidden), self.edges(words)
        if self.shape.mode == "spans":
            sure = functional.logsigmoid(edges)
            inside = _mean(sure[:, :, 2:], owners, places[:, 0], places[:, 1])[:, 0]
            exists = exists + 4 + sure[owners, places[:, 0], 0] + sure[owners, places[:, 1] - 1, 1] + inside
        weights = 3 * self.trust[:, None] * batch.hint_scores
        named = batch.hint_labels >= 0
        exists = exists.index_add(0, batch.hint_rows, weights[0])
        labels = labels.index_put(
            (batch.hint_rows[named], batch.hint_labels[named]), weights[1][named], accumulate=True
        )
        return exists, labels, edges

    def probabilities(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """(places,) that an annotation is there, and (places, labels) for its label if it is."""
        exists, labels, _ = self(batch)
        return exists.sigmoid(), labels.sigmoid() if self.shape.several else labels.softmax(1)

    def loss(self, batch: Batch) -> Tensor:
        """Summed over the batch."""
        exists, labels, edges = self(batch)
        labelled = batch.gold_labels.sum(1) > 0
        logits, gold = labels[batch.gold_rows[labelled]], batch.gold_labels[labelled]
        if self.shape.several:
            loss = functional.binary_cross_entropy_with_logits(logits, gold, reduction="sum")
        else:
            shares = gold / gold.sum(1, keepdim=True)
            loss = functional.cross_entropy(logits, shares, reduction="sum", label_smoothing=_SMOOTHING)
        if self.shape.mode != "feature":
            present = torch.zeros_like(exists).index_fill(0, batch.gold_rows, 1)
            loss = loss + functional.binary_cross_entropy_with_logits(exists, present, reduction="sum")
        if self.shape.mode == "spans":
            loss = loss + 0.5 * _edge_loss(edges, batch)
        return loss

    def _in_context(self, batch: Batch) -> Tensor:
        states = (batch.states - self.mean) / self.spread
        if self.training:
            states = states * (torch.rand_like(states) >= self.state_dropout) / (1 - self.state_dropout)
        features = batch.words
        if self.training:
            # Unknown words must look familiar, since most words of the next document will be.
            forgotten = torch.rand(*features.shape[:2], 1, device=features.device) < _WORD_DROPOUT
            lexical = torch.arange(features.shape[2], device=features.device) < LEXICAL_COLUMNS
            features = features.masked_fill(forgotten & lexical, 0)
        words = self.narrow(states) + 4 * self.word_features(features).sum(2)
        # Reversing each sentence within its padding gives what a packed sequence would, on the much faster kernel.
        positions = torch.arange(words.shape[1], device=words.device)
        mirror = torch.where(positions < batch.lengths[:, None], batch.lengths[:, None] - 1 - positions, positions)
        rows = torch.arange(len(words), device=words.device)[:, None]
        context = torch.cat([self.forwards(words)[0], self.backwards(words[rows, mirror])[0][rows, mirror]], dim=2)
        return torch.cat([functional.dropout(context, _HIDDEN_DROPOUT, self.training), 0.3 * words], dim=2)

    def _surroundings(self, words: Tensor, batch: Batch) -> Tensor:
        """For each word, what the telling words near it say, as "plunged" does of a company."""
        positions = torch.arange(words.shape[1], device=words.device)
        steps = positions[None] - positions[:, None]
        fading = torch.where(steps < 0, -_FADING[0] * steps, _FADING[1] * steps) * (self.shape.mode != "sentences")
        padding = (positions >= batch.lengths[:, None])[:, None]
        weights = (self.salience(words)[:, None, :, 0] - fading).masked_fill(padding, -1e4).softmax(2)
        return torch.bmm(weights, functional.gelu(self.message(words)))

    def _stretch(self, parts: tuple[Tensor, ...], owners: Tensor, start: Tensor, stop: Tensor) -> Tensor:
        inner: Tensor = _mean(parts[2], owners, start, stop) + self.widths((stop - start).clamp(max=_WIDTHS) - 1)
        return _at(parts[0], owners, start) + _at(parts[1], owners, stop - 1) + inner


def _at(values: Tensor, owners: Tensor, positions: Tensor) -> Tensor:
    return values.flatten(0, 1).index_select(0, owners * values.shape[1] + positions)


def _mean(values: Tensor, owners: Tensor, start: Tensor, stop: Tensor) -> Tensor:
    sums = functional.pad(values.cumsum(1), (0, 0, 1, 0))
    return (_at(sums, owners, stop) - _at(sums, owners, start)) / (stop - start).clamp(min=1)[:, None]


def _edge_loss(edges: Tensor, batch: Batch) -> Tensor:
    """Word by word, boundaries are learned from far fewer examples than span by span."""
    owners, (start, stop) = batch.owners[batch.gold_rows], batch.places[batch.gold_rows].T
    positions = torch.arange(edges.shape[1], device=edges.device)
    start, stop = start[:, None], stop[:, None]
    marks = torch.stack([positions == start, positions == stop - 1, (positions >= start) & (positions < stop)], dim=2)
    gold = torch.zeros_like(edges).index_add(0, owners, marks.to(edges.dtype)).clamp(max=1)
    real = positions < batch.lengths[:, None]
    return functional.binary_cross_entropy_with_logits(edges[real], gold[real], reduction="sum")
