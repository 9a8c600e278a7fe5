"""A typed sentence with its deciding words, and its adjectives as buttons."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from html import escape as html

import streamlit as st

from hattr_core.model import Explanation
from hattr_core.model.typed import uses_in
from hattr_core.ui import buttons
from hattr_core.uses import Use

Changes = dict[str, str]

# An item of a list, and not the same words within a longer item
_WHOLE = r"(?<![\w\]] )(?<!\w)%s(?!(?<=[\w\]]) ?[\w\[])"


def marked_up(result: Explanation, changes: Callable[[Use], Changes] = Use._asdict) -> str:
    """Return the sentence as HTML, with a button for each other adjective; "" if there is none.

    `changes` gives the parameters of the URL that choose a use.
    """
    if not result.sentence:
        return ""
    left, form, right = result.use.parts()
    text, markup = left + form + right, {}
    for cue in result.cues:
        start = cue.start - 2 * (cue.start > len(left))  # without the brackets
        style = f'style="--strength: {cue.strength}" title="This word points to the answer"'
        markup[start] = cue.word, f"<mark {style}>{html(cue.word)}</mark>"
    for use in uses_in(result.sentence):
        before, word, _ = use.parts()
        inner = markup[len(before)][1] if markup.get(len(before), [""])[0] == word else html(word)
        markup[len(before)] = word, buttons.around(inner, "adjective", changes(use))
    markup[len(left)] = form, f'<b aria-current="true">{html(form)}</b>'
    parts: list[str] = []
    done = 0
    for start, (word, element) in sorted(markup.items()):
        if start >= done:
            parts += html(text[done:start]), element
            done = start + len(word)
    return f'<p class="sentence">{"".join(parts)}{html(text[done:])}</p>'


def choosers(results: Iterable[Explanation], listed: str) -> None:
    """Offer the other adjectives of a list's sentences. A click moves the brackets in the list."""

    def changes(old: Use, new: Use) -> Changes:
        forms = old.sentence, "".join(old.parts())
        patterns = (r"\s+".join(map(re.escape, form.split())) for form in forms)
        found = next(filter(None, (re.search(_WHOLE % each, listed) for each in patterns)), None)
        start, stop = found.span() if found else (0, 0)
        text = listed[:start] + new.sentence + "\n" * (not found) + listed[stop:]
        return {"phrases": text, **new._asdict()}

    several = [each for each in results if each.sentence and len(uses_in(each.sentence)) > 1]
    if several:
        lines = "".join(marked_up(each, partial(changes, each.use)) for each in several)
        st.html(f'<div class="choosers"><p class="aside">Choose an adjective:</p>{lines}</div>')
        buttons.listen()
