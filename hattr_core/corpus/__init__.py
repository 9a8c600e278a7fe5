"""Read corpora in the formats that linguists have, as shards of raw or tagged passages."""

from hattr_core.corpus.layout import FORMATS
from hattr_core.corpus.passages import Passage, Raw, Tagged, WordClass
from hattr_core.corpus.shards import Corpus, CorpusFile, Shard

__all__ = ["FORMATS", "Corpus", "CorpusFile", "Passage", "Raw", "Shard", "Tagged", "WordClass"]
