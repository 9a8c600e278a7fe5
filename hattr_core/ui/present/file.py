"""A talk as one HTML file, whose security policy forbids any request."""

from functools import lru_cache
from html import escape
from string import Template
from typing import NamedTuple

from hattr_core.charts import captions
from hattr_core.charts.slides import audience
from hattr_core.model import Model, Settings
from hattr_core.store import Store
from hattr_core.ui.present.sources import DECK, OFFLINE, source
from hattr_core.ui.present.talk import prepare

MAX_BYTES = 10_000_000


class TalkFile(NamedTuple):
    """An exported talk, and the sentences that say which audience phrases it takes."""

    html: bytes
    coverage: str


@lru_cache(maxsize=1)
def export(store: Store, settings: Settings, text: str, with_tour: bool) -> TalkFile:
    """Make the file for a typed list, in at most MAX_BYTES.

    Raises:
        InputError: The list cannot be read.
    """
    talk = prepare(Model(store, settings), text, with_tour)
    template = Template(source("file.html"))
    parts = {
        "caption": escape(captions.caption("Slides made with hattr", talk.model)),
        "style": source("deck.css"),
        "deck": source("deck.html"),
        "slides": audience.as_script(talk.slides),
        "script": source(*DECK, *OFFLINE, "file.js"),
    }
    room = MAX_BYTES - len(template.substitute(parts, pack="").encode())
    pack = audience.pack(talk.model, talk.phrases, room)
    html = template.substitute(parts, pack=audience.as_script(pack))
    return TalkFile(html.encode(), pack["coverage"])
