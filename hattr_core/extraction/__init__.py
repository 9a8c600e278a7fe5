"""Find pattern hits (the paper's 3.2.1 and 3.2.2) and phrases in the passages of a corpus.

A passage becomes `tokens`: directly if it is tagged, and through `text` and `tokenizer` if it is
raw. `analysis` adds word classes and the `uses` of adjectives, from the `tagger` or from the
corpus's own `trees`. `matcher` and `hits` then find the pattern hits, and `tables` lists the
uses. `tasks` does all of this for one shard of a build, and `finding` for a typed text.
"""
