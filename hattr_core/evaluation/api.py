"""The functions that `hattr_core.evaluation` offers to programs and notebooks."""

from pathlib import Path
from typing import TypeAlias

import pandas as pd

from hattr_core.attributes import inventory
from hattr_core.evaluation import breakdown
from hattr_core.evaluation.evaluation_set import prepare
from hattr_core.evaluation.results import Evaluation, score_model, score_predictions
from hattr_core.evaluation.shipped import SHIPPED
from hattr_core.model import Model
from hattr_core.store import Store
from hattr_core.tables import Columns, FileOrPath, open_file
from hattr_core.tables.gold import Gold, read_gold
from hattr_core.tables.predictions import read_predictions

TableLike: TypeAlias = FileOrPath | pd.DataFrame


def load_gold(source: TableLike, attributes: str = "ten", *, columns: Columns = None) -> Gold:
    """Load a gold set. Its `to_frame()` gives the items and labels as a data frame.

    Args:
        source: A path, a data frame with a gold file's columns, or the name of a shipped set:
            wordnet-adjectives, sampled-nouns, sampled-phrases or semcor-phrases.
        attributes: The attributes that will be scored. Beyond the ten, the WordNet and SemCor
            sets come in their wide editions.
        columns: Which headings hold what, such as {"reading": "label"}.

    Raises:
        InputError: The file cannot be read as a gold.

    >>> len(load_gold("semcor-phrases").labels)
    1176
    """
    names = inventory(attributes)
    if isinstance(source, str) and source in SHIPPED and not Path(source).is_file():
        return SHIPPED[source].gold(names)
    return read_gold(open_file(source, columns, "gold"), names, readings_suffice=True)


def evaluate(
    gold: Gold | TableLike, model: Model | None = None, *, columns: Columns = None
) -> Evaluation:
    """Score hattr's model on a gold set.

    Args:
        gold: A gold set, or anything that `load_gold` takes.
        model: By default, the smoothed model on the shipped store with the ten attributes.
        columns: As for `load_gold`.

    Raises:
        InputError: The gold cannot be read, or does not fit the model's attributes.

    >>> evaluate("sampled-phrases").to_json()["items"]
    100
    """
    model = model or Model(Store.open())
    return score_model(model, prepare(model, _as_gold(gold, model, columns)))


def score(
    predictions: TableLike,
    gold: Gold | TableLike,
    model: Model | None = None,
    *,
    columns: Columns = None,
) -> Evaluation:
    """Score any system's predictions on a gold set. An item that they lack selects nothing.

    Args:
        predictions: A path or a data frame, with the columns of a gold file or of `hattr predict`.
            In a data frame, a cell may hold a list of attributes.
        gold: A gold set, or anything that `load_gold` takes.
        model: The model that they will be compared with. Attributes chosen for it are the ones
            scored.
        columns: Which headings of the predictions hold what, such as {"selected": "guess"}.

    Raises:
        InputError: A table cannot be read, or the two share no item.

    >>> gold = pd.DataFrame({"phrase": ["hot tea", "red car"], "attributes": ["taste", "color"]})
    >>> score(gold.assign(attributes="color"), gold).micro.f1
    0.5
    """
    model = model or Model(Store.open())
    answers = read_predictions(
        open_file(predictions, columns, "predictions"), model.store.attributes
    )
    return score_predictions(answers, prepare(model, _as_gold(gold, model), predictions=answers))


def compare(first: Evaluation, second: Evaluation | Model | None = None) -> pd.DataFrame:
    """Run the paired test of two systems on the same gold.

    Args:
        first: What `score` or `evaluate` returned.
        second: Another such result, or a model to run on the same items; by default hattr's.

    Returns:
        One row per measure, with the columns measure, first, second, difference, low and high
        (the difference's 95% interval) and p (two-sided, by approximate randomisation).

    Raises:
        InputError: The two were scored on different items or labels.

    >>> ours = evaluate("sampled-phrases")
    >>> compare(ours, ours)["p"].tolist()
    [1.0, 1.0, 1.0]
    """
    if not isinstance(second, Evaluation):
        second = score_model(second or Model(Store.open()), first.test_set)
    return breakdown.comparison(first, second)


def _as_gold(gold: Gold | TableLike, model: Model, columns: Columns = None) -> Gold:
    if isinstance(gold, Gold):
        return gold
    return load_gold(gold, ",".join(model.attributes), columns=columns)
