"""Scoring against gold sets, and the paper's three experiments (its section 4).

`load_gold` loads a gold set, `evaluate` scores hattr's model on it, `score` scores anyone's
predictions, and `compare` runs the paired test of two results.
"""

from hattr_core.evaluation.api import compare, evaluate, load_gold, score
from hattr_core.evaluation.readings import ReadingScores
from hattr_core.evaluation.results import Evaluation
from hattr_core.tables.gold import Gold

__all__ = ["Evaluation", "Gold", "ReadingScores", "compare", "evaluate", "load_gold", "score"]
