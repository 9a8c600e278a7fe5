"""A talk as one HTML file, whose security policy forbids any request."""

import json
from base64 import b64encode
from functools import lru_cache
from html import escape
from string import Template
from typing import NamedTuple

from hattr_core.charts import captions
from hattr_core.charts.slides import audience
from hattr_core.model import Model, Settings
from hattr_core.store import Store
from hattr_core.ui.present.sources import DECK, OFFLINE, source
from hattr_core.ui.present.talk import Talk, prepare


class TalkFiles(NamedTuple):
    """An exported talk, with the model that answers the audience and without it."""

    whole: bytes
    slides_only: bytes


@lru_cache(maxsize=1)
def export(
    store: Store, settings: Settings, text: str, with_tour: bool, with_examples: bool = False
) -> TalkFiles:
    """Make both files for a typed list.

    Raises:
        InputError: The list cannot be read.
    """
    talk = prepare(Model(store, settings), text, with_tour, with_examples)
    packed = audience.pack(talk.model, [each.use for each in talk.results])
    pack = "".join(
        f'<script type="text/plain" id="{name}">{b64encode(data).decode()}</script>\n'
        for name, data in packed._asdict().items()
    )
    return TalkFiles(_html(talk, [*OFFLINE, "file.js"], pack), _html(talk, ["slides_only.js"], ""))


def _html(talk: Talk, scripts: list[str], pack: str) -> bytes:
    # With no "<" in the JSON, no phrase can end the element that holds it.
    slides = json.dumps(talk.slides, separators=(",", ":")).replace("<", "\\u003c")
    html = Template(source("file.html")).substitute(
        caption=escape(captions.caption("Slides made with hattr", talk.model)),
        style=source("deck.css"),
        deck=source("deck.html"),
        slides=slides,
        script=source(*DECK, *scripts),
        pack=pack,
    )
    return html.encode()
