"""Evaluation: the paper's tables on the open store, and the items behind each score."""

import streamlit as st

from hattr_core.errors import InputError
from hattr_core.evaluation.trial import BeyondAttributes
from hattr_core.ui import controls, state, stores
from hattr_core.ui.evaluation import choosing, details, overview, results
from hattr_core.ui.text import show_error

store = stores.current_store()
model = controls.current_model(store)
on_hits = state.param("table") == choosing.HITS
gold, problem = None, None
try:
    gold = None if on_hits else choosing.current_gold(model)
except InputError as error:  # shown under the controls, which offer the way out
    problem = error

with st.container(horizontal=True, vertical_alignment="bottom"):
    choosing.table_picker(choosing.HITS if on_hits else gold.kind if gold else None)
    if not on_hits:
        choosing.gold_picker(store)
    controls.settings_bar(model, hide=["select", "compose"])
choosing.upload_problem()

if problem:
    show_error(problem)
    st.stop()
if gold is None:
    overview.hits(model)
    st.stop()

tune = state.param("tune", "off" if state.param("threshold") else "on") == "on"
try:
    with st.spinner("Scoring…"):
        experiment = results.experiment(store, model.settings, gold, tune)
except BeyondAttributes:
    choosing.offer_attributes(model, gold)
    st.stop()
except InputError as error:
    show_error(error)
    st.stop()

cell = overview.chosen_cell(experiment)
left, right = st.container(key="scores").columns([3, 1], gap="medium")
with left:
    overview.heat_map(experiment, cell)
with right:
    overview.score(experiment, cell)
overview.legend(experiment)
details.show(details.Chosen(model, experiment, cell, tune))
overview.credits(experiment)
