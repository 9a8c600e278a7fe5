"""Predictions for many phrases, as the rows that `hattr predict` prints."""

from collections.abc import Iterator, Sequence

from hattr_core.model.space import Item, Model

COLUMNS = ("adjective", "noun", "selected", "ranking", "confidence", "reading", "source")

Row = tuple[str, str, str, str, float | None, str, str]

_BATCH = 5000  # phrases at a time, which bounds memory with the wide attributes


def prediction_rows(model: Model, items: Sequence[Item]) -> Iterator[Row]:
    """Yield COLUMNS for each item. Only the smoothed model fills the last three, for phrases."""
    for start in range(0, len(items), _BATCH):
        batch = items[start : start + _BATCH]
        readings: list[tuple[float | None, str, str]] = [(None, "", "")] * len(batch)
        if model.settings.model == "paper":
            scores, selected = model.predict(batch)
        else:
            (scores, selected), found = model.predict_and_interpret(batch)
            for row, (item, each) in enumerate(zip(batch, found, strict=True)):
                if item.adjective and item.noun:
                    readings[row] = each.confidence, each.reading, each.source
        chosen, ranked = model.names(scores, selected), model.names(scores, scores > 0)
        for item, names, ranking, reading in zip(batch, chosen, ranked, readings, strict=True):
            yield *item, "|".join(names), "|".join(ranking), *reading
