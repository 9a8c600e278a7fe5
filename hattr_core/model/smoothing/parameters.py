"""What the smoothed model is given: embeddings, learned weights and a list of idioms."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from hattr_core.lexicon import DATA
from hattr_core.model.smoothing.vocabulary import Matrix, Vocabulary, vocabulary
from hattr_core.patterns import SIDES, Side

WEIGHTS = DATA / "weights.npz"
IDIOMS = DATA / "idioms.txt"


@dataclass(frozen=True, eq=False)
class Parameters:
    """Everything that training produces. `shipped_parameters` loads the one that hattr uses."""

    vocabularies: Mapping[Side, Vocabulary]
    weights: Mapping[str, Matrix]  # named as `network` uses them
    idioms: frozenset[tuple[str, ...]]  # adjective and noun, as lemmas in American spelling


@cache
def shipped_parameters() -> Parameters:
    """Load the parameters that scripts/smoothing/train.py wrote."""
    with np.load(WEIGHTS) as arrays:
        weights = {name: arrays[name].astype(np.float32) for name in arrays}
    lines = IDIOMS.read_text(encoding="utf-8").splitlines()
    idioms = frozenset(tuple(line.split()) for line in lines)
    return Parameters({side: vocabulary(side) for side in SIDES}, weights, idioms)
