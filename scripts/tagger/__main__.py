"""Train the tagger.

    python -m scripts.tagger CORPUS EWT WORK [--teacher MODEL] [--out FILE]

CORPUS is what `python -m scripts.shipped_corpus` wrote, and EWT a checkout of UD English EWT. Only
its training documents are read, and a quarter of those go to WORK/held-out.conllu for measuring.
WORK also keeps the teacher's parses and the examples between runs; delete examples.parquet after
changing the labels. The teacher is spaCy's en_core_web_lg. This needs the extra `train`, and about
35 minutes on one core.
"""

import argparse
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import spacy
import torch

from hattr_core.extraction.tagger import MODEL
from hattr_core.lexicon import fold, lexicon
from scripts.tagger import composed, network, teacher, training
from scripts.tagger.examples import from_parse, is_held_out, labelled_sentences
from scripts.tagger.parses import treebank

_VOCABULARY = 45_000
# How often each source is seen in an epoch. The better labels count for more at the end.
_EARLY = {"teacher": 1.0, "labelled": 1.0, "treebank": 4.0, "composed": 0.5}
_LATE = {"teacher": 0.4, "labelled": 0.6, "treebank": 4.0, "composed": 0.6}
_EPOCHS = [_EARLY] * 6 + [_LATE] * 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("corpus", "ewt", "work"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--teacher", default="en_core_web_lg")
    parser.add_argument("--out", type=Path, default=MODEL)
    options = parser.parse_args()
    torch.set_num_threads(1)
    kept = options.work / "examples.parquet"
    if not kept.exists():
        gather(options.corpus, options.ewt, options.work, options.teacher).to_parquet(kept)
    table = pd.read_parquet(kept)
    vocabulary, vectors = choose_words(table["word"], options.teacher)
    examples = training.Examples(table, vocabulary)
    fitted = training.fit(examples, vectors, _EPOCHS)
    torch.save(fitted.state_dict(), options.work / "network.pt")  # in case the export fails
    network.export(fitted, vocabulary, islice(examples.batches(_EARLY), 20), options.out)


def gather(corpus: Path, ewt: Path, work: Path, model: str) -> pd.DataFrame:
    """Return the labelled tokens of all sources."""
    labels = labelled_sentences(corpus)
    labelled = teacher.parse(sorted(labels), model, work / "labelled")
    drawn = teacher.parse(teacher.draw(corpus), model, work / "drawn")
    names = (ewt / "not-to-release/file-lists/files.train").read_text(encoding="utf-8").split()
    files = [ewt / "not-to-release/sources" / name for name in sorted(names)]
    # The development split has too few pattern hits to measure on, so more is held out.
    (work / "held-out.conllu").write_bytes(b"".join(file.read_bytes() for file in files[::4]))
    gold = treebank(file for index, file in enumerate(files) if index % 4)
    sources = {
        "composed": composed.examples(),
        "treebank": (from_parse(each, is_gold=True) for each in gold),
        "labelled": (
            from_parse(each, labels=labels[each.text])
            for each in labelled
            if not is_held_out(each.text)
        ),
        "teacher": (from_parse(each) for each in drawn if each.text not in labels),
    }
    return pd.concat([training.tabulate(each, name) for name, each in sources.items()])


def choose_words(words: pd.Series, model: str) -> tuple[list[str], np.ndarray]:
    """Return the commonest words, favouring adjectives, with the teacher's vectors for them."""
    components = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"]
    known = spacy.load(model, exclude=components).vocab
    counts: Counter[str] = Counter()
    for word, count in words.value_counts().items():
        counts[fold(str(word))] += count
    counts.update(sorted(lexicon().mostly_adjectives) + sorted(lexicon().nouns))
    usable = (word for word, count in counts.most_common() if known.has_vector(word) or count > 20)
    vocabulary = ["<unknown>", *islice(usable, _VOCABULARY)]
    return vocabulary, np.array([known.get_vector(word) for word in vocabulary])


if __name__ == "__main__":
    main()
