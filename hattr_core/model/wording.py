"""The one table of sentences that explain an answer, and how numbers are written in them.

An exported talk embeds the table, so its script picks a code and fills in the arguments.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hattr_core.model.composition import COMPOSITIONS
from hattr_core.model.selection import METHODS

_SENSES = "“{Adjective}” {describes} {senses}."
_OUTSIDE = "“{Adjective}” describes something here that is not {chosen}."

_SENTENCES = {
    # The answer of a model that judged the whole phrase
    "only sense": "“{Adjective}” describes {answer} here: {use}. {doubt}",
    "pair decides": _SENSES + " Word by word that suggests {suggested}, but the pair describes "
    "{answer}: {use}. {doubt}",
    "noun names it": _SENSES
    + " Here the noun itself names the attribute, {answer}: {use}. {doubt}",
    "noun decides": _SENSES + " The noun “{noun}” points to {answer}: {use}. {doubt}",
    "with noun": _SENSES + " With “{noun}” it describes {answer}: {use}. {doubt}",
    "likelier": _SENSES + " Here {answer} is the likelier: {use}. {doubt}",
    "sentence decides": _SENSES + " In this sentence it describes {answer}: {use}. {doubt}",
    "unknown with answer": "This store does not know {unknown}. The other word alone gives "
    "{other}.",
    # No answer. Selection methods and compositions declare further reasons.
    "unknown": "This store does not know {unknown}.",
    "filtered": "The filter drops “{adjective}”: {filter} never found it.",
    "no hits": "The chosen patterns never found {empty} with any of these attributes.",
    "idiom": "This reads as an idiom: its meaning does not follow from its words. {doubt}",
    "name": "With capitals, “{typed}” is a name, and the adjective describes nothing. {doubt}",
    "no property": "“{Adjective}” names no property here. It classifies the noun, or relates it to "
    "something else. {doubt}",
    "outside, named": "“{Phrase}” is about {outside}{here}, which is not {chosen}. It is "
    "{use}. {doubt}",
    "outside, guessed": _OUTSIDE + " It may be {outside}. {doubt}",
    "outside, figurative": _OUTSIDE + " It is {use}. {doubt}",
    "outside": _OUTSIDE + " {doubt}",
    # Parts of those sentences
    "usual sense": "can describe",
    "unusual sense": "usually describes",
    "one chosen": "the chosen attribute",
    "several chosen": "among the {total} chosen attributes",
    "use": "a {reading} use",
    "use with source": "a figurative use, carried over from {source}",
    "weak": "This is a weak guess.",
    "weak with rival": "This is a weak guess: it could also be {rival}.",
    "close": "It is a close call: it could also be {rival}.",
    "two readings": "It has two live readings, {first} and {second}. The sentence would decide.",
    "two readings in sentence": "The sentence leaves two readings open, {first} and {second}.",
    "live reading": "{outcome} ({probability})",
    "outcome: idiom": "an idiom",
    "outcome: none": "no everyday attribute",
    "not English": "This is only a guess: hattr does not know {unknown} as English. It may be "
    "misspelt, foreign or no word at all.",
    "negated": "The sentence negates “{adjective}”, which leaves its attribute the same.",
    "cues": "The answer rests most on {words}.",
    "here": " here",
    "calculation": "For {attribute}, {first} ({adjective}) {sign} {second} ({noun}) gives "
    "{result}.",
    "pair step": "{calculation} That is the largest product. The pair step then reads {whole}: "
    "{likeliest}, no chosen attribute {none}. Auto takes the likeliest outcome, and a second "
    "attribute if both are meant at once.",
    "whole phrase": "both words together",
    "whole sentence": "the sentence",
    # Headings and tags
    "formula": "{attributes}({noun}) = {adjective}",
    "no formula": "No attribute for {adjective} {noun}",
    "formula without noun": "{attributes} = {adjective}",
    "no formula without noun": "No attribute for {adjective}",
    "a noun": "a word for it to describe",
    "no noun": "(no noun)",
    "as pair": "{phrase} as a pair",
    "in sentence": "{phrase} in the sentence",
    "reading with source": "{reading}, from {source}",
    "confidence": "confidence {confidence}",
    "pair": "probability of each",
    "pair, no answer": "no attribute: {probability}",
    # Slides: the pair step's column, and what the speaker is told of the audience's words
    "column: pair": "pair step",
    "column: sentence": "in the sentence",
    "ask for two words": "Type one adjective and one noun, such as hot soup.",
    "ask again": "Type a phrase, such as hot soup, or put square brackets around the adjective, as "
    "in The soup is [hot].",
    "not in the file": "This file does not know {unknown}. Check the spelling.",
    # A slide's headline in place of "no formula", by the code of the reason. A guess at a
    # wide attribute is too weak to be named there.
    "headline: idiom": "No attribute: an idiom",
    "headline: name": "No attribute: a name",
    "headline: no property": "No attribute: “{adjective}” names no property",
    "headline: outside, named": "No attribute among these {total}: it is {OUTSIDE}",
    **{
        f"headline: {code}": "No attribute among these {total}"
        for code in ("outside", "outside, guessed", "outside, figurative")
    },
}


def sentences() -> dict[str, str]:
    """Give the whole table by code, with the reasons that methods and compositions declare."""
    table = _SENTENCES | {f"empty {name}": each.why_empty for name, each in COMPOSITIONS.items()}
    for name, method in METHODS.items():
        table |= {f"{name}: {case}": sentence for case, sentence in method.reasons.items()}
    return table


class Reason(NamedTuple):
    """A code of `sentences`, with the arguments that its sentence needs. `str` words it.

    >>> str(Reason("close", {"rival": "taste"}))
    'It is a close call: it could also be taste.'
    """

    code: str
    arguments: Mapping[str, object]

    def __str__(self) -> str:
        arguments = {
            name: _Number(value) if isinstance(value, int | float) else value
            for name, value in self.arguments.items()
        }
        return sentences()[self.code].format_map(arguments).rstrip()


class _Number(float):
    """A number that `number` writes, unless the sentence gives its decimals, as in {bits:.2f}."""

    def __format__(self, specification: str) -> str:
        return super().__format__(specification) if specification else number(self)


def say(code: str, **arguments: object) -> str:
    """Word one sentence of the table."""
    return str(Reason(code, arguments))


def listed(names: Sequence[str], link: str) -> str:
    """Join names with commas, and the last two with "and" or "or"."""
    return f"{', '.join(names[:-1])} {link} {names[-1]}" if len(names) > 1 else "".join(names)


def number(value: float) -> str:
    """Write a component with as many digits as a reader needs.

    >>> [number(value) for value in (1170.0, 45.26, 0.998, 0.314, 0.0)]
    ['1,170', '45.3', '1.0', '0.31', '0']
    """
    if value >= 100 or value == int(value):
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 0.995 else f"{value:.2f}" if value >= 0.005 else "<0.01"


def percent(value: float) -> str:
    """Write a probability in per cent, without rounding it to a certainty.

    >>> [percent(value) for value in (99.8, 62.4, 0.2, 0)]
    ['>99%', '62%', '<1%', '0']
    """
    value = round(value, 9)  # 100 * 0.575 is a little under 57.5
    if value >= 99.5:
        return ">99%"
    if value > 0.5:
        return f"{value:.0f}%"
    return "<1%" if value else "0"
