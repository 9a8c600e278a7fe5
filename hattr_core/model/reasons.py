"""Decides why an answer is what it is, or why there is none. `wording` has the sentences.

An exported talk picks the same codes, in ui/present/offline/reasons.js.
"""

import numpy as np

from hattr_core.attributes import EVERYDAY
from hattr_core.lexicon import spellings
from hattr_core.model.composition import COMPOSITIONS
from hattr_core.model.explanation import Explanation
from hattr_core.model.selection import METHODS
from hattr_core.model.settings import Settings
from hattr_core.model.smoothing import SCALE, Interpretation
from hattr_core.model.smoothing.interpretation import LIVE, LiveReading
from hattr_core.model.typed import is_negated
from hattr_core.model.wording import Reason, listed, percent, say, sentences

WEAK = 0.5  # an answer with less confidence is worded as a guess
NOTABLE = 0.3 * SCALE  # a word's component that is worth a mention
DECISIVE = 0.6 * SCALE  # a noun's component that can be said to point to the answer
MOST_SENSES = 3

Arguments = dict[str, object]


def why(result: Explanation) -> str:
    """Say why the answer is what it is: in plain words under Auto, and otherwise in figures."""
    return str(reason(result))


def reason(result: Explanation) -> Reason:
    """Decide the reason for an answer, or for having none."""
    settings, found, answer = result.settings, result.interpretation, result.answer
    given: Arguments = {
        **result.lemmas,
        "Adjective": result.adjective.word.capitalize(),
        "Phrase": result.phrase.capitalize(),
        "typed": result.use.phrase,
        "here": say("here") if result.sentence else "",
        "answer": listed(answer, "and"),
    }
    unknown = " or ".join(f"the {side} “{word.typed}”" for side, word in result.unknown.items())
    if unknown and not result.is_estimated:
        given = {"unknown": unknown, "other": ", ".join(answer[:4])}
        return Reason("unknown with answer" if answer else "unknown", given)
    if not (found and settings.takes_pair_step()) or result.filtered_out:
        return _by_figures(result)
    # A source that is also the attribute would explain nothing.
    has_source = found.source and found.source not in (answer or [found.outside])
    given["use"] = say("use with source" if has_source else "use", **found._asdict())
    given["doubt"] = say("not English", unknown=unknown) if unknown else _doubt(result, found)
    return _by_senses(result, given) if answer else _by_absence(result, found, given)


def arithmetic(result: Explanation) -> str:
    """Say how the selection method got the answer from the numbers, or why it got none."""
    if not result.vectors[result.deciding].any() and result.deciding != "pair":
        return why(result) if result.unknown else str(_by_figures(result))
    if result.probabilities is None or not result.settings.takes_pair_step():
        return str(_by_figures(result))
    ranked = np.argsort(-result.probabilities, kind="stable")[:3]
    shown = result.with_pair_step().vectors["pair"]
    likeliest = (f"{result.attributes[i]} {percent(shown[i])}" for i in ranked)
    return say(
        "pair step",
        calculation=_calculation(result, result.attributes[result.vectors["multiply"].argmax()]),
        likeliest=", ".join(likeliest),
        none=percent(result.probability_of_none),
        whole=say("whole sentence" if result.sentence else "whole phrase"),
    )


def headline(result: Explanation) -> str:
    """Give the answer as a formula or, if the reason has a headline, say why there is none."""
    code, arguments = reason(result)
    code = f"headline: {code}"
    return say(code, **arguments) if code in sentences() else result.formula


def verdict(result: Explanation) -> list[str]:
    """List the reading and the confidence as short labels; none if the model gives no reading.

    The confidence is left out where a method other than Auto selects several attributes. It is the
    probability that one of them is right, which would vouch for a list of twenty.
    """
    found = result.interpretation
    if found is None:
        return []
    reading = found.reading
    if reading == "figurative" and found.source and found.source not in result.answer:
        reading = say("reading with source", **found._asdict())
    if result.settings.method != "auto" and len(result.answer) > 1:
        return [reading]
    return [reading, say("confidence", confidence=percent(100 * found.confidence))]


def of_sentence(result: Explanation) -> str:
    """Say whether the sentence negates the adjective, and which words decided; "" if neither."""
    words = listed([f"“{cue.word}”" for cue in result.cues], "and")
    said = {"negated": is_negated(result.use), "cues": words}
    return " ".join(say(code, words=words, **result.lemmas) for code in said if said[code])


def outcome(live: LiveReading) -> str:
    """Name what one live reading is about."""
    return live.attribute or say("outcome: idiom" if live.reading == "idiom" else "outcome: none")


def setting_arguments(settings: Settings) -> Arguments:
    """Write the settings that a reason may name."""
    threshold, floor, share = settings.limits(settings.composition)
    limits = {"threshold": f"{threshold:g}", "floor": f"{floor:g}", "share": f"{share:.0%}"}
    return {**limits, "filter": settings.filter_text}


def _by_senses(result: Explanation, given: Arguments) -> Reason:
    """Explain an answer by the adjective's senses and the noun's part in choosing among them."""
    answer, best = result.answer, result.answer[0]
    of_adjective, of_noun, product = (
        dict(zip(result.attributes, result.vectors[kind].tolist(), strict=True))
        for kind in ("adjective", "noun", "multiply")
    )
    ranked = sorted(of_adjective, key=of_adjective.__getitem__, reverse=True)
    live = {each.attribute for each in result.live_readings}
    notable = [name for name in ranked if of_adjective[name] >= NOTABLE or name in live]
    if set(notable) <= set(answer) or "adjective" in result.unknown:
        return Reason("only sense", given)
    mentioned = sorted(notable, key=lambda name: name not in {*answer, *live})[:MOST_SENSES]
    senses = [name for name in notable if name in mentioned]
    given["senses"] = listed(senses, "or")
    given["describes"] = say("usual sense" if best in senses else "unusual sense")
    given["suggested"] = max(product, key=product.__getitem__)
    if result.live_readings:
        return Reason("likelier", given)
    if result.sentence:
        return Reason("sentence decides", given)
    if given["suggested"] not in answer:
        return Reason("pair decides", given)
    if result.noun.word in spellings(best):
        return Reason("noun names it", given)
    noun_decides = of_noun[best] >= max(DECISIVE, *(of_noun[name] for name in senses))
    return Reason("noun decides" if noun_decides and len(answer) == 1 else "with noun", given)


def _by_absence(result: Explanation, found: Interpretation, given: Arguments) -> Reason:
    """Explain why the pair step prefers no attribute to all the chosen ones."""
    total = len(result.attributes)
    chosen = say("several chosen" if total > 1 else "one chosen", total=total)
    given |= {"total": total, "chosen": chosen, "outside": found.outside}
    if found.absence in ("idiom", "name", "no property"):
        return Reason(found.absence, given)
    if found.outside in EVERYDAY:
        return Reason("outside, named", given | {"OUTSIDE": found.outside.upper()})
    if found.outside:  # a wide attribute
        return Reason("outside, guessed", given)
    return Reason("outside" if found.reading == "literal" else "outside, figurative", given)


def _by_figures(result: Explanation) -> Reason:
    """Explain why the phrase's vector is empty, or what the selection method did with it."""
    settings, answer = result.settings, result.answer
    how, method = settings.composition, METHODS[settings.method]
    vector, given = result.vectors[how], {**result.lemmas, **setting_arguments(settings)}
    if not vector.any():
        sides = COMPOSITIONS[how].sides
        if result.filtered_out and "adjective" in sides:
            return Reason("filtered", given)
        words = (result.lemmas[side] for side in sides if not result.vectors[side].any())
        empty = [f"“{word}”" if word else say("a noun") for word in words]
        if empty and COMPOSITIONS[how].combine:
            return Reason("no hits", {"empty": " or ".join(empty)})
        return Reason(f"empty {how}", given)
    given |= method.figures(vector, np.isin(result.attributes, answer))
    given |= {"largest": vector.max(), "best": result.attributes[vector.argmax()]}
    given |= {
        "count": len(answer),
        "calculation": _calculation(result, answer[0]) if answer else "",
    }
    selected = ("none", "one", "several")[min(len(answer), 2)]
    cases = f"{np.count_nonzero(vector)} non-zero", f"{selected} selected", how, "otherwise"
    return Reason(f"{settings.method}: {next(c for c in cases if c in method.reasons)}", given)


def _calculation(result: Explanation, attribute: str) -> str:
    """Spell out one component of a product or a sum; "" under a baseline."""
    how, index = result.settings.composition, result.attributes.index(attribute)
    if not (sign := COMPOSITIONS[how].sign):
        return ""
    kinds = {"first": "adjective", "second": "noun", "result": how}
    terms = {name: result.vectors[kind][index] for name, kind in kinds.items()}
    return say("calculation", attribute=attribute, sign=sign, **terms, **result.lemmas)


def _doubt(result: Explanation, found: Interpretation) -> str:
    """Word two live readings, a weak guess or a close call; "" for a confident answer."""
    if result.live_readings:
        first, second = (
            say("live reading", outcome=outcome(each), probability=percent(100 * each.probability))
            for each in result.live_readings
        )
        code = "two readings in sentence" if result.sentence else "two readings"
        return say(code, first=first, second=second)
    if found.confidence < WEAK:
        return say("weak with rival" if found.runner_up else "weak", rival=found.runner_up)
    # A runner-up from outside the chosen set may be a synonym of the answer, and no alternative.
    is_close = min(found.runner_up_chance, 1 - found.confidence) >= LIVE
    return say("close", rival=found.runner_up) if is_close else ""
