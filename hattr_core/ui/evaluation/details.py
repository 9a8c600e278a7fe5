"""The bottom of the page: what lies behind the chosen score."""

import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import pandas as pd
import streamlit as st

from hattr_core.charts import scores
from hattr_core.evaluation import breakdown, report
from hattr_core.evaluation.experiments import Cell, Experiment
from hattr_core.evaluation.significance import SHUFFLES
from hattr_core.evaluation.trial import MEASURES, Result
from hattr_core.model import Model
from hattr_core.model.settings import MODELS
from hattr_core.ui import state
from hattr_core.ui.evaluation import overview, results, tables
from hattr_core.ui.text import escape

_OUTCOMES = dict(
    zip(breakdown.OUTCOMES, ["Hits", "False positives", "Misses", "Rightly none"], strict=True)
)
_MOST_CONFUSED = 11


@dataclass(frozen=True)
class Chosen:
    model: Model
    experiment: Experiment
    cell: Cell
    tune: bool

    @property
    def result(self) -> Result:
        return results.result(self.model.store, self.cell.settings, self.experiment.trial)

    @property
    def setting(self) -> str:
        described = report.describe(
            self.cell.settings, self.experiment.trial.gold.kind == "phrases"
        )
        return described + " (threshold picked on this gold)" * self.cell.tuned

    @property
    def caption(self) -> str:
        trial = self.experiment.trial
        return f"{trial.gold.name}, n = {len(trial.items):,}; {self.setting}."

    def export(self, table: pd.DataFrame, name: str, subject: str, **more: Any) -> None:
        """The files' names tell the gold, and so whether a model labelled it."""
        gold = re.findall(r"[^\W_]+", PurePath(self.experiment.trial.gold.name).stem.lower())
        tables.downloads(table, "-".join([*gold, name]), subject, self.model, **more)


def show(chosen: Chosen) -> None:
    views = {
        "items": ("Items", _items),
        "attributes": ("By attribute", _attributes),
        "confusion": ("Confusion", _confusion),
        "threshold": ("Threshold", _threshold),
        "compare": ("Compare", _compare),
        "table": ("All scores", _all_scores),
    }
    if chosen.experiment.trial.gold.kind != "phrases":
        del views["confusion"]
    view = state.choice("view", views)
    by_label = {label: name for name, (label, _) in views.items()}
    bound = state.bind("view", views[view][0], lambda label: state.update(view=by_label[label]))
    with st.tabs(list(by_label), **bound)[list(views).index(view)]:
        views[view][1](chosen)


def _items(chosen: Chosen) -> None:
    table = breakdown.outcomes(chosen.result)
    attributes = ["", *sorted(set(table["attribute"].unique()) - {""})]
    attribute, outcome = state.choice("attribute", attributes), state.choice("outcome", _OUTCOMES)
    if attribute:
        table = table[table["attribute"] == attribute]
    counts = table["outcome"].value_counts()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.pills(
            "Outcome",
            list(_OUTCOMES),
            format_func=lambda name: f"{_OUTCOMES[name]} ({counts.get(name, 0):,})",
            required=True,
            label_visibility="collapsed",
            **state.bind("outcome", outcome),
        )
        st.selectbox(
            "Attribute",
            attributes,
            format_func=lambda name: name or "All attributes",
            label_visibility="collapsed",
            width=190,
            **state.bind("attribute", attribute),
        )
        st.space("stretch")
        table = table[table["outcome"] == outcome]
        chosen.export(table, "items", f"{_OUTCOMES[outcome]}. {chosen.caption}")
    tables.show_items(
        table.drop(columns="outcome"),
        {"Explore": chosen.cell.settings},
        value=st.column_config.NumberColumn("Component", format="localized"),
    )


def _attributes(chosen: Chosen) -> None:
    table = breakdown.per_attribute(chosen.result)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            f"Macro F1 is {report.share(chosen.result.macro_f1)}: the mean over the attributes "
            "that the gold names."
        )
        chosen.export(table, "attributes", f"Scores by attribute. {chosen.caption}")
    bar = st.column_config.ProgressColumn("F1", format="%.3f", min_value=0, max_value=1)
    tables.show(table, f1=bar)


def _confusion(chosen: Chosen) -> None:
    whole = breakdown.confusion_matrix(chosen.result)
    shown = breakdown.confusion_matrix(chosen.result, _MOST_CONFUSED)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            "Hits lie on the diagonal. Each miss is shared among what was wrongly selected for "
            "its phrase; a false positive with no miss beside it stands under (none)."
            + " (other) pools the rest, right or wrong."
            * (len(shown) < len(whole))
        )
        chosen.export(
            whole.round(2).reset_index(),
            "confusion",
            f"Gold attributes (rows) by selected ones. {chosen.caption}",
            printed=lambda: shown.map(lambda count: f"{round(count, 1):g}").reset_index(),
            figure=lambda: scores.confusion(shown),
        )
    st.altair_chart(scores.confusion(shown), width="stretch")


def _threshold(chosen: Chosen) -> None:
    curve, settings = breakdown.thresholds(chosen.result), chosen.cell.settings
    in_use = settings.threshold if settings.method == "tsel" else None
    with st.container(horizontal=True, vertical_alignment="center"):
        st.toggle(
            "Pick TSel's thresholds on this gold",
            help="Off, every TSel score uses the threshold under Settings.",
            **state.bind("tune", chosen.tune, lambda on: state.update(tune="on" if on else "off")),
        )
        st.caption("What TSel would score on the chosen vectors at each threshold.")
        figure = None if curve.empty else lambda: scores.threshold_curve(curve, in_use)
        chosen.export(curve, "thresholds", f"TSel by threshold. {chosen.caption}", figure=figure)
    if curve.empty:
        st.caption("Every vector is empty, so no threshold selects anything.")
    else:
        st.altair_chart(scores.threshold_curve(curve, in_use), width="stretch")


def _compare(chosen: Chosen) -> None:
    store, settings, gold = chosen.model.store, chosen.model.settings, chosen.experiment.trial.gold
    name = state.choice("against_model", MODELS, settings.model)
    experiment = results.experiment(store, settings.under(name), gold, chosen.tune)
    cell = overview.chosen_cell(experiment, "against_", _rival(chosen, experiment))
    other = Chosen(chosen.model, experiment, cell, chosen.tune)
    test = breakdown.comparison(chosen.result, other.result)
    f1 = test.iloc[-1]
    test["measure"] = test["measure"].map(MEASURES)
    caption = f"First: {chosen.caption} Second: {other.setting}."
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            "Compare with",
            list(MODELS),
            format_func=MODELS.__getitem__,
            required=True,
            size="large",
            **state.bind("against_model", name),
        )
        overview.cell_picker(experiment, cell, "against_")
        st.space("stretch")
        chosen.export(test, "comparison", f"Paired test. {caption}")
    better = "first" if f1["difference"] > 0 else "second"
    verdict = f"The {better} has the higher F1" if f1["p"] < 0.05 else "No clear difference in F1"
    p = "< .001" if f1["p"] < 0.001 else f"= {report.share(f1['p'])}"
    sides = escape(f"First: {chosen.setting}. Second: {other.setting}.")
    st.markdown(f"**{verdict}** (p {p}).  \n{sides}")
    tables.show(test, p=st.column_config.NumberColumn("p", format="%.4f"))
    st.caption(
        escape(
            "Low and high bound the difference (95%, paired bootstrap); p is two-sided, "
            f"from {SHUFFLES:,} random swaps, and not corrected for trying many pairs."
        )
    )
    differing = breakdown.disagreements(chosen.result, other.result)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Items answered differently: {len(differing):,}**", width="stretch")
        chosen.export(differing, "differences", f"Items answered differently. {caption}")
    links = {"Explore first": chosen.cell.settings, "Explore second": cell.settings}
    tables.show_items(differing, links)


def _rival(chosen: Chosen, experiment: Experiment) -> Cell:
    """The comparison that people ask for first: the other model, or the strongest baseline."""
    cell = chosen.cell
    if experiment is not chosen.experiment:
        return experiment.cells.get((cell.row, cell.method), experiment.main)
    others = [c for c in experiment.cells.values() if c.method == cell.method and c is not cell]
    baseline = experiment.cells.get(("BL-Adj", cell.method))
    if baseline in others:
        return baseline or cell
    return max(others, key=lambda other: other.figures["f1"], default=cell)


def _all_scores(chosen: Chosen) -> None:
    experiment, model = chosen.experiment, chosen.model.settings.model
    gold, short = experiment.trial.gold, report.short_table(experiment)
    about = f"{experiment.title}, {model} model. {gold.name}, n = {len(experiment.trial.items):,}."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(escape(f"{about} Export has all the intervals, and the heat map."))
        measure = state.choice("measure", scores.SHOWN)
        whole = experiment.table().assign(model=model, gold=gold.name)
        chosen.export(
            whole,
            "scores",
            " ".join([about, *experiment.notes]),
            printed=lambda: short,
            figure=lambda: scores.heat_map(experiment, measure, chosen.cell),
        )
    tables.show(short)
