"""Print every score in docs/evaluation.md, as Markdown, for the paper's model on the shipped store.

    python -m scripts.evaluation_figures [GOLD...] [--write]

Each GOLD is a further gold file to score. With --write the tables replace those in the document;
the findings around them must then be read against the new figures.
"""

import argparse
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from hattr_core.attributes import TEN
from hattr_core.evaluation import breakdown, evaluate
from hattr_core.evaluation.experiments import Cell, Experiment, pattern_hits, run_experiment
from hattr_core.evaluation.report import paper_text, share, span
from hattr_core.evaluation.results import score_attributes
from hattr_core.evaluation.scoring import MEASURES
from hattr_core.evaluation.shipped import SHIPPED
from hattr_core.model import Model, Settings
from hattr_core.store import Store
from hattr_core.tables.gold import read_gold

DOCUMENT = Path(__file__).parents[1] / "docs" / "evaluation.md"
METHODS = ["MPC", "ESel", "MSel"]
# The paper's claims: gold, measure, then the cell that should be ahead and the one behind it.
CLAIMS = [
    ("wordnet-adjectives", "precision", ("All", "ESel + A3"), ("All", "ESel")),
    ("wordnet-adjectives", "precision", ("All", "TSel + A1"), ("A3", "Almuhareb")),
    ("wordnet-adjectives", "recall", ("A2", "ESel"), ("A2", "Almuhareb")),
    ("wordnet-adjectives", "f1", ("All", "ESel"), ("All", "MPC")),
    ("sampled-nouns", "f1", ("All", "MSel"), ("All", "MPC")),
    ("sampled-nouns", "recall", ("All", "MPC"), ("All", "ESel")),
    *(
        (gold, measure, ahead, behind)
        for measure, ahead, behind in [
            ("f1", ("⊙", "MPC"), ("⊕", "MPC")),
            ("f1", ("⊙", "MPC"), ("BL-N", "MPC")),
            ("f1", ("⊙", "MPC"), ("BL-Adj", "MPC")),
            ("precision", ("⊙", "MPC"), ("BL-Adj", "MPC")),
            ("precision", ("⊙", "ESel"), ("⊙", "MPC")),
        ]
        for gold in ["sampled-phrases", "semcor-phrases"]
    ),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", nargs="*", type=Path)
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    model = Model(Store.open(), Settings(model="paper"))
    done = {key: run_experiment(model, entry.gold()) for key, entry in SHIPPED.items()}
    columns = ["Almuhareb", "TSel", "TSel + A1", "TSel + A3", "ESel", "ESel + A1", "ESel + A3"]
    tables = {
        "sets": sets(done),
        "hits": hits(model),
        **{key: grid(each, METHODS) for key, each in done.items()},
        "wordnet-adjectives": grid(done["wordnet-adjectives"], [*columns, "MPC", "MSel"]),
        "semcor-attributes": by_attribute(model),
        "claims": claims(model.store, done),
    }
    if options.gold:
        tables["files"] = files(model.store, options.gold)
    print("\n\n".join(f"{name}\n\n{table}" for name, table in tables.items()))
    if options.write:
        text = DOCUMENT.read_text(encoding="utf-8")
        for name, table in tables.items():
            text = re.sub(rf"(<!-- {name} -->\n\n)(\|.*\n)+", rf"\g<1>{table}\n", text)
        DOCUMENT.write_text(text, encoding="utf-8")


def sets(done: dict[str, Experiment]) -> str:
    """Tabulate the size of each shipped gold set."""
    truths = {key: each.test_set.truth for key, each in done.items()}
    rows = [
        (
            f"`{key}`",
            len(SHIPPED[key].gold().labels),
            truth.any(axis=1).sum(),
            truth.sum(),
            len(truth),
        )
        for key, truth in truths.items()
    ]
    return markdown(["Set", "Items", "With an attribute", "Labels", "Items scored"], rows)


def hits(model: Model) -> str:
    """Tabulate each pattern's hits beside the paper's."""
    table = pattern_hits(model)
    ours = f"Ours ({model.store.manifest.words / 1e6:,.0f} million words)"
    rows = [[ours, *table["hits"]], ["Paper (ukWaC)", *table["paper_hits"]]]
    return markdown(["", *table["pattern"]], rows)


def grid(experiment: Experiment, methods: list[str]) -> str:
    """Tabulate an experiment's precision, recall and F1, with the paper's in italics."""

    def text(cell: Cell | None) -> str:
        if cell is None:
            return ""
        ours = "/".join(share(cell.figures[measure]) for measure in MEASURES)
        if cell.settings.method == "tsel":
            ours += f" ({cell.method_label.removeprefix(cell.method).strip()})"
        return ours + (f"<br>*{paper_text(cell.paper)}*" if cell.paper else "")

    lines = {row: experiment.row_label(row) for row in experiment.rows}
    if len(methods) > len(lines):  # the longer side runs down the page
        rows = [[m, *(text(experiment.cells.get((r, m))) for r in lines)] for m in methods]
        return markdown(["", *lines.values()], rows)
    rows = [[lines[r], *(text(experiment.cells[r, m]) for m in methods)] for r in lines]
    return markdown(["", *methods], rows)


def by_attribute(model: Model) -> str:
    """Tabulate each attribute's F1 on the SemCor phrases."""
    result = evaluate("semcor-phrases", model)
    table = breakdown.per_attribute(result).query("gold > 0")
    rows = [["Labels", *table["gold"], ""], ["F1", *table["f1"], result.macro_f1]]
    return markdown(["", *table["attribute"], "macro"], rows)


def claims(store: Store, done: dict[str, Experiment]) -> str:
    """Tabulate a paired test of each of CLAIMS."""
    rows = []
    for key, measure, *cells in CLAIMS:
        each = done[key]
        results = (
            score_attributes(Model(store, each.cells[cell].settings), each.test_set)
            for cell in cells
        )
        test = breakdown.comparison(*results).set_index("measure").loc[measure]
        p = "< .001" if test["p"] < 0.001 else test["p"]
        interval = f"{share(test['low'])} to {share(test['high'])}"
        names = [", ".join(cell) for cell in cells]
        rows.append([f"`{key}`", MEASURES[measure], *names, test["difference"], interval, p])
    return markdown(["Set", "Measure", "First", "Second", "Difference", "95% interval", "p"], rows)


def files(store: Store, paths: list[Path]) -> str:
    """Tabulate the scores on further gold files, under a few settings each."""
    rows = []
    for path in paths:
        gold = read_gold(path)
        variants = [{"select": "mpc"}, {"select": "msel"}]
        if gold.kind == "phrases":
            variants = [{"compose": how} for how in ("multiply", "add", "adjective")]
        if not set(gold.first_rows) <= set(TEN):
            variants = [*variants, {"attributes": "wide"}, {"attributes": "wide", "compose": "add"}]
        for variant in variants:
            settings = Settings.from_query({"model": "paper", "attributes": "ten"} | variant)
            figures = evaluate(gold, Model(store, settings)).to_json()
            options = " ".join(f"--{name} {value}" for name, value in variant.items())
            scores = [figures[name] for name in ("items", *MEASURES)]
            rest = [span(figures["intervals"]["f1"]), figures["top1"], figures["top5"]]
            rows.append([path.name, f"`{options}`", *scores, *rest])
    return markdown(["File", "Options", "n", "P", "R", "F1", "F1, 95%", "Top-1", "Top-5"], rows)


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Write a Markdown table, with floats as scores and integers as counts."""

    def text(value: object) -> str:
        if value is None or isinstance(value, float):
            return share(value)
        return value if isinstance(value, str) else f"{value:,}"

    lines = [header, ["---"] * len(header), *(list(map(text, row)) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


if __name__ == "__main__":
    main()
