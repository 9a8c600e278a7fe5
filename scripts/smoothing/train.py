"""Train the smoothed model's encoder, and write it into hattr_core/data.

    python -m scripts.smoothing.train CORPUS CHECKPOINT [--steps N]

CORPUS is what `python -m scripts.shipped_corpus` wrote; the labelled sentences are found there. A
run that was stopped resumes from the file CHECKPOINT. It needs the extra `train`, and takes about
two hours of one core that has bfloat16 instructions.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from scipy.optimize import minimize_scalar
from scipy.special import softmax

from hattr_core.model.smoothing.pieces import marked
from scripts.smoothing import examples, targets
from scripts.smoothing.export import export
from scripts.smoothing.fitting import Fitting
from scripts.smoothing.network import Network

STEPS = 11_400


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--steps", type=int, default=STEPS)
    options = parser.parse_args()
    uses = examples.gather(options.corpus)
    fitted = uses[uses["held_out"] == ""].reset_index(drop=True)
    unseen = set(uses.loc[uses["held_out"] == "adjective", "adjective"])
    network = Fitting(fitted, unseen).run(options.steps, options.checkpoint)
    calibrate(network, uses[(uses["held_out"] != "") & (uses["reading"] != "")])
    export(network)


@torch.no_grad()
def calibrate(network: Network, uses: pd.DataFrame) -> None:
    """Scale the outcomes' logits so that the likeliest one's probability best predicts a hit."""
    texts = list(map(marked, uses["left"], uses["form"], uses["right"]))
    batches = (texts[start : start + 500] for start in range(0, len(texts), 500))
    logits = np.vstack([network(batch)["outcome"].numpy() for batch in batches])
    is_right = targets.outcomes(uses)[0][np.arange(len(uses)), logits.argmax(axis=1)] > 0

    def brier_score(temperature: float) -> float:
        return np.mean((softmax(logits / temperature, axis=1).max(axis=1) - is_right) ** 2)

    temperature = minimize_scalar(brier_score, bounds=(0.5, 3)).x
    for weights in network.outputs["outcome"].parameters():
        weights.div_(temperature)


if __name__ == "__main__":
    main()
