"""Results as text for a terminal."""

import textwrap
from collections.abc import Iterable

import pandas as pd

from hattr_core.evaluation import breakdown, published
from hattr_core.evaluation.experiments import Experiment
from hattr_core.evaluation.shipped import shipped_entry
from hattr_core.evaluation.trial import MEASURES, Result
from hattr_core.model.settings import COMPOSITIONS, METHODS, MODELS, Settings
from hattr_core.tables.gold import Gold

HITS_TITLE = "Table 1: hits per pattern"


def result_text(result: Result) -> str:
    figures, micro = result.to_json(), result.micro
    lines = [
        f"{figures['gold']}: {figures['items']:,} items, {figures['items_with_attribute']:,} with "
        f"an attribute, {figures['empty_vectors']:,} with an empty vector",
        describe(result.settings, phrases=result.trial.gold.kind == "phrases")
        + f", {len(result.trial.attributes)} attributes",
        "",
        *(
            f"{name:<10}{share(figures[key]):>6}  95% interval {span(result.intervals[key])}"
            for key, name in MEASURES.items()
        ),
        *(
            f"{name:<10}{share(figures[key]):>6}"
            for key, name in [("macro_f1", "Macro F1"), ("top1", "Top-1"), ("top5", "Top-5")]
        ),
        f"{micro.hits:,} hits, {micro.false_positives:,} false positives, {micro.misses:,} misses",
        "",
        table_text(breakdown.per_attribute(result)),
    ]
    return "\n".join(lines)


def experiment_text(experiment: Experiment) -> str:
    trial = experiment.trial
    return "\n".join(
        [
            f"{experiment.title}, {experiment.main.settings.model} model",
            f"Gold: {trial.gold.name}; n = {len(trial.items):,}",
            table_text(short_table(experiment)),
            *wrapped([*credit(trial.gold), *experiment.notes]),
        ]
    )


def hits_text(hits: pd.DataFrame) -> str:
    note = [published.HITS_NOTE] if "paper_hits" in hits else []
    return "\n".join([HITS_TITLE, table_text(hits.drop(columns="example")), *wrapped(note)])


def short_table(experiment: Experiment) -> pd.DataFrame:
    """The columns that fit a terminal or a printed page."""
    lines = []
    for cell in experiment.cells.values():
        figures = cell.figures
        threshold = f" ≥ {cell.settings.threshold:g}" * (cell.settings.method == "tsel")
        line = {
            experiment.row_name: cell.row + " (thin)" * (cell.row in experiment.thin),
            "method": cell.method + threshold + " †" * cell.tuned,
            "P": figures["precision"],
            "R": figures["recall"],
            "F1": figures["f1"],
            "F1 95%": span(figures["intervals"]["f1"]),
            "macro": figures["macro_f1"],
            "top-1": figures["top1"],
            "top-5": figures["top5"],
        }
        lines.append(line | ({"paper P/R/F1": paper_text(cell.paper)} if cell.paper else {}))
    return pd.DataFrame(lines)


def table_text(table: pd.DataFrame) -> str:
    if table.empty:
        return "(no rows)"
    shown = table.astype(object).where(table.notna(), "")
    return shown.map(lambda v: share(v) if isinstance(v, float) else v).to_string(index=False)


def describe(settings: Settings, phrases: bool) -> str:
    """
    >>> describe(Settings(model="paper", select="tsel", filter="A3"), phrases=True)
    'Paper model, ⊙, TSel ≥ 10, filter A3'
    """
    query = settings.to_query()
    parts = [
        f"{MODELS[settings.model]} model",
        *[COMPOSITIONS[settings.compose]] * phrases,
        METHODS[settings.method] + f" ≥ {settings.threshold:g}" * (settings.method == "tsel"),
        *(f"{k} {query[k]}" for k in ("patterns", "weights", "filter", "subcorpus") if k in query),
    ]
    return ", ".join(parts)


def credit(gold: Gold) -> list[str]:
    """Who labelled a shipped set, and what to bear in mind."""
    entry = shipped_entry(gold)
    return [f"Labels: {entry.labeller}. {entry.caveat}"] if entry else []


def share(value: float | None) -> str:
    """
    >>> share(0.1024), share(1.0), share(-0.05), share(None)
    ('.102', '1.000', '-.050', '–')
    """
    return "–" if value is None else f"{value:.3f}".replace("0.", ".", 1)


def span(interval: Iterable[float]) -> str:
    return "–".join(map(share, interval))


def paper_text(values: Iterable[float]) -> str:
    """Published figures, with no more digits than were published.

    >>> paper_text([0.6, 0.58]), paper_text([0.3, 0.004])
    ('.60/.58', '.300/.004')
    """
    texts = [share(value) for value in values]
    short = all(text.endswith("0") for text in texts)
    return "/".join(text[:-1] if short else text for text in texts)


def wrapped(notes: Iterable[str]) -> list[str]:
    return [textwrap.fill(note, 100) for note in notes]
