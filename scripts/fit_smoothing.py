"""Set the smoothed model's weights on development sets, and measure what each cue is worth.

    python -m scripts.fit_smoothing AMBIGUOUS HEIPLAS NOUNS [--write] [--ablate]

AMBIGUOUS is a gold file of phrases over the ten attributes, HEIPLAS the HeiPLAS development file,
and NOUNS a gold file of nouns, which sets only the rule for selecting from a noun alone. The
model-labelled phrases in scripts/data join AMBIGUOUS, so that no few adjectives decide the weights.
"""

import argparse
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from hattr_core.model import Model, Settings, selection
from hattr_core.model.explanation import SCALE
from hattr_core.model.smoothing import estimates as smoothing
from hattr_core.model.smoothing.cues import Cued, Cues
from hattr_core.patterns import Side
from hattr_core.store import Store
from hattr_core.tables.gold import read_gold

TUNING = Path(__file__).parent / "data" / "model-labelled-tuning-phrases.csv"
SIDES: tuple[Side, Side] = ("adjective", "noun")
CUES = {
    ("adjective", "observed"): ["bias", "ten", "hits", "expected", "strict", "lender"],
    ("adjective", "estimated"): ["bias", "ten", "name", "lead", "stem", "lender", "borrowed"],
    ("noun", "observed"): ["bias", "hits", "expected", "modifiers", "kind", "usual"],
    ("noun", "estimated"): ["bias", "ten", "modifiers", "kind", "borrowed"],
}
KEYS = [(side, part, cue) for (side, part), cues in CUES.items() for cue in cues]
ABLATIONS = {  # the sides and cues to leave out
    "the adjective's hits": "adjective hits expected strict",
    "the adjective's neighbours": "adjective lender borrowed",
    "the attribute's name": "adjective name lead stem",
    "its name and the neighbours": "adjective name lead stem lender borrowed",
    "the noun's hits": "noun hits expected",
    "the noun's neighbours": "noun borrowed",
    "the noun's modifiers and kind": "noun modifiers kind",
    "any cue about the noun": "noun hits expected borrowed modifiers kind usual",
    "`ten`": "adjective noun ten",
}
WIDE_SAY = 0.5  # of a HeiPLAS phrase in the loss, beside 1 for a phrase over the ten
SHRINKAGE = 0.00005
FOLDS = 5
# F1 is level for the product's floor from 10 to 30. The lower half suits ordinary text, which has
# fewer figurative phrases than these sets.
FLOOR = 15

Array = NDArray[Any]
Weights = dict[str, dict[str, dict[str, float]]]


@dataclass(frozen=True)
class Phrases:
    cued: dict[Side, Cued]
    gold: Array
    folds: Array  # by adjective, so that a held-out fold has only unseen ones

    @classmethod
    def read(cls, path: Path, attributes: str) -> "Phrases":
        model, labels = (
            Model(Store.open(), Settings("smoothed", attributes)),
            read_gold(path).labels,
        )
        cues = Cues(model.counts)
        lemmas = {
            s: [model.look_up(s, item[n]).word for item in labels] for n, s in enumerate(SIDES)
        }
        return cls(
            {side: cues.of(side, lemmas[side]) for side in SIDES},
            np.array([np.isin(model.attributes, list(names)) for names in labels.values()]),
            np.array([zlib.crc32(word.encode()) % FOLDS for word in lemmas["adjective"]]),
        )

    def vectors(self, weights: Weights) -> list[Array]:
        judged = (smoothing.judge(self.cued[side], weights[side]) for side in SIDES)
        return [SCALE * (observed + (1 - observed) * estimated) for observed, estimated in judged]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("ambiguous", "heiplas", "nouns"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--write", action="store_true", help="replace the model's weights")
    parser.add_argument("--ablate", action="store_true", help="fit again without some cues")
    options = parser.parse_args()
    sets = [Phrases.read(path, "ten") for path in (options.ambiguous, TUNING)]
    sets.append(Phrases.read(options.heiplas, "wide"))

    weights = fit(sets, KEYS)
    print("| | Ambiguous F1 | Tuning F1 | Ten top-1 | Wide top-1 | Wide top-5 |")
    report("All cues", sets, [np.multiply(*each.vectors(weights)) for each in sets])
    held_out = [np.zeros(each.gold.shape) for each in sets]
    for fold in range(FOLDS):
        others = fit(sets, KEYS, fold)
        for each, scores in zip(sets, held_out, strict=True):
            scores[each.folds == fold] = np.multiply(*each.vectors(others))[each.folds == fold]
    report("Cross-validated", sets, held_out)
    for name, dropped in ABLATIONS.items() if options.ablate else ():
        lesser = fit(sets, [key for key in KEYS if not {key[0], key[2]} <= set(dropped.split())])
        report(f"Without {name}", sets, [np.multiply(*each.vectors(lesser)) for each in sets])
    if options.write:
        rules = auto_rules(weights, sets[:2], Phrases.read(options.nouns, "ten"))
        smoothing.FILE.write_text(json.dumps({**weights, "auto": rules}, indent=1) + "\n")


def fit(sets: list[Phrases], keys: list[tuple[str, str, str]], without_fold: int = -1) -> Weights:
    """Maximum likelihood: of each yes or no over the ten, and of the one answer in HeiPLAS."""

    def named(values: Array) -> Weights:
        weights: Weights = {side: {"observed": {}, "estimated": {}} for side in SIDES}
        for (side, part, cue), value in zip(keys, values.tolist(), strict=True):
            weights[side][part][cue] = value
        return weights

    def loss(values: Array) -> tuple[float, Array]:
        total, gradient = SHRINKAGE * values @ values, 2 * SHRINKAGE * values
        for each in sets:
            product, slopes = _product(each, named(values))
            used = (each.folds != without_fold)[:, None]
            if each is sets[-1]:
                say = used * WIDE_SAY / len(each.gold)
                shares = product / product.sum(axis=1, keepdims=True)
                total -= (say * each.gold * np.log(shares)).sum()
                pull = say * (shares * each.gold.sum(axis=1, keepdims=True) - each.gold)
            else:
                say = used / sum(len(other.gold) for other in sets[:-1])
                total -= (say * np.log(np.where(each.gold, product, 1 - product))).sum()
                pull = say * np.where(each.gold, -1, product / (1 - product))
            pulls = {part: (pull * slope).astype(np.float32) for part, slope in slopes.items()}
            cues = {str(side): cued.cues for side, cued in each.cued.items()}
            gradient += [np.einsum("ij,ij", pulls[s, p], cues[s][c]) for s, p, c in keys]
        return float(total), gradient

    start = np.array([-3.0 if cue == "bias" else 0.0 for *_, cue in keys])
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6, "maxcor": 30})
    return named(found.x.round(2))


def auto_rules(weights: Weights, sets: list[Phrases], nouns: Phrases) -> dict[str, Any]:
    """The other kinds of vector get their own best floor, so the baselines are not handicapped."""
    adjective, noun = np.concatenate([each.vectors(weights) for each in sets], axis=1)
    gold = np.vstack([each.gold for each in sets])
    halves = [step / 2 for step in range(1, 2 * SCALE)]
    return {
        "multiply": best_rule(adjective * noun, gold, [FLOOR]),
        "add": best_rule(adjective + noun, gold, range(1, 2 * SCALE)),
        "adjective": best_rule(adjective, gold, halves),
        "noun": best_rule(nouns.vectors(weights)[1], nouns.gold, halves),
        "pattern": [0, 1],  # raw counts, so as MPC
    }


def best_rule(scores: Array, gold: Array, floors: Iterable[float]) -> tuple[float, float]:
    rules = [(floor, share) for floor in floors for share in (0, 0.6, 0.7, 0.8, 0.85, 0.9)]
    return max(rules, key=lambda rule: _f1(selection.auto(scores, *rule), gold))


def report(name: str, sets: list[Phrases], scores: list[Array]) -> None:
    rule = best_rule(np.vstack(scores[:2]), np.vstack([e.gold for e in sets[:2]]), [FLOOR])
    figures = [_f1(selection.auto(scores[n], *rule), sets[n].gold) for n in (0, 1)]
    wide, gold = scores[2], sets[2].gold
    figures += [_top(1, wide[:, :10], gold[:, :10]), _top(1, wide, gold), _top(5, wide, gold)]
    print(f"| {name} | {' | '.join(f'{figure:.3f}' for figure in figures)} |", flush=True)


def _product(phrases: Phrases, weights: Weights) -> tuple[Array, dict[tuple[str, str], Array]]:
    """The product as a probability, and the slope of its logarithm in each logistic model."""
    product, slopes = np.ones(phrases.gold.shape), {}
    for side in SIDES:
        observed, estimated = smoothing.judge(phrases.cued[side], weights[side])
        whole = observed + (1 - observed) * estimated
        neither = (1 - observed) * (1 - estimated) / whole
        slopes[str(side), "observed"] = neither * observed
        slopes[str(side), "estimated"] = neither * estimated
        product *= whole
    return np.minimum(product, 1 - 1e-6), slopes


def _f1(selected: Array, gold: Array) -> float:
    return 2 * (selected & gold).sum() / (selected.sum() + gold.sum())


def _top(k: int, scores: Array, gold: Array) -> float:
    first = np.take_along_axis(gold, np.argsort(-scores, axis=1)[:, :k], axis=1)
    return float(np.mean(first.any(axis=1), where=gold.any(axis=1)))


if __name__ == "__main__":
    main()
