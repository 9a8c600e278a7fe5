"""Corpora: the stores to choose from, and building another."""

import streamlit as st

from hattr_core.ui import notices, sharing
from hattr_core.ui.corpora import builds, confirmation, form, store_list, summary

st.html(summary.STYLE)
left, right = st.columns([8, 5], gap="large")

with left:
    st.subheader("Stores", anchor=False)
    st.caption(
        "A store holds what hattr counted in a corpus: its phrases, and patterns such as “the size "
        "of the ball”, which link a word to an attribute. All pages read the store in use."
    )
    with st.container():
        if not sharing.is_shared():
            notices.show()
            builds.show()
    store_list.show()

with right:
    st.subheader("Build your own", anchor=False)
    if sharing.is_shared():
        st.caption(
            "This hattr is shared, so stores cannot be built or deleted here. To build one, run "
            "hattr on your own computer."
        )
    else:
        st.caption("Your files stay on this computer, and every count opens its sentences.")
        form.show()

if sharing.is_shared() or not confirmation.show():
    store_list.details()
