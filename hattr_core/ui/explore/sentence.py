"""Explore's example sentences to try."""

from html import escape as html

from hattr_core.model import Explanation, reasons
from hattr_core.model.attested import READER, READING, corpus_examples
from hattr_core.model.examples import sentence_for
from hattr_core.model.settings import FIELDS
from hattr_core.model.smoothing.interpretation import LiveReading
from hattr_core.model.wording import percent
from hattr_core.ui import buttons, concordance


def examples(result: Explanation, construction: str | None) -> str:
    """Return as HTML a bare phrase's sentences from the corpus; "" if there is nothing to offer.

    A live reading that has none of them gets a model-written sentence, if there is one.
    """
    found = corpus_examples(result, construction)
    live = {} if result.sentence else {reasons.outcome(r): r for r in result.live_readings}
    items = {}
    for outcome, reading in live.items():
        items[outcome] = f"<b>{html(outcome.capitalize())}{_chance(reading)}</b>"
        if written := sentence_for(result, reading):
            plain = html(written.replace("[", "").replace("]", ""))
            offer = buttons.around(plain, "plain", result.use._replace(sentence=written)._asdict())
            items[outcome] += f' {offer} <span class="cited">Model-written</span>'
    if not found and not any(sentence_for(result, reading) for reading in live.values()):
        return ""
    # Under settings that read no sentence, a click also chooses those that read these.
    reader = (
        {} if result.settings.takes_pair_step() else dict.fromkeys(FIELDS, "") | READING.to_query()
    )
    for each in found:
        text = "{}<b>{}</b>{}".format(*map(html, each.excerpt()))
        items[each.outcome] = (
            f"<b>{html(each.label)}{_chance(live.get(each.outcome))}</b> "
            f"{buttons.around(text, 'plain', each.use._asdict() | reader)} "
            f"{concordance.cited(each.title, each.link, each.subcorpus)}"
        )
    note = f"From the corpus, {READER}. " if found else ""
    listed = "".join(f"<li>{item}</li>" for item in items.values())
    return f'<ul class="live">{listed}<li class="aside">{note}Click a sentence to try it.</li></ul>'


def _chance(reading: LiveReading | None) -> str:
    return f", {percent(100 * reading.probability)}" if reading else ""
