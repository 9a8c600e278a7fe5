"""Draw uses of adjectives in real sentences, to label by docs/labelling.md.

    python -m scripts.labelling.sample CORPUS OUT.csv [--uncertain N]

By default no tagger or model chooses them, so the sample also has the uses that those would miss,
and some words that turn out to be no adjective. OUT.csv holds the corpus's text: do not commit it.
With --uncertain, a larger sample is drawn. Of its unlabelled words that the tagger takes for
adjectives, the N about which the model is least sure are kept.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import repeat
from pathlib import Path

import pandas as pd

from hattr_core.extraction.finding import find_uses
from hattr_core.lexicon import lexicon, positive
from hattr_core.uses import Use
from scripts.labelling.restore import labelled_uses, marked
from scripts.labelling.sentences import sentence_hash, sentences, source_files
from scripts.smoothing import labels
from scripts.smoothing.sample import MOST_AMBIGUOUS, SEED, least_certain

# The share of each adjective's sample by what surrounds it, which only hints at its construction.
SHARES = {"before a noun": 0.5, "after a copula": 0.4, "elsewhere": 0.1}
SOURCE_WEIGHTS = {"pg-lahiri": 0.25, "enwiki-core-2017": 0.5, "changelog": 0.4}  # others weigh 1
POOL = 3  # with --uncertain, the sample is this many times as large
WORDS = range(4, 29)  # the lengths of a sentence that is drawn

_WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*")
_COPULA = re.compile(
    r"(?:\b(?:am|is|are|was|were|be|been|being|(?:seem|look|feel|taste|smell|sound|get|become|"
    r"remain|stay|turn)(?:s|e?d|ing)?|felt|got|became|grew)(?:n['’]t)?|['’](?:re|m)|"
    r"\b(?:it|that|he|she)['’]s) (?:(?:not|never|very|so|too|quite|rather|more|less|still|pretty|"
    r"just|a bit|a little|\w+ly) ){0,2}$",
    re.IGNORECASE,
)
_MODIFIER_SLOT = re.compile(
    r"(?:^|\b(?:an?|the|this|these|those|some|any|no|my|your|his|her|its|our|their|of|in|with|for|"
    r"on|from|very|and) )$",
    re.IGNORECASE,
)
_FUNCTION_WORDS = re.compile(r"in|at|as|are|an?|or|so|it|be|have|will|can|may|while|enough|there")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--uncertain", type=int, default=0)
    options = parser.parse_args()
    rng, pools = random.Random(SEED + options.uncertain), defaultdict(list)
    frequencies: Counter[str] = Counter()
    for source, file in source_files(options.corpus).items():
        for sentence in dict.fromkeys(sentences(file)):
            for adjective, context, word in candidates(sentence):
                frequencies[adjective] += context != "elsewhere"
                key = rng.expovariate(SOURCE_WEIGHTS.get(source, 1))
                pools[adjective, context].append((key, source, sentence, word.start(), word[0]))
    rows = [
        (source, sentence_hash(sentence), start, form, adjective, sentence)
        for adjective, size in quotas(frequencies).items()
        for context, share in SHARES.items()
        for _, source, sentence, start, form in sorted(pools[adjective, context])[
            : int(size * share * (POOL if options.uncertain else 1) + rng.random())
        ]
    ]
    columns = ["source", "hash", "start", "form", "adjective", "sentence"]
    drawn = pd.DataFrame(rows, columns=columns)
    if options.uncertain:
        drawn = drawn[~drawn["hash"].isin(labelled_uses()["hash"])]
        paragraphs = drawn["sentence"] + "\n\n"
        offsets = paragraphs.str.len().cumsum() - paragraphs.str.len()
        found = {use.span[0] for use in find_uses("".join(paragraphs))}
        drawn = drawn[(offsets + drawn["start"]).isin(found)]
        uses = list(map(Use, drawn["form"], repeat(""), marked(drawn, drawn["sentence"])))
        drawn = drawn.iloc[sorted(least_certain(uses, options.uncertain))]
    drawn.to_csv(options.out, index=False)


def candidates(sentence: str) -> Iterator[tuple[str, str, re.Match[str]]]:
    """Yield the lemma, the key in SHARES and the match of each word that can be an adjective."""
    if sentence.count(" ") + 1 not in WORDS or not sentence.rstrip("\"”’')").endswith(tuple(".!?")):
        return
    if re.search(r"[\[\]<>{}|=_`\t]|https?:", sentence):
        return
    known, words = lexicon(), list(_WORD.finditer(sentence))
    for word, following in zip(words, [*words[1:], None], strict=False):
        form = word[0].lower()
        adjective = positive(form) if form.endswith(("er", "est")) else form
        if len(adjective) < 3 or adjective not in known.adjectives:
            continue
        before = sentence[max(0, word.start() - 40) : word.start()]
        after = following[0] if following and following.start() == word.end() + 1 else ""
        noun_follows = after in known.nouns or after.removesuffix("s") in known.nouns
        if noun_follows and not _FUNCTION_WORDS.fullmatch(after) and _MODIFIER_SLOT.search(before):
            yield adjective, "before a noun", word
        else:
            yield adjective, "after a copula" if _COPULA.search(before) else "elsewhere", word


def quotas(frequencies: Counter[str]) -> dict[str, int]:
    """Say how many uses of each adjective to draw: most of the ambiguous ones."""
    ambiguous = labels.ambiguous_adjectives()
    usual = lexicon().mostly_adjectives
    others = [word for word, _ in frequencies.most_common() if word in usual]
    tiers = [(others[:4000], 3), (others[:800], 10), (ambiguous, 92)]
    tiers.append((ambiguous[:MOST_AMBIGUOUS], 360))
    return {adjective: size for adjectives, size in tiers for adjective in adjectives}


if __name__ == "__main__":
    main()
