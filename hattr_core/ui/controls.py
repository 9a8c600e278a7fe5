"""Widgets for the words and the model's settings, bound to the URL."""

from collections.abc import Callable, Collection
from dataclasses import fields, replace
from typing import Any

import streamlit as st

from hattr_core.attributes import TEN, wide
from hattr_core.model import Model, Settings
from hattr_core.model.lookup import common_words
from hattr_core.model.settings import COMPOSITIONS, MAX_WEIGHT, METHODS, MODELS
from hattr_core.patterns import FILTERS, PATTERNS, Side
from hattr_core.store import Store
from hattr_core.ui import state
from hattr_core.ui.text import escape

_OFFERED = 300  # words in a picker; any other can be typed
_COMPOSITIONS = COMPOSITIONS | {
    "multiply": "⊙ product",
    "add": "⊕ sum",
    "adjective": "Adjective alone (BL-Adj)",
    "noun": "Noun alone (BL-N)",
    "pattern": "Both in one pattern (BL-P)",
}
_SIDES: tuple[Side, Side] = ("adjective", "noun")


def current_model(store: Store) -> Model:
    """The model that the URL describes."""
    return Model(store, Settings.from_query(st.query_params))


def apply(settings: Settings) -> None:
    """Put settings in the URL."""
    state.update(**{field.name: None for field in fields(Settings)} | settings.to_query())


def word_picker(
    store: Store,
    side: Side,
    value: str,
    first: Collection[str] = (),
    write: Callable[[str], object] | None = None,
) -> None:
    """Pick or type a word. It goes to the parameter named for its side, or to `write`."""
    words = [value, *list(first)[:_OFFERED], *common_words(store, side, _OFFERED)]
    st.selectbox(
        side.capitalize(),
        list(dict.fromkeys(words)),
        accept_new_options=True,
        filter_mode="prefix",
        width=170,
        **state.bind(side, value, write),
    )


def settings_bar(model: Model, hide: Collection[str] = ()) -> None:
    """The model and the attributes, with the rest folded away. `hide` names fields to leave out.

    Call it inside `st.container(horizontal=True, vertical_alignment="bottom")`.
    """
    settings = model.settings
    if "model" not in hide:
        st.segmented_control(
            "Model",
            list(MODELS),
            format_func=MODELS.__getitem__,
            required=True,
            size="large",
            help="**Paper** uses raw pattern counts, as Hartung & Frank (2010) did. **Smoothed** "
            "adds more patterns and estimates from similar words, so rare words get answers too.",
            **state.bind("model", settings.model, lambda name: apply(settings.under(name))),
        )
    if "attributes" not in hide:
        _inventory(model)
    if "select" not in hide:
        st.segmented_control(
            "Selection",
            settings.methods,
            format_func=METHODS.__getitem__,
            required=True,
            size="large",
            help="**MPC**: the largest component. **TSel**: those that reach a threshold. "
            "**ESel**: those whose removal raises the entropy. **MSel**: those above the median. "
            "**Auto**: the smoothed model's rule, which may select none or several.",
            **_bound(settings, "select", settings.method),
        )
    folded = st.popover("Settings", key="settings", on_change="rerun")
    if folded.open:
        with folded, st.container(width=360, gap="small"):
            _more_settings(model, hide)
    # Whatever is folded away must not change the result unseen.
    changed = [
        f"{name} {value}"
        for name, value in settings.to_query().items()
        if name not in ("model", "attributes", "select", *hide)
    ]
    if changed:
        st.caption(escape("; ".join(changed)), width="content")
    if "attributes" not in hide and _inventory_name(model) == "Own":
        st.multiselect(
            "Your attributes",
            model.store.attributes,
            select_all=False,
            width=1200,
            **_bound(settings, "attributes", list(model.attributes), lambda n: ",".join(n) or None),
        )


def _inventory_name(model: Model) -> str:
    typed = model.settings.attributes
    if typed is None:
        return "Ten" if model.attributes == TEN else "All"
    return {"ten": "Ten", "wide": "Wide"}.get(typed, "Own")


def _inventory(model: Model) -> None:
    has = set(model.store.attributes)
    choices: dict[str, str | None] = {"Ten" if set(TEN) <= has else "All": None}
    if set(wide()) <= has:
        choices["Wide"] = "wide"
    choices["Own"] = ",".join(
        model.attributes[:12] if "Wide" in choices else model.store.attributes
    )
    st.segmented_control(
        "Attributes",
        list(choices),
        required=True,
        size="large",
        help="**Ten** are the paper's. **Wide** has WordNet's 293, such as age and emotionality. "
        "**Own** lets you choose.",
        **_bound(
            model.settings, "attributes_set", _inventory_name(model), choices.get, "attributes"
        ),
    )


def _more_settings(model: Model, hide: Collection[str]) -> None:
    settings = model.settings
    left, right = st.columns([3, 2], gap="small")
    if "compose" not in hide:
        left.selectbox(
            "Composition",
            list(_COMPOSITIONS),
            format_func=_COMPOSITIONS.__getitem__,
            **_bound(settings, "compose", settings.compose),
        )
    right.number_input(
        "TSel's threshold",
        min_value=0.0,
        step=1.0,
        format="%g",
        **_bound(settings, "threshold", float(settings.threshold)),
    )
    if "subcorpus" not in hide:
        left.selectbox(
            "Subcorpus",
            ["", *model.store.subcorpora],
            format_func=lambda name: name or "Whole corpus",
            **_bound(
                settings, "subcorpus", model.counts.subcorpus or "", lambda name: name or None
            ),
        )
    right.selectbox(
        "Target filter",
        ["", *FILTERS],
        format_func=lambda label: label or "None",
        help="Keep only the adjectives that this pattern has found. P1 is “the soup is hot”.",
        **_bound(settings, "filter", settings.filter or "", lambda label: label or None),
    )
    if "patterns" not in hide:
        for side in _SIDES:
            _patterns(settings, side)
        with st.expander("Pattern weights"):
            _weights(settings)
    plain = Settings(settings.model, settings.attributes, select=settings.select)
    st.button("Reset", on_click=apply, args=[plain], disabled=plain == settings)


def _patterns(settings: Settings, side: Side) -> None:
    labels = [label for label in settings.labels if PATTERNS[label].side == side]
    others = [label for label in settings.patterns if label not in labels]
    chosen = [label for label in labels if label in settings.patterns]
    st.pills(
        f"Only these {side} patterns" if chosen else f"{side.capitalize()} patterns (all in use)",
        labels,
        selection_mode="multi",
        help="  \n".join(
            f"**{label}** {escape(PATTERNS[label].notation)}: *{PATTERNS[label].example}*"
            for label in labels
        ),
        **_bound(settings, f"{side}_patterns", chosen, lambda new: others + new, "patterns"),
    )


def _weights(settings: Settings) -> None:
    def with_weight(label: str) -> Callable[[float], dict[str, float]]:
        return lambda new: {
            k: w for k, w in (dict(settings.weights) | {label: new}).items() if w != 1
        }

    with st.container(horizontal=True, gap="small"):
        for label, weight in settings.weighted.items():
            st.number_input(
                label,
                min_value=0.0,
                max_value=MAX_WEIGHT,
                step=0.5,
                format="%g",
                width=68,
                **_bound(settings, f"weight_{label}", weight, with_weight(label), "weights"),
            )


def _bound(
    settings: Settings,
    name: str,
    value: Any,
    convert: Callable[[Any], Any] = lambda new: new,
    field: str | None = None,
) -> dict[str, Any]:
    """Bind a widget to one field of the settings."""

    def write(new: Any) -> None:
        # Start from the URL as it is now: two widgets may have changed in one run.
        apply(replace(Settings.from_query(st.query_params), **{field or name: convert(new)}))

    return state.bind(name, value, write)
