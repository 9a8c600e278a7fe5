"""List the words that an audience is likeliest to say, into hattr_core/data/common-words.txt.gz.

    python -m scripts.make_common_words [--vectors FOLDER]

An exported talk has room for only part of the vocabulary, and the shipped store's frequencies
favour old books. The list has the words of the labelled phrases, then the commonest of spaCy's
en_core_web_lg (MIT licence), which is from present-day web text.
"""

import argparse
import gzip

from hattr_core.charts.slides.audience_words import COMMON_WORDS
from hattr_core.patterns import SIDES
from scripts.smoothing import labels
from scripts.smoothing.encoders import WordVectors

MOST = 50_000  # words of en_core_web_lg


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vectors", default="en_core_web_lg")
    frequent = WordVectors(parser.parse_args().vectors).commonest(MOST)
    labelled = labels.phrases()[list(SIDES)].stack().value_counts().index
    words = dict.fromkeys([*labelled, *frequent])
    COMMON_WORDS.write_bytes(gzip.compress("\n".join(words).encode(), mtime=0))
    print(f"{len(words):,} words")


if __name__ == "__main__":
    main()
