"""The form that starts a build."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from hattr_core import attributes
from hattr_core.corpus import FORMATS
from hattr_core.errors import HattrError
from hattr_core.store import names
from hattr_core.store.building import jobs
from hattr_core.ui.corpora import builds, questions
from hattr_core.ui.text import show_error

_ROUND = "corpora:round"  # part of each widget's key, so that a started build empties the form
_SETS = {"ten": "The paper's ten", "wide": "Wide", "own": "My own nouns"}
_FORMATS = {
    "": "Recognise it",
    "text": "Plain text",
    "markdown": "Markdown",
    "jsonl": "JSON Lines",
    "csv": "CSV",
    "html": "HTML",
    "xml": "XML (TEI, BNC)",
    "conllu": "CoNLL-U",
    "vertical": "Vertical (CWB, Sketch Engine)",
    "slash": "word/TAG",
    "underscore": "word_TAG",
}


def show() -> None:
    turn = st.session_state.get(_ROUND, 0)
    with st.container(border=True):
        choice = st.segmented_control(
            "Attributes",
            list(_SETS),
            default="ten",
            format_func=_SETS.__getitem__,
            required=True,
            key=f"set:{turn}",
        )
        # In a form, the button waits for every file, and takes along what has just been typed.
        with st.form(f"form:{turn}", border=False, enter_to_submit=False):
            chosen = _attributes(choice, turn)
            files = st.file_uploader(
                "Corpus files",
                accept_multiple_files=True,
                key=f"uploads:{turn}",
                help="English text as plain text, Markdown, JSON Lines, CSV, HTML or XML, or "
                "tagged as CoNLL-U, vertical, word/TAG or word_TAG. Zip a folder to add it whole; "
                "gz, bz2, xz and zst work too.",
            )
            name = st.text_input(
                "Name of the store",
                key=f"name:{turn}",
                max_chars=names.LONGEST_NAME,
                placeholder="for example: novels",
            )
            with st.expander("Format and subcorpora"):
                format = st.selectbox(
                    "Format",
                    ["", *FORMATS],
                    format_func=lambda each: _FORMATS.get(each, each),
                    key=f"format:{turn}",
                )
                separate = st.checkbox("Make each file a subcorpus", key=f"separate:{turn}")
            pressed = st.form_submit_button("Build", type="primary", width="stretch")
        if pressed:
            try:
                _submit(name, files, chosen, format or None, separate)
            except HattrError as error:
                show_error(error)
    st.caption(
        f"Up to {st.get_option('server.maxUploadSize')} MB a file. For a bigger corpus, run "
        "`hattr build FOLDER --out STORE` in a terminal, then `hattr app --store STORE`. "
        "If you start hattr with `python run.py`, type that in place of `hattr`."
    )
    if not builds.has_tagger():
        with st.expander("Plain text needs one more download. Tagged files work now."):
            builds.tagger_help("build your store here")


def _attributes(choice: str | None, turn: int) -> str:
    if choice == "own":
        typed = st.text_input(
            "Nouns",
            key=f"nouns:{turn}",
            placeholder="for example: age, price, texture",
            help="Singular nouns. Add the word “ten” to keep the paper's ten as well.",
        )
        return ",".join(typed.split())
    if choice == "wide":
        st.caption(f"The ten and WordNet's other attributes, {len(attributes.wide())} in all.")
        return "wide"
    st.caption(", ".join(attributes.TEN))
    return "ten"


def _submit(
    name: str, files: Sequence[UploadedFile], chosen: str, format: str | None, separate: bool
) -> None:
    def start(replace: bool) -> None:
        uploads = [(file.name, file) for file in files]
        with st.spinner("Starting"):
            jobs.start(name, uploads, chosen, format, separate=separate, replace=replace)
            st.session_state[_ROUND] = st.session_state.get(_ROUND, 0) + 1

    if not chosen:
        st.error("Type at least one noun, such as “age”, or choose the paper's ten.")
    elif files and (old := jobs.replaced_by(name)):
        attributes.inventory(chosen)  # a slip should show before the question, not after it
        text = f"You already have a store named “{old.name}”. It stays until the new one is "
        text += "complete, and is then gone for good."
        questions.ask("Replace this store?", text, "Replace store", partial(start, True))
    else:
        start(False)
        st.rerun()
