"""Examples of a phrase from a store's own sentences: one for each way in which it is read."""

from collections import Counter
from functools import lru_cache
from textwrap import shorten
from typing import NamedTuple

from hattr_core.model import reasons
from hattr_core.model.explanation import Explanation
from hattr_core.model.settings import Settings
from hattr_core.model.smoothing.interpretation import LiveReading
from hattr_core.model.space import Model
from hattr_core.slurs import has_unasked_slur
from hattr_core.store import Store
from hattr_core.uses import MOST_CHARACTERS, Use, marks

READER = "as read by the smoothed model of general English"
READING = Settings(attributes="everyday").for_general_english()

_DRAWN, _READ = 100, 24  # lines of a phrase, and those of them that the model reads
_LIKELY = 0.7  # a line this confident can illustrate the answer or a live reading
_SURE = 0.8  # and one this confident shows that the phrase has a further reading
_SHORT, _LONG = 100, 180  # characters: a longer sentence is less welcome, and then it is cut


class Example(NamedTuple):
    """A sentence of the corpus, with what the model makes of it and the document that has it."""

    use: Use
    found: LiveReading  # its probability is the model's confidence
    title: str
    link: str
    subcorpus: str

    @property
    def outcome(self) -> str:
        """The everyday attribute, or words for an idiom or for none."""
        return reasons.outcome(self.found)

    @property
    def label(self) -> str:
        """The attribute and the reading, such as "Taste, literal"."""
        is_said = self.found.reading == "idiom" and not self.found.attribute
        return self.outcome.capitalize() + ("" if is_said else f", {self.found.reading}")

    def excerpt(self) -> tuple[str, str, str]:
        """Give `Use.parts`, without the words at the far ends of a long sentence."""
        left, form, right = self.use.parts()
        before, after = (max(_LONG // 2, _LONG - len(other)) for other in (right, left))
        # The "x" keeps the space beside the adjective.
        left = shorten(f"x{left[::-1]}", before + 1, placeholder=" …")[:0:-1]
        return left, form, shorten(f"x{right}", after + 1, placeholder=" …")[1:]


def corpus_examples(result: Explanation, construction: str | None = None) -> list[Example]:
    """Choose a sentence for a bare phrase, or two if it is read in two ways.

    The phrase's live readings come first, or else its answer, and then the commonest of the
    readings that the model is sure of. Failing all those, the best sentence stands alone.

    Args:
        result: The phrase under any model. The smoothed model reads the sentences regardless.
        construction: As for `Phrases.limited`.

    Returns:
        Nothing if the result has a sentence of its own, or the store has none for the phrase.
    """
    if result.sentence or not result.store.phrases.has_sentences:
        return []
    phrase = Use(result.adjective.word, result.noun.word)
    ranked = _read(result.store, phrase, result.settings.subcorpus, construction)
    sure = Counter(each.outcome for each in ranked if each.found.probability >= _SURE)
    expected = [*map(reasons.outcome, result.live_readings)] or result.answer[:1]
    chosen: list[Example] = []
    for outcome in dict.fromkeys([*expected, *dict(sure.most_common())]):
        least = _LIKELY if outcome in expected else _SURE
        chosen += [e for e in ranked if e.outcome == outcome and e.found.probability >= least][:1]
    return chosen[:2] or ranked[:1]


@lru_cache(maxsize=256)  # more than the phrases of a talk
def _read(store: Store, phrase: Use, part: str | None, construction: str | None) -> list[Example]:
    """Have the model read the most presentable lines of a sample, and rank them, the best first."""
    drawn = store.phrases.limited(construction).concordance(*phrase.words, part, most=_DRAWN)
    lines = [
        line
        for line in drawn.drop_duplicates("sentence").to_dict("records")
        # Explore must be able to open the sentence, at this adjective.
        if len(marks(line["sentence"])) == 1
        and len(line["sentence"]) <= MOST_CHARACTERS
        and not has_unasked_slur(f"{line['sentence']} {line['title']}", phrase.phrase)
    ]
    lines = sorted(lines, key=lambda line: _flaws(line["sentence"]))[:_READ]
    if not lines:
        return []
    uses = [phrase._replace(sentence=line["sentence"]) for line in lines]
    model = Model(Store.shipped(), READING)
    prediction, interpretations = model.predict_and_interpret(uses)
    examples = []
    for use, line, names, found in zip(
        uses, lines, model.names(*prediction), interpretations, strict=True
    ):
        reading = LiveReading(names[0] if names else "", found.reading, found.confidence)
        examples.append(Example(use, reading, line["title"], line["link"], line["subcorpus"]))
    return sorted(examples, key=lambda each: _flaws(each.use.sentence) - each.found.probability)


def _flaws(sentence: str) -> float:
    """Rate how far a line is from a short, whole sentence, as the confidence that this costs.

    >>> _flaws("We all ate the [hot] soup."), _flaws("[hot] soup and")
    (0.0, 0.6)
    """
    text = sentence.strip("\"'“”‘’[")
    faults = (
        not text[:1].isupper(),
        not text.endswith((".", "!", "?")),
        len(text.split()) < 5,
        sum(map(sentence.count, '"“”()')) % 2,
    )
    return sum(faults) / 5 + max(0, len(text) - _SHORT) / 400
