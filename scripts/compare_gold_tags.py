"""Compare the hits in a treebank's raw text with those under its gold tags.

    python -m scripts.compare_gold_tags TREEBANK.conllu... [--show N5]

The treebank needs Penn tags and `# text` lines, as UD English has. Attributes are the wide ones.
"""

import argparse
from collections import Counter
from pathlib import Path

from hattr_core.attributes import inventory
from hattr_core.corpus import Corpus, Raw, Tagged
from hattr_core.extraction import hits
from hattr_core.extraction.matcher import Matcher
from hattr_core.extraction.tagging.tagger import Tagger
from hattr_core.extraction.tokens import Tokens, from_tagged
from hattr_core.extraction.windows import Text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path, nargs="+")
    parser.add_argument("--show", help="list the hits of this pattern that differ")
    options = parser.parse_args()
    matcher, tagger = Matcher(inventory("wide")), Tagger()

    def count(tokens: Tokens) -> Counter[tuple[str, str]]:
        return Counter((hit.pattern, hit.match) for hit in hits.find(tokens, matcher, False)[0])

    for path in options.treebanks:
        passages = (passage for shard in Corpus([path]).shards() for passage in shard.passages())
        gold = sum((count(from_tagged(p)) for p in passages if isinstance(p, Tagged)), Counter())
        lines = path.read_text(encoding="utf-8").splitlines()
        texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
        ours = count(Text(Raw([""] * len(texts), texts)).tag_for_patterns(tagger, matcher))
        print(path.name)
        for label in sorted({label for label, _ in gold | ours}):
            found, missed, extra = (
                [match for pattern, match in each.elements() if pattern == label]
                for each in (gold & ours, gold - ours, ours - gold)
            )
            print(f"{label}: found {len(found)} of {len(found + missed)}, {len(extra)} extra")
            if label == options.show:
                print(f"  missed: {missed}\n  extra: {extra}")


if __name__ == "__main__":
    main()
