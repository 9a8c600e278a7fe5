"""The yardstick for benchmark_app: two pickers and four Altair charts of made-up numbers."""

import zlib

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

st.set_page_config(layout="wide")
adjective = st.selectbox("Adjective", ["enormous", "hot", "long", "heavy", "red"])
noun = st.selectbox("Noun", ["ball", "soup", "rope", "winter", "stone", "wine"])
numbers = np.random.default_rng(zlib.crc32(f"{adjective} {noun}".encode()))
for column in st.columns(4):
    data = pd.DataFrame({"name": list("abcdefghij"), "value": numbers.integers(1, 500, 10)})
    column.altair_chart(alt.Chart(data).mark_bar().encode(x="value", y="name"))
