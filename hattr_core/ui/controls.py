"""Widgets for the model's settings, bound to the URL."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import streamlit as st

from hattr_core.attributes import inventory, presets
from hattr_core.charts import terms
from hattr_core.model import Model, Settings, reasons
from hattr_core.model.settings import FIELDS, MAX_WEIGHT, MODELS, default_model
from hattr_core.patterns import FILTERS, PATTERNS, SIDES, Side
from hattr_core.store import Store
from hattr_core.ui import state
from hattr_core.ui.text import escape

_ALL, _OWN = "all", "own"  # beside the presets: the store's attributes, and the user's choice


def current_model(store: Store, default: str = "") -> Model:
    """Return the model that the URL describes. `default` replaces the store's default model."""
    settings = Settings.from_query(st.query_params)
    if default and not settings.model:
        settings = settings.under(default)
    name = settings.model or default_model(store, settings.subcorpus)
    attributes = settings.attributes or opening_attributes(store, name)
    return Model(store, replace(settings, attributes=attributes))


def opening_attributes(store: Store, model: str) -> str | None:
    """Name the attributes that pages open on, or return None for the store's own default.

    The paper's ten leave half of what people try unanswered, but they belong with its model.
    """
    return "everyday" if store.is_shipped and model == "smoothed" else None


def usable(store: Store, settings: Settings) -> Settings:
    """Drop a choice of attributes that the paper's model has no counts for."""
    counted = set(inventory(settings.attributes or store.attributes)) <= set(store.attributes)
    return settings if counted or settings.model != "paper" else replace(settings, attributes=None)


@dataclass(frozen=True)
class _Binding:
    """The link between the widgets and the settings in the URL."""

    model: Model
    default: str

    def to(
        self,
        name: str,
        value: Any,
        convert: Callable[[Any], Any] = lambda new: new,
        field: str | None = None,
    ) -> dict[str, Any]:
        """Bind the widget `name` to the field of that name, or to `field`."""
        return state.bind(name, value, lambda new: self.change(field or name, convert(new)))

    def change(self, field: str, value: Any) -> None:
        # Start from the URL as it is now: two widgets may have changed in one run.
        settings = Settings.from_query(st.query_params)
        if field == "model":
            # Each model opens on its own attributes, unless the user has chosen others.
            opening = opening_attributes(self.model.store, self.model.settings.model)
            if settings.attributes == opening:
                settings = replace(settings, attributes=None)
            self.write(settings.under(value))
        elif field == "subcorpus":
            self.write(replace(settings, model="", subcorpus=value))
        else:
            self.write(replace(settings, **{field: value}))

    def write(self, settings: Settings) -> None:
        """Put settings in the URL, less the defaults and whatever their model cannot use."""
        store = self.model.store
        default = self.default or default_model(store, settings.subcorpus)
        settings = usable(store, settings.under(settings.model or default))
        if settings.model == default:
            settings = replace(settings, model="")
        state.update(**dict.fromkeys(FIELDS) | settings.to_query())


def settings_bar(
    model: Model, hide: Collection[str] = (), default: str = "", as_commands: bool = False
) -> None:
    """Draw the model, attributes and selection method, with the other settings folded away.

    `hide` names fields to leave out, and `default` is as in `current_model`. `as_commands` is for
    a page whose default attributes are the commands', and not `opening_attributes`. Call it inside
    `st.container(horizontal=True, vertical_alignment="bottom")`.
    """
    settings, binding = model.settings, _Binding(model, default)
    if "model" not in hide:
        st.segmented_control(
            "Model",
            list(MODELS),
            format_func=MODELS.__getitem__,
            required=True,
            size="large",
            help="**Smoothed** was learned from labelled phrases. It answers for rare words too, "
            "and tells literal from figurative. **Paper** is the method of Hartung & Frank (2010): "
            "raw pattern counts, by default for their ten attributes.",
            **binding.to("model", settings.model),
        )
    own_attributes = "attributes" not in hide and _attribute_set(binding, as_commands) == _OWN
    if "select" not in hide:
        st.segmented_control(
            "Selection",
            settings.methods,
            format_func=terms.METHODS.__getitem__,
            required=True,
            size="large",
            help="  \n".join(
                f"**{terms.METHODS[name]}** {terms.METHOD_RULES[name]}."
                for name in settings.methods
            ),
            **binding.to("select", settings.method),
        )
    folded = st.popover("Settings", key="settings", on_change=state.catch_up)
    if folded.open:
        with folded, st.container(width=460, gap="small"):
            _more_settings(binding, hide)
    # Whatever is folded away must not change the result unseen.
    if changed := [text for name, text in terms.changes(settings).items() if name not in hide]:
        st.caption(escape(" · ".join(changed)), width="content")
    if own_attributes:
        st.multiselect(
            "Your attributes",
            list(dict.fromkeys([*model.attributes, *_available(model)])),
            select_all=False,
            width=1200,
            **binding.to("attributes", list(model.attributes), lambda new: ",".join(new) or None),
        )
    if "model" not in hide and (note := reasons.second_source(model)):
        st.caption(escape(note), width=1200)


def _available(model: Model) -> list[str]:
    """List the attributes that the model can answer with. The paper's needs counts for them."""
    if model.settings.model == "paper":
        return list(model.store.attributes)
    return list(dict.fromkeys(chain(model.store.attributes, *presets().values())))


def _attribute_set(binding: _Binding, as_commands: bool) -> str:
    """Draw the choice among sets of attributes, and return the chosen one."""
    model, available = binding.model, set(_available(binding.model))
    opening = None if as_commands else opening_attributes(model.store, model.settings.model)
    usual = set(Model(model.store, replace(model.settings, attributes=opening)).attributes)
    offered = {name: set(names) for name, names in presets().items() if set(names) <= available}
    default = next((name for name, names in offered.items() if names == usual), _ALL)
    values: dict[str, str | None] = {default: None}
    values |= {name: name for name in offered if name != default}
    values[_OWN] = ",".join(model.attributes[:12])
    typed = model.settings.attributes
    chosen = typed if typed in offered else _OWN
    if typed is None:
        chosen = default
    st.selectbox(
        "Attributes",
        list(values),
        format_func=str.capitalize,
        width=130,
        help="**Ten** are the paper's. **Everyday** adds common ones, such as age and price. "
        "**Senses** are those of perception. **Wide** has WordNet's. **All** are those that this "
        "store was built with. **Own** lets you choose.",
        **binding.to("attributes_set", chosen, values.get, "attributes"),
    )
    return chosen


def _more_settings(binding: _Binding, hide: Collection[str]) -> None:
    model, settings = binding.model, binding.model.settings
    left, right = st.columns([3, 2], gap="small")
    if "compose" not in hide:
        left.selectbox(
            "Composition",
            list(terms.COMPOSITIONS),
            format_func=lambda name: terms.capitalised(terms.COMPOSITIONS[name]),
            **binding.to("compose", settings.compose),
        )
    right.number_input(
        "Threshold (TSel)",
        min_value=0.0,
        step=1.0,
        format="%g",
        **binding.to("threshold", float(settings.threshold)),
    )
    if "subcorpus" not in hide:
        st.selectbox(
            "Subcorpus",
            ["", *model.store.subcorpora],
            format_func=lambda name: name or "Whole corpus",
            **binding.to("subcorpus", model.counts.subcorpus or "", lambda name: name or None),
        )
    st.selectbox(
        "Target filter",
        ["", *FILTERS],
        format_func=lambda label: terms.pattern(PATTERNS[label]) if label else "None",
        help="Keep only the adjectives that this pattern has found.",
        **binding.to("filter", settings.filter or "", lambda label: label or None),
    )
    if "patterns" not in hide:
        with st.expander("Patterns"):
            for side in SIDES:
                _patterns(binding, side)
        with st.expander("Pattern weights"):
            _weights(binding)
    plain = Settings(settings.model, settings.attributes, select=settings.select)
    reset = replace(
        plain, model=state.param("model").lower(), attributes=state.param("attributes") or None
    )
    st.button("Reset", on_click=binding.write, args=[reset], disabled=plain == settings)


def _patterns(binding: _Binding, side: Side) -> None:
    settings = binding.model.settings
    labels = [label for label in settings.labels if settings.known_patterns[label].side == side]
    others = [label for label in settings.patterns if label not in labels]
    chosen = [label for label in labels if label in settings.patterns]
    if chosen:
        title = f"Only these {side} patterns"
    elif set(labels) <= settings.weighted.keys():
        title = f"{side.capitalize()} patterns (all in use)"
    else:
        title = f"{side.capitalize()} patterns (yours count only if chosen)"
    st.pills(
        title,
        labels,
        format_func=lambda label: escape(terms.pattern(settings.known_patterns[label])),
        selection_mode="multi",
        **binding.to(f"{side}_patterns", chosen, lambda new: others + new, "patterns"),
    )


def _weights(binding: _Binding) -> None:
    settings = binding.model.settings

    def with_weight(label: str) -> Callable[[float], dict[str, float]]:
        return lambda new: {
            k: w for k, w in (dict(settings.weights) | {label: new}).items() if w != 1
        }

    with st.container(horizontal=True, gap="small"):
        for label, weight in settings.weighted.items():
            st.number_input(
                escape(label),
                min_value=0.0,
                max_value=MAX_WEIGHT,
                step=0.5,
                format="%g",
                width=90,
                help=escape(terms.pattern(settings.known_patterns[label])),
                **binding.to(f"weight_{label}", weight, with_weight(label), "weights"),
            )
