"""List the words that an audience is likeliest to say, into hattr_core/data/common-words.txt.gz.

    python -m scripts.make_common_words [--vectors FOLDER]

An exported talk has room for only part of the vocabulary, and the shipped store's frequencies
favour old books. The list has the words of the labelled phrases, then the commonest of spaCy's
en_core_web_lg (MIT licence), which is from present-day web text.
"""

import argparse
import gzip
import re
from itertools import islice

import spacy

from hattr_core.charts.slides.audience_words import COMMON_WORDS
from hattr_core.patterns import SIDES
from scripts.smoothing import labels

MOST = 50_000  # words of en_core_web_lg

_WORD = re.compile(r"[a-z]+(-[a-z]+)*")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vectors", default="en_core_web_lg")
    vocab = spacy.load(parser.parse_args().vectors, enable=[]).vocab
    # The table's keys run from frequent to rare. Its row numbers do not.
    frequent = filter(_WORD.fullmatch, (vocab.strings[key] for key in vocab.vectors.key2row))
    labelled = labels.phrases()[list(SIDES)].stack().value_counts().index
    words = dict.fromkeys([*labelled, *islice(frequent, MOST)])
    COMMON_WORDS.write_bytes(gzip.compress("\n".join(words).encode(), mtime=0))
    print(f"{len(words):,} words")


if __name__ == "__main__":
    main()
