"""The tagger's network in PyTorch, and its export as a quantised ONNX model."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from torch import Tensor, nn

from hattr_core.corpus.passages import WordClass
from hattr_core.extraction.features import BUCKETS, HASHED
from hattr_core.extraction.tagger import DILATIONS, FARTHEST_HEAD
from hattr_core.extraction.uses import CONSTRUCTIONS

WIDTH = 48  # of a token's vector. It sets the speed of builds, and 64 is no more accurate
HIDDEN_WIDTH = 192
_DROPOUT = 0.1
_THRESHOLD = 1.1  # the logit above which a word is a use; set for a precision of .95 on EWT


class Network(nn.Module):
    """Residual dilated convolutions over a sentence, and a pointer from adjectives to heads.

    `firsts` and `lasts` hold, for each token, the positions of the breaks around its sentence.
    """

    def __init__(self, words: nn.Module) -> None:
        super().__init__()
        self.words = words
        self.hashed = nn.Embedding(BUCKETS, WIDTH // HASHED)
        nn.init.normal_(self.hashed.weight, std=0.1)
        self.convolutions = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.classes = nn.Linear(WIDTH, len(WordClass) + 1)  # the last is "used as an adjective"

        self.offsets = torch.arange(-FARTHEST_HEAD, FARTHEST_HEAD + 1)
        self.sizes = [2 * WIDTH, 1, len(self.offsets), len(CONSTRUCTIONS), 1]
        # This runs on adjectives alone, so it can afford to be wide and to read two more tokens.
        self.adjective = nn.Sequential(
            nn.Linear(3 * WIDTH, HIDDEN_WIDTH), nn.ReLU(), nn.Linear(HIDDEN_WIDTH, sum(self.sizes))
        )
        row, column = self.offsets[:, None], self.offsets
        self.between = ((row * column > 0) & (row.abs() < column.abs())).float()

    def encode(self, features: Tensor, firsts: Tensor, lasts: Tensor) -> Tensor:
        """Return a vector for each token in its sentence."""
        states = self.words(features[:, 0]) + self.hashed(features[:, 1:]).reshape(-1, WIDTH)
        states = nn.functional.dropout(states, _DROPOUT, self.training)
        positions = torch.arange(features.shape[0])
        windows = {
            step: torch.stack(
                [(positions - step).maximum(firsts), positions, (positions + step).minimum(lasts)],
                1,
            ).flatten()
            for step in set(DILATIONS)
        }
        for step, convolution in zip(DILATIONS, self.convolutions, strict=True):
            window = states.index_select(0, windows[step]).reshape(-1, 3 * WIDTH)
            states = states + convolution(window).relu()
        return states

    def describe(
        self, states: Tensor, adjectives: Tensor, firsts: Tensor, lasts: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return each adjective's logits for its head's offset, its construction and negation.

        An offset of 0 means that it describes no word.
        """
        first, last = firsts[adjectives].unsqueeze(1), lasts[adjectives].unsqueeze(1)
        candidates = (adjectives.unsqueeze(1) + self.offsets).maximum(first).minimum(last)
        around = candidates[:, FARTHEST_HEAD - 2 : FARTHEST_HEAD + 3 : 2].flatten()
        outputs = self.adjective(states.index_select(0, around).reshape(-1, 3 * WIDTH))
        queries, bias, prior, construction, negated = outputs.split(self.sizes, 1)
        keys = states.index_select(0, candidates.flatten())
        keys = keys.reshape(-1, 2 * FARTHEST_HEAD + 1, WIDTH)
        scores = queries.reshape(-1, 2, WIDTH) @ keys.transpose(1, 2) / WIDTH**0.5
        # A word on the way, such as a nearer subject, counts against all that lie beyond it.
        heads = prior + scores[:, 0] - (scores[:, 1] + bias).relu() @ self.between
        outside = (candidates == first) | (candidates == last)
        return heads - 1e4 * outside, construction, negated[:, 0]

    def forward(
        self, features: Tensor, firsts: Tensor, lasts: Tensor, marked: Tensor
    ) -> tuple[Tensor, ...]:
        """Return the tokens' classes, and the columns of `Uses` for adjectives and marked words."""
        states = self.encode(features, firsts, lasts)
        logits = self.classes(states)
        adjectives = ((logits[:, -1] > _THRESHOLD) | marked).nonzero()[:, 0]
        heads, construction, negated = self.describe(states, adjectives, firsts, lasts)
        heads = adjectives + heads.argmax(1) - FARTHEST_HEAD
        return logits[:, :-1].argmax(1), adjectives, heads, construction.argmax(1), negated > 0


def export(
    network: Network, vocabulary: Sequence[str], batches: Iterable[dict[str, np.ndarray]], out: Path
) -> None:
    """Write the network with 8-bit embeddings and convolutions, calibrated on some batches.

    The scales are fixed here, so a token's result does not depend on the rest of its batch.
    """
    names = ["features", "firsts", "lasts", "marked"]
    marked = (batch | {"marked": batch["is_use"] == 1} for batch in batches)
    feeds = [{name: batch[name] for name in names} for batch in marked]
    with TemporaryDirectory() as folder:
        exact = Path(folder) / "exact.onnx"
        torch.onnx.export(
            network.eval(),
            tuple(map(torch.from_numpy, feeds[0].values())),
            exact,
            input_names=names,
            output_names=["classes", "adjectives", "heads", "constructions", "negated"],
            dynamic_axes={name: {0: "tokens"} for name in names},
            opset_version=17,
            dynamo=False,
        )
        remaining = iter(feeds)
        quantization.quantize_static(
            exact,
            out,
            SimpleNamespace(get_next=lambda: next(remaining, None)),
            quant_format=quantization.QuantFormat.QOperator,
            nodes_to_quantize=_encoder_nodes(onnx.load(exact).graph),
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
            reduce_range=True,  # or sums would saturate on x86 processors without VNNI
        )
    model = onnx.load(out)
    onnx.helper.set_model_props(model, {"vocabulary": "\n".join(vocabulary)})
    onnx.save(model, out)


def _encoder_nodes(graph: onnx.GraphProto) -> list[str]:
    """Name the nodes from the embeddings to the last convolution."""
    reached, names = {"words.weight", "hashed.weight"}, []
    for node in takewhile(lambda node: not node.name.startswith("/classes"), graph.node):
        if reached.intersection(node.input):
            names.append(node.name)
            reached.update(node.output)
    return names
