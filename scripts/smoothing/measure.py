"""Measure the shipped smoothed model, and print the tables of docs/smoothing.md.

    python -m scripts.smoothing.measure CORPUS [--heiplas FILE] [--readings FILE]

CORPUS is as for `train`. --readings is a table of phrases that people labelled literal or
figurative.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from hattr_core import Model, Settings, Store, Use, predict
from hattr_core.evaluation import evaluate
from hattr_core.extraction.finding import find_uses
from hattr_core.lexicon import singular
from scripts.smoothing import examples, labels

MODIFIERS = ["participle", "noun", "hyphenated", "slang", "technical", "name", "personification"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--heiplas", type=Path)
    parser.add_argument("--readings", type=Path)
    options = parser.parse_args()
    report(examples.gather(options.corpus), options.heiplas, options.readings)


def report(uses: pd.DataFrame, heiplas: Path | None, readings: Path | None) -> None:
    """Print the figures for the held-out uses of `examples.gather`, and for people's labels."""
    scored = score(uses[(uses["held_out"] != "") & (uses["reading"] != "")])
    fitted = uses[uses["held_out"] == ""]
    scored["is_new"] = ~_phrases(scored).isin(_phrases(fitted))
    print(
        "| Held out | n | Attribute | Reading | Both | Figurative, F1 |\n|---|--:|--:|--:|--:|--:|"
    )
    for name, rows in _groups(scored):
        given, true = (rows[column] != "literal" for column in ("given", "reading"))
        f1 = 2 * (given & true).sum() / (given.sum() + true.sum())
        shares = rows["right"], rows["read"], rows["right"] & rows["read"]
        print(_row(name, len(rows), *(each.mean() for each in shares), f1))
    print("", *_second_labels(scored), sep="\n")
    print("\n| Confidence | n | Mean confidence | Right |\n|---|--:|--:|--:|")
    for limits, rows in scored.groupby(pd.cut(scored["confidence"], [0, 0.5, 0.7, 0.9, 1])):
        name = f"{limits.left:.0%} to {limits.right:.0%}"
        print(_row(name, len(rows), rows["confidence"].mean(), rows["right"].mean()))
    if readings:
        gold = pd.read_csv(readings)
        is_literal = predict(gold[["adjective", "noun"]])["reading"] == "literal"
        print(f"\nPeople's readings: {(is_literal == (gold['reading'] == 'literal')).mean():.3f}")
    if heiplas:
        found = evaluate(heiplas, Model(Store.open(), Settings(attributes="wide")))
        print(f"HeiPLAS: top-1 {found.top(1):.3f}, top-5 {found.top(5):.3f}")


def score(uses: pd.DataFrame) -> pd.DataFrame:
    """Answer labelled uses, a sentence without its noun, and mark the right answers."""
    items = [
        Use(form, right.strip()) if kind == "phrase" else Use(form, "", f"{left}[{form}]{right}")
        for kind, left, form, right in uses[["kind", "left", "form", "right"]].to_numpy()
    ]
    found = predict(items, attributes="everyday").set_index(uses.index)
    first = found["selected"].str.partition("|")[0]
    return uses.assign(
        first=first,
        right_text=uses["right"],
        given=found["reading"],
        confidence=found["confidence"],
        right=[
            name in cell.split("|") for name, cell in zip(first, uses["attributes"], strict=True)
        ],
        read=found["reading"] == uses["reading"],
    )


def _second_labels(scored: pd.DataFrame) -> Iterator[str]:
    """Lay out the table of the uses for which a second labeller listed every acceptable answer."""
    rows = scored.merge(labels.read("acceptable"), on=["hash", "start"])
    lists = [cell.replace("none", "").split("|") for cell in rows["acceptable"]]
    rows["accepted"] = [name in names for name, names in zip(rows["first"], lists, strict=True)]
    cells = zip(lists, rows["attributes"], strict=True)
    rows["agreed"] = [names[0] in cell.split("|") for names, cell in cells]
    rows["found"] = [
        any(use.span[0] == len(left) for use in find_uses(left + form + right))
        for left, form, right in rows[["left", "form", "right_text"]].to_numpy()
    ]
    yield "| Real sentences | n | First label | Acceptable | The labellers agree |"
    yield "|---|--:|--:|--:|--:|"
    marked = rows[rows["construction"] != "attributive"]
    yield _row(
        "Predicative and other", len(marked), *marked[["right", "accepted", "agreed"]].mean()
    )
    raw = rows[rows["adjective"].isin(labels.ambiguous_adjectives())]
    shares = ((raw[column] & raw["found"]).mean() for column in ("right", "accepted"))
    yield _row("Ambiguous adjectives, from raw text", len(raw), *shares, raw["agreed"].mean())


def _groups(scored: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    items = scored[scored["held_out"] == "item"]
    phrases, real, pairs = (items[items["kind"] == kind] for kind in ("phrase", "real", "pair"))
    yield "Bare phrases, drawn by frequency", phrases[phrases["origin"] == "broad"]
    yield "Other modifiers, slang and names", phrases[phrases["origin"].isin(MODIFIERS)]
    for construction, rows in real[real["origin"] == "random"].groupby("construction"):
        yield f"Real sentences, {construction}", rows
    yield "Real sentences that an earlier model was unsure of", real[real["origin"] == "uncertain"]
    yield "Composed pairs", pairs
    yield "Composed pairs whose two words are in no fitted use", pairs[pairs["is_new"]]
    yield "Rare adjectives that are in no fitted use", scored[scored["held_out"] == "adjective"]


def _phrases(uses: pd.DataFrame) -> pd.Series:
    return uses["adjective"] + " " + uses["noun"].str.lower().map(singular)


def _row(name: str, count: int, *shares: float) -> str:
    return f"| {name} | {count:,} | {' | '.join(f'{share:.3f}'.lstrip('0') for share in shares)} |"


if __name__ == "__main__":
    main()
