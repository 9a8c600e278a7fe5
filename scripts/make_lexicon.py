"""Derive the word lists in hattr_core/data from WordNet 3.0.

    python -m scripts.make_lexicon /usr/share/wordnet

Only word lists, parts of speech, spellings and attribute names are taken. Which adjective belongs
to which attribute is the answer to the evaluation, so none of that reaches these files.
"""

import gzip
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from hattr_core.attributes import TEN
from hattr_core.lexicon import DATA

BRITISH_TO_AMERICAN = [
    (r"(?<=\w\w)our", "or"), (r"(?<=[tbgc])re(?=$|[a-z]{3})", "er"), ("tred", "tered"),
    (r"is(?=e|at|ing|abl)", "iz"), (r"ys(?=e|ing)", "yz"), (r"ogue$", "og"), ("ence", "ense"),
    (r"ll(?=ed|ing|er|or|ous|en)", "l"), (r"(?<=[^l])lful", "llful"), (r"[ao]e(?=\w\w)", "e"),
    ("grey", "gray"), (r"(?<=m)oul", "ol"), ("plough", "plow"), ("tyre", "tire"),
    ("inium", "inum"), ("cosy", "cozy"), ("sulph", "sulf"), ("scept", "skept"),
    ("mme$", "m"), ("draught", "draft"), ("pyjam", "pajam"), ("kerb", "curb"),
    ("aeroplane", "airplane"), ("chilli", "chili"), ("jewellery", "jewelry"),
    ("moustache", "mustache"), ("cheque", "check"), ("yoghurt", "yogurt"),
]  # fmt: skip


def main(wordnet: Path) -> None:
    nouns, adjectives, verbs, adverbs = (
        list(synsets(wordnet, part)) for part in ("noun", "adj", "verb", "adv")
    )
    named = {words[0].lower() for words, is_attribute in nouns if is_attribute}
    wide = [*TEN, *sorted(name for name in named - set(TEN) if name.isalpha())]
    (DATA / "wide.txt").write_text("\n".join(wide) + "\n")

    noun_use, adjective_use = usage(wordnet, nouns, "1"), usage(wordnet, adjectives, "35")
    lexicon = {
        "nouns": sorted(noun_use),
        "adjectives": sorted(adjective_use),
        "mostly_adjectives": sorted(w for w, n in adjective_use.items() if n > noun_use[w]),
        "verbs": sorted(usage(wordnet, verbs, "2")),
        "adverbs": sorted(usage(wordnet, adverbs, "4")),
        "plurals": exceptions(wordnet / "noun.exc"),
        "graded": exceptions(wordnet / "adj.exc"),
        "american": dict(sorted(spellings(nouns + adjectives))),
    }
    (DATA / "lexicon.json.gz").write_bytes(gzip.compress(json.dumps(lexicon).encode(), mtime=0))


def synsets(wordnet: Path, part: str) -> Iterator[tuple[list[str], bool]]:
    """Each synset's words, and whether it has an attribute relation."""
    for line in (wordnet / f"data.{part}").read_text().splitlines():
        if not line.startswith(" "):
            fields = line.split("|")[0].split()
            words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            yield [re.sub(r"\(\w+\)$", "", word) for word in words], "=" in fields


def usage(wordnet: Path, part: list[tuple[list[str], bool]], kinds: str) -> Counter[str]:
    """How established each lower-case word is in a part of speech: its senses plus its uses."""
    use = Counter(w for words, _ in part for w in words if re.fullmatch("[a-z-]+", w))
    for line in (wordnet / "cntlist.rev").read_text().splitlines():
        key, _, count = line.split()
        word, sense = key.split("%")
        if sense[0] in kinds and word in use:
            use[word] += int(count)
    return use


def exceptions(path: Path) -> dict[str, str]:
    """Map the irregular forms in one of WordNet's exception lists to their lemmas."""
    rows = (line.split() for line in path.read_text().splitlines())
    return {row[0]: row[1] for row in rows if "_" not in row[0] + row[1]}


def spellings(part: list[tuple[list[str], bool]]) -> Iterator[tuple[str, str]]:
    """Respellings that stay inside a synset, which keeps four from becoming for."""
    for words, _ in part:
        for word in words:
            for british, american in BRITISH_TO_AMERICAN:
                other = re.sub(british, american, word)
                if other != word and other in words and word.islower() and "_" not in word:
                    yield word, other


if __name__ == "__main__":
    main(Path(sys.argv[1]))
