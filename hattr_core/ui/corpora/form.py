"""The form that starts a build."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from hattr_core import attributes
from hattr_core.corpus import FORMATS
from hattr_core.errors import HattrError
from hattr_core.extraction.notation import parse_patterns
from hattr_core.store import library
from hattr_core.store.building import launching
from hattr_core.store.building.jobs import Job
from hattr_core.ui import state
from hattr_core.ui.browser.channels import scroll_here
from hattr_core.ui.corpora import builds, confirmation, own_patterns, text_columns

_MISTAKE = "corpora:mistake"
_SETS = {
    "ten": "The paper's ten",
    "everyday": "Everyday",
    "senses": "Senses",
    "wide": "Wide",
    "own": "My own nouns",
}
_FORMATS = {
    "": "By each file's extension",
    "text": "Plain text",
    "docx": "Word",
    "pdf": "PDF",
    "rtf": "RTF",
    "srt": "Subtitles (SRT)",
    "vtt": "Subtitles (WebVTT)",
    "xlsx": "Excel",
    "parquet": "Parquet",
    "markdown": "Markdown",
    "jsonl": "JSON Lines",
    "csv": "CSV",
    "html": "HTML",
    "xml": "XML (TEI, BNC)",
    "chat": "CHAT (CHILDES, TalkBank)",
    "conllu": "CoNLL-U",
    "vertical": "Vertical (CWB, Sketch Engine)",
    "slash": "word/TAG",
    "underscore": "word_TAG",
}


def show() -> None:
    """Draw the form. It keeps its contents, so that a build can be corrected or varied."""
    with st.container(border=True):
        choice = st.pills(
            "Attributes",
            list(_SETS),
            format_func=_SETS.__getitem__,
            required=True,
            help="The properties to look for in your corpus, such as size or taste.",
            **state.bind_private("corpora:set", "ten"),
        )
        chosen = _attributes(choice)
        patterns = own_patterns.show(chosen)
        options = _reading_options() | _keeping_options()
        name = st.text_input(
            "Name of the store",
            max_chars=library.LONGEST_NAME,
            placeholder="for example: novels",
            **state.bind_private("corpora:name"),
        )
        # In a form, the button waits until every file has arrived.
        with st.form("corpora:form", border=False):
            files = st.file_uploader(
                "Corpus files",
                accept_multiple_files=True,
                key="corpora:uploads",
                help="English text as plain text, Word, PDF, RTF, subtitles, Markdown, HTML or "
                "XML; in a table (CSV, Excel, JSON, Parquet); or tagged as CoNLL-U, vertical, "
                "word/TAG or word_TAG. Zip a folder to add it whole; gz, bz2, xz and zst work too.",
            )
            pressed = st.form_submit_button("Build", type="primary", width="stretch")
        # A mistake stays until the next try. If it went on leaving a field, the page would shrink
        # and move the button during the click.
        if pressed or not files:
            st.session_state.pop(_MISTAKE, None)
        is_new = False
        try:
            if pressed:
                attributes.inventory(chosen)  # a slip should show before any question is asked
                parse_patterns(patterns)
            answered = text_columns.settle(files, options["format"], options["text_field"], pressed)
            if answered is not None:
                st.session_state.pop(_MISTAKE, None)
                uploads = [(file.name, file) for file in files]
                options |= {"text_field": answered, "patterns": patterns}
                start = partial(launching.start, name, uploads, chosen, **options)
                _submit(start, launching.replaced_by(name) if files else None)
        except HattrError as error:
            st.session_state[_MISTAKE], is_new = error, True
        if _MISTAKE in st.session_state:
            with st.container():
                own_patterns.show_mistake(st.session_state[_MISTAKE])
                if is_new:
                    scroll_here()
    st.caption(
        f"Up to {st.get_option('server.maxUploadSize')} MB a file. A bigger corpus is built in a "
        "terminal: see Help."
    )


def _attributes(choice: str) -> str:
    if choice == "own":
        return st.text_input(
            "Nouns",
            placeholder="for example: age, price, texture",
            help="One noun for each attribute, with commas between them. Add the word “ten” to "
            "keep the paper's ten as well.",
            **state.bind_private("corpora:nouns"),
        )
    if choice == "wide":
        st.caption(f"The ten and WordNet's other attributes, {len(attributes.wide())} in all.")
    else:
        st.caption(", ".join(attributes.presets()[choice]))
    return choice


def _folded(title: str, **defaults: object) -> tuple[DeltaGenerator, dict[str, dict[str, Any]]]:
    """Draw an expander for some options, and return it with the binding of each one's widget."""
    kept = {name: state.bind_private(f"corpora:{name}", value) for name, value in defaults.items()}
    # Options from an earlier visit must not apply to a build unseen.
    is_set = any(st.session_state[each["key"]] for each in kept.values())
    return st.expander(title, expanded=state.stays_true(f"corpora:has {title}", is_set)), kept


def _reading_options() -> dict[str, Any]:
    """Ask for the format, the text columns, whether to keep copies and whether to split files."""
    title = "Format, copies and subcorpora"
    expander, kept = _folded(title, format="", field="", copies=False, separate=False)
    with expander:
        format = st.selectbox(
            "Format",
            ["", *FORMATS],
            format_func=lambda each: _FORMATS.get(each, each),
            **kept["format"],
        )
        text_field = st.text_input(
            "Columns with the text",
            placeholder="Find them, and ask if in doubt",
            help="For tables: the columns or fields to read, with commas between them.",
            **kept["field"],
        )
        keep_copies = st.checkbox(
            "Keep exact copies",
            help="Otherwise a document that occurs twice counts once.",
            **kept["copies"],
        )
        separate = st.checkbox(
            "Make each file a subcorpus",
            help="A subcorpus is counted apart, so that you can compare it with another.",
            **kept["separate"],
        )
    fields = [text_field.strip()] if text_field.strip() else []
    reading = {"format": format or None, "text_field": fields}
    return reading | {"keep_copies": keep_copies, "separate": separate}


def _keeping_options() -> dict[str, Any]:
    """Ask whether the store is to keep sentences, and which fields of records it is to keep."""
    expander, kept = _folded("Sentences and fields to keep", no_sentences=False, kept_fields="")
    with expander:
        no_sentences = st.checkbox(
            "Keep no sentences",
            help="The store is much smaller, but has no concordance and no examples. It still "
            "holds the few words that a pattern matched, and the documents’ titles and links.",
            **kept["no_sentences"],
        )
        fields = st.text_input(
            "Fields to keep",
            placeholder="None" if no_sentences else "All short ones",
            help="For tables: short columns such as year or stars, with commas between them. "
            "Without sentences, only those that you name here are kept.",
            **kept["kept_fields"],
        )
    names = [name.strip() for name in fields.split(",") if name.strip()]
    return {"sentences": not no_sentences, "fields": names}


def _submit(start: Callable[..., Job], replaced: Path | None) -> None:
    def run() -> None:
        with st.spinner("Starting"):
            builds.follow(start(replace=replaced is not None))
        text_columns.close()

    if replaced:
        text = f"You already have a store named “{replaced.name}”. It stays until the new one is "
        text += "complete. You can then restore it, until you replace the store again."
        confirmation.ask("Replace this store?", text, "Replace store", run)
    else:
        run()
        st.rerun()
