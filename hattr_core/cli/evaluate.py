"""`hattr evaluate`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hattr_core.cli.options import AsJson, with_model
from hattr_core.errors import InputError

if TYPE_CHECKING:
    from hattr_core.model import Model
    from hattr_core.tables.gold import Gold


@with_model
def evaluate(
    context: typer.Context,
    model: "Model",
    gold: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="A gold file, or a shipped set: wordnet-adjectives, sampled-nouns, "
            "sampled-phrases, semcor-phrases.",
        ),
    ] = None,
    table: Annotated[
        bool,
        typer.Option(
            "--table", help="Score the gold under every pattern or composition, and every method."
        ),
    ] = False,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="SETTINGS",
            help="Test against the same settings with these changes, such as compose=adjective "
            "or 'model=paper select=esel'.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score one gold file. Without --gold, print the paper's tables under the paper's model."""
    from hattr_core.evaluation.shipped import SHIPPED, STANDARD
    from hattr_core.model import Model

    given = {name for name, value in context.params.items() if value is not None}
    if gold is not None and not table:
        _score(model, _open_gold(gold, model), against, as_json)
        return
    if varied := sorted(given & {"select", "compose", "against"}):
        raise InputError(
            f"--{varied[0]} is for one score, and a table has every method and composition. "
            "Give it with --gold and without --table."
        )
    if gold is not None:
        golds = [_open_gold(gold, model)]
    else:
        if "model" not in given:
            model = Model(model.store, model.settings.under("paper"))
        keys = [*STANDARD.values(), "semcor-phrases"]
        golds = [SHIPPED[key].gold(model.attributes) for key in keys]
    _tables(model, golds, as_json, with_hits=gold is None, tune="threshold" not in given)


def _open_gold(name: str, model: "Model") -> "Gold":
    from hattr_core.evaluation.shipped import SHIPPED
    from hattr_core.tables.gold import read_gold

    if name in SHIPPED and not Path(name).is_file():
        return SHIPPED[name].gold(model.attributes)
    return read_gold(name, model.store.attributes)


def _score(model: "Model", gold: "Gold", against: str | None, as_json: bool) -> None:
    from hattr_core.evaluation import breakdown, report, trial

    result = trial.evaluate(model, gold)
    tables = {"per_attribute": breakdown.per_attribute(result)}
    text = report.result_text(result)
    if against is not None:
        other = result.trial.run(_changed(model, against))
        tables["comparison"] = breakdown.comparison(result, other)
        second = report.describe(other.settings, gold.kind == "phrases")
        text += f"\n\nPaired test against: {second}\n{report.table_text(tables['comparison'])}"
    for note in report.wrapped([*report.credit(gold), *result.trial.notes]):
        print(note, file=sys.stderr)
    extra = {name: _records(table) for name, table in tables.items()}
    print(json.dumps(result.to_json() | extra) if as_json else text)


def _tables(
    model: "Model", golds: "list[Gold]", as_json: bool, with_hits: bool, tune: bool
) -> None:
    from hattr_core.evaluation import experiments, report

    # A store with attributes of its own may share none with a shipped set.
    unfit = [g for g in golds if with_hits and not set(g.first_rows) & set(model.attributes)]
    for gold in unfit:
        print(f"{gold.name} is skipped: it names none of these attributes.", file=sys.stderr)
    done = [experiments.run_experiment(model, g, tune=tune) for g in golds if g not in unfit]
    hits = experiments.pattern_hits(model)
    if not as_json:
        texts = [*[report.hits_text(hits)] * with_hits, *map(report.experiment_text, done)]
        print("\n\n".join(texts))
        return
    tables = [
        {
            "title": each.title,
            "gold": each.trial.gold.name,
            "notes": [*report.credit(each.trial.gold), *each.notes],
            "scores": _records(each.table()),
        }
        for each in done
    ]
    print(json.dumps({"model": model.settings.model, "hits": _records(hits), "tables": tables}))


def _changed(model: "Model", changes: str) -> "Model":
    from hattr_core.model import Model, Settings

    allowed = ("model", "compose", "select", "patterns", "weights", "threshold", "filter")
    pairs = [part.partition("=") for part in changes.replace("&", " ").split()]
    if not pairs or any(name not in allowed or not equals for name, equals, _ in pairs):
        raise InputError(
            f"--against {changes!r} cannot be read. Write NAME=VALUE, with spaces between "
            f"several, for any of: {', '.join(allowed)}."
        )
    query = {name: value for name, _, value in pairs}
    base = model.settings.under((query.get("model") or model.settings.model).lower())
    return Model(model.store, Settings.from_query(base.to_query() | query))


def _records(table: Any) -> list[dict[str, Any]]:
    """Through pandas' own JSON, which writes a missing value as null."""
    return json.loads(table.to_json(orient="records"))
