"""The model's vectors and predictions as data frames, with room for a user's own functions."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hattr_core import model
from hattr_core.errors import InputError
from hattr_core.model.predictions import COLUMNS, prediction_rows
from hattr_core.model.selection import Vectors
from hattr_core.model.typed import with_nouns
from hattr_core.patterns import SIDES, Side
from hattr_core.store import Store
from hattr_core.tables import Columns, UserFile, open_file
from hattr_core.tables.phrases import read_phrases
from hattr_core.uses import Use

Compose = Callable[[Vectors, Vectors], ArrayLike]  # from two words' vectors to their phrase's
Select = Callable[[Vectors], ArrayLike]  # from a vector to a truth value for each component


def predict(
    phrases: str | Iterable[str | tuple[str, str] | Use] | pd.DataFrame,
    store: Store | Path | str | None = None,
    *,
    compose: str | Compose | None = None,
    select: str | Select | None = None,
    columns: Columns = None,
    **settings: Any,
) -> pd.DataFrame:
    """Select attributes for many phrases, as `hattr predict` does.

    Args:
        phrases: One text that lists phrases; texts such as "hot soup"; pairs of words or
            `Use`s; or a data frame with the columns adjective and noun, or phrase. The index is
            kept. A `Use` or a column named sentence has each answered in its sentence.
        store: A Store or its folder. By default, the shipped one.
        compose: A composition's name, or your function from the adjective's and the noun's vector
            to the phrase's. Vectors are arrays in the order of the columns of `vectors`.
        select: A method's name, or your function from a phrase's vector to a truth value for each
            component. With your own composition, the default is "mpc".
        columns: Which columns of a data frame hold what, such as {"phrase": "text"}.
        **settings: Any other fields of `Settings`.

    Returns:
        A row for each phrase: adjective, noun, selected, ranking, confidence, reading and source.
        The last three are empty under the paper's model, and with a function of your own.

    Raises:
        InputError: A phrase cannot be read, a setting is wrong, or a function's result is.
        StoreError: The store is missing or damaged.

    Example:
        >>> predict(["red apples"], model="paper", compose=np.minimum)["selected"].tolist()
        ['color']
    """
    if isinstance(phrases, pd.Series):
        phrases = phrases.to_frame("phrase")
    items = _items(phrases, columns)
    if not callable(compose) and not callable(select):
        built_in = _model(store, compose=compose, select=select, **settings)
        table = pd.DataFrame(prediction_rows(built_in, items), columns=COLUMNS)
    else:
        table = _predict_with(items, compose, select, store, settings)
    if any(item.sentence for item in items):
        table["sentence"] = [item.sentence for item in items]
    if isinstance(phrases, pd.DataFrame):
        table.index = phrases.index
    return table.astype({"confidence": float})


def vectors(
    words: str | Iterable[str],
    side: Side = "adjective",
    store: Store | Path | str | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """Give some words' vectors, with a row for each word and a column for each attribute.

    Args:
        words: One word or several. Under the paper's model, an unknown one gets zeros.
        side: "adjective" or "noun".
        store: A Store or its folder. By default, the shipped one.
        **settings: Any fields of `Settings`.

    Raises:
        InputError: The side or a setting is wrong.
        StoreError: The store is missing or damaged.

    Example:
        >>> vectors(["enormous", "hotter"], model="paper").idxmax(axis=1).tolist()
        ['size', 'temperature']
    """
    if side not in SIDES:
        raise InputError(f"{side!r} is not a side. Choose adjective or noun.")
    space = _model(store, **settings)
    index = pd.Index([words] if isinstance(words, str) else list(words), name=side)
    columns = pd.Index(space.attributes, name="attribute")
    return pd.DataFrame(_word_vectors(space, side, index), index, columns)


def _model(store: Store | Path | str | None, **settings: Any) -> model.Model:
    opened = store if isinstance(store, Store) else Store.open(store)
    return model.Model(opened, model.Settings(**settings))


def _word_vectors(space: model.Model, side: Side, words: Iterable[str]) -> Vectors:
    return space.vectors(side, [space.look_up(side, word).word for word in words])


def _items(
    phrases: str | Iterable[str | tuple[str, str] | Use] | pd.DataFrame, columns: Columns
) -> list[Use]:
    """Read phrases by way of the reader of files, so that both accept the same."""
    if isinstance(phrases, pd.DataFrame):
        items = read_phrases(open_file(phrases, columns, "The phrases")) if len(phrases) else []
        if len(items) != len(phrases):
            raise InputError(
                "The data frame needs the columns adjective and noun, or phrase, or sentence, "
                "filled in every row. Rename its columns, or drop the empty rows."
            )
        return items
    lines = [phrases] if isinstance(phrases, str) else list(phrases)
    if all(
        isinstance(line, Use) or (not isinstance(line, str) and len(line) == 2) for line in lines
    ):
        return [Use(*words) for words in lines]
    text = "\n".join(line if isinstance(line, str) else " ".join(line) for line in lines)
    return read_phrases(UserFile("The phrases", text.encode("utf-8-sig")))


def _predict_with(
    items: list[Use],
    compose: str | Compose | None,
    select: str | Select | None,
    store: Store | Path | str | None,
    settings: dict[str, Any],
) -> pd.DataFrame:
    """Predict where the composition, the selection or both are a user's functions."""
    if select == "auto":
        raise InputError("Auto is fitted to the built-in compositions. Choose another selection.")
    named = compose if isinstance(compose, str) else "multiply"
    method = select if isinstance(select, str) else "mpc"
    space = _model(store, compose=named, select=method, **settings)
    table = pd.DataFrame([item.words for item in items], columns=SIDES)
    items = with_nouns(items)
    scores = space.predict(items).scores
    width = len(space.attributes)
    if callable(compose):
        words = pd.DataFrame([item.words for item in items], columns=SIDES)
        adjectives, nouns = (_word_vectors(space, side, words[side]) for side in SIDES)
        for row in (row for row, item in enumerate(items) if all(item.words)):
            scores[row] = _checked(compose(adjectives[row], nouns[row]), width, truth_values=False)
    selected = space.select(scores, named)
    if callable(select):
        for row, vector in enumerate(scores):
            selected[row] = _checked(select(vector.copy()), width, truth_values=True)
    order = scores - scores.min(initial=0)  # `names` takes no negative scores
    table["selected"] = ["|".join(names) for names in space.names(order, selected)]
    table["ranking"] = ["|".join(names) for names in space.names(order, scores != 0)]
    return table.assign(confidence=np.nan, reading="", source="")


def _checked(result: ArrayLike, width: int, truth_values: bool) -> Vectors:
    array = np.asarray(result)
    kinds, what = ("b", "truth values") if truth_values else ("biuf", "finite numbers")
    if array.shape != (width,) or array.dtype.kind not in kinds or not np.isfinite(array).all():
        raise InputError(
            f"Your function returned {result!r:.80}. It must return {width} {what}, one for each "
            "attribute, even for vectors of zeros."
        )
    return array
