"""Bring news into view. The page is long, and a button's effect may be far from the button."""

from uuid import uuid4

import streamlit as st


def scroll_here() -> None:
    """Scroll the browser to the container that is being drawn."""
    marker = f"scroll-{uuid4().hex}"  # new each time, or the browser would not run it again
    script = (
        f"setTimeout(() => document.getElementById('{marker}')"
        "?.closest('[data-testid=stVerticalBlock]').scrollIntoView({block: 'nearest'}), 100)"
    )
    st.html(
        f'<span id="{marker}" class="scroll-marker"></span><script>{script}</script>',
        unsafe_allow_javascript=True,
    )
