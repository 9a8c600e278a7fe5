"""Train the small tagger that finds phrases, by distillation from spaCy's.

    python -m scripts.make_student SAMPLE

SAMPLE is a raw-text corpus of about ten million words. Every second document is used, and none of
those that the benchmark measures on. It needs PyTorch, and takes a few minutes on one core.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from hattr_core.corpus import Corpus, Raw
from hattr_core.extraction.tagging import corrections, student
from hattr_core.extraction.tagging.tagger import Tagger
from hattr_core.extraction.tagging.tokenizer import PARAGRAPH

HIDDEN = 96
EPOCHS = 4
SEGMENT = 64  # tokens in a row
BATCH = 32  # segments
UNLABELLED = -100  # the label that PyTorch's loss passes over


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample", type=Path)
    passages = (p for s in Corpus([parser.parse_args().sample]).shards() for p in s.passages())
    texts = [text for passage in passages if isinstance(passage, Raw) for text in passage.texts]
    torch.set_num_threads(1)
    torch.manual_seed(0)
    np.savez_compressed(student.WEIGHTS, allow_pickle=False, **train(*label(texts[1::2])))


def label(texts: list[str]) -> tuple[NDArray, NDArray, NDArray]:
    """Return the features of each word, and each token's word and corrected class."""
    tagger = Tagger()
    chunks = [
        chunk
        for text in texts
        for paragraph in text.split("\n\n")
        for chunk in [*paragraph.split(), PARAGRAPH]
    ]
    ids, _ = tagger.split(chunks)
    wanted = corrections.open_class(tagger.traits(ids))
    classes = tagger.classify(ids, wanted)
    labels = np.where(wanted, 0, UNLABELLED)
    for place, word_class in enumerate(student.CLASSES):
        labels[wanted & (classes == word_class)] = place
    return tagger.features(np.arange(ids.max() + 1)), ids, labels


def train(features: NDArray, ids: NDArray, labels: NDArray) -> dict[str, NDArray]:
    """Fit the four layers, and return their weights."""
    window = 2 * student.REACH + 1
    sizes = {
        "word": (features.shape[1], HIDDEN),
        "code": (HIDDEN, student.WIDTH),
        "window": (window * student.WIDTH, HIDDEN),
        "output": (HIDDEN, len(student.CLASSES)),
    }
    layers = torch.nn.ModuleDict({name: torch.nn.Linear(*size) for name, size in sizes.items()})
    steps = EPOCHS * len(ids) // (SEGMENT * BATCH)
    optimiser = torch.optim.AdamW(layers.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, steps, pct_start=0.05)
    words, tokens, targets = map(torch.from_numpy, (features, ids, labels))
    span = torch.arange(SEGMENT + window - 1)
    for step in range(steps):
        places = torch.randint(len(ids) - len(span), (BATCH, 1)) + span
        wanted = targets[places[:, student.REACH : -student.REACH]]
        distinct, which = tokens[places].unique(return_inverse=True)
        codes = layers["code"](layers["word"](words.index_select(0, distinct)).relu())
        around = which.unfold(1, window, 1)[wanted != UNLABELLED]
        windows = codes.index_select(0, around.flatten()).view(len(around), -1)
        scores = layers["output"](layers["window"](windows).relu())
        loss = torch.nn.functional.cross_entropy(scores, wanted[wanted != UNLABELLED])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 1000 == 0:
            print(f"step {step} of {steps}: loss {loss.item():.3f}", flush=True)
    return {name: value.numpy().T for name, value in layers.state_dict().items()}


if __name__ == "__main__":
    main()
