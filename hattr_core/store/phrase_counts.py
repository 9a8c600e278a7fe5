"""A store's phrases, each an adjective with the word it describes: counts, sentences, sources."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from hattr_core.errors import InputError, StoreError
from hattr_core.lexicon import american, fold, lexicon, positive, singular, spellings
from hattr_core.patterns import SIDES, Side
from hattr_core.store.lines import LINE, TEXT, as_lines, text_link
from hattr_core.store.sums import summed
from hattr_core.uses import CONSTRUCTIONS, spaced

if TYPE_CHECKING:
    import pandas as pd

    from hattr_core.store.reading import Store

Words = str | Iterable[str] | None  # one lemma, several, or None for any
Counts: TypeAlias = "int | pd.Series"

_KEYS = [*SIDES, "subcorpus"]


@dataclass(frozen=True)
class PhraseFrequency:
    """How often one phrase occurs. If its count is 0, `Phrases.absence` says what that means."""

    count: int
    documents: int | None  # None unless `Phrases.has_documents`
    per_million: float
    log_dice: float | None  # None if the count is 0
    by_subcorpus: "pd.DataFrame"  # subcorpus, count, documents, words, per_million


class Phrases:
    """The phrases of a store, as `Store.phrases` gives them.

    A phrase counts in every construction, unless it is `limited` to one. Its noun may be a name, a
    pronoun or "". Words are lemmas, and British and American spellings count together. A call reads
    only the part of the store that it needs. `subcorpus` is a name, or None for the whole corpus;
    an unknown one raises InputError.

    Attributes:
        is_sample: Whether only part of the corpus, or none, was searched for phrases.
        least_count: Phrases that are rarer than this in the whole corpus were dropped.
        has_constructions: Whether all constructions were counted. Older stores have one.
        has_uses: Whether the store lists every use, in its table `uses`.
        limits: The filters that keep a table to the `construction`, if there is one.
        has_sentences: Whether `concordance` can be used.
        has_lines: Whether it keeps the sentence of every use.
        has_documents: Whether the store knows its phrases' documents, as all but the oldest do.
        has_all_documents: Whether every document of a phrase is listed. If not, a number of
            documents for several phrases or spellings together is a lower bound.

    >>> from hattr_core.store import Store
    >>> Store.open().phrases.frequency("hot", "water").count > 100
    True
    """

    def __init__(self, store: "Store", construction: str | None = None) -> None:
        self._store, self._manifest, self.construction = store, store.manifest, construction
        self.has_constructions = self._manifest.format_version >= 3
        self.has_uses = "uses" in self._manifest.sizes
        is_limited = construction and self.has_constructions
        self.limits: list[Any] = [("construction", "=", construction)] if is_limited else []
        self.is_sample = self._manifest.pair_sample < self._manifest.words
        self.least_count = self._manifest.least_phrase_count
        self.has_sentences = store.has_sentences and self._manifest.format_version > 1
        self.has_lines = self.has_uses and self.has_sentences
        self.has_documents = self._manifest.documents_per_phrase != 0
        self.has_all_documents = self._manifest.documents_per_phrase is None

    def limited(self, construction: str | None) -> "Phrases":
        """Count only the "attributive", "predicative" or "other" uses; for None, all of them.

        Raises:
            InputError: There is no such construction, or this store has not counted it.
        """
        if construction not in (None, *CONSTRUCTIONS):
            known = ", ".join(CONSTRUCTIONS)
            raise InputError(f"There is no construction “{construction}”. Choose from {known}.")
        if not self.has_constructions and construction not in (None, "attributive"):
            advice = self._store.rebuild_advice
            raise InputError(f"The {construction} uses were not counted. {advice}")
        return Phrases(self._store, construction)

    @property
    def note(self) -> str:
        """A caveat to show beside phrase counts that are sampled or cut; otherwise ""."""
        searched, words = self._manifest.pair_sample, self._manifest.words
        if not searched:
            return "This store was built without phrases."
        notes = []
        if not self.has_constructions:
            notes.append("This older store counts only adjectives before a common noun.")
        elif self.construction:
            notes.append(f"Only {self.construction} uses are counted.")
        if self.is_sample:
            notes.append(
                f"Phrases were counted in a sample of {searched:,} of the {words:,} words."
            )
        if self.least_count > 1:
            notes.append(f"Phrases that occur fewer than {self.least_count} times are left out.")
        return " ".join(notes)

    @property
    def absence(self) -> str:
        """What a count of 0 means in this store, as a predicate such as "does not occur"."""
        if not self._manifest.pair_sample:
            return "was not counted"
        rare = f"occurs fewer than {self.least_count} times"
        claim = rare if self.least_count > 1 else "does not occur"
        return f"{claim} in the sample" if self.is_sample else claim

    def words(self, subcorpus: str | None = None) -> int:
        """Return how many words were searched for phrases: the base of a rate per million."""
        self._check(subcorpus)
        if subcorpus is None:
            return self._manifest.pair_sample
        return self._manifest.sources[self._store.subcorpora.index(subcorpus)].phrase_words

    def lemma(self, side: Side, typed: str) -> str:
        """Lemmatise a typed word ("Soups" is "soup"), unless it is commoner than its lemma."""
        word = fold(typed)
        lemma = singular(word) if side == "noun" else positive(word)
        if lemma == word or self.in_phrases(side, word) > self.in_phrases(side, lemma):
            return word
        return lemma

    def table(
        self, adjectives: Words = None, nouns: Words = None, subcorpus: str | None = None
    ) -> "pd.DataFrame":
        """List the phrases of some adjectives, some nouns, or both.

        Returns:
            A table of adjective, noun, subcorpus, count and documents (see `has_documents`). A
            word has the spelling that was asked for, or else its most frequent one in the table.
        """
        asked = dict(zip(SIDES, map(_lemmas, (adjectives, nouns)), strict=True))
        rows = self.rows(asked["adjective"], asked["noun"], subcorpus)
        for side, words in asked.items():
            if words is None:
                totals = rows.groupby(side)["count"].sum()
                words = totals.sort_values(ascending=False, kind="stable").index.tolist()
            shown = {american(word): word for word in reversed(words)}
            rows[side] = in_american(rows[side]).map(shown)
        repeated = rows.duplicated(_KEYS, keep=False)
        if repeated.any():
            merged = rows[repeated].groupby(_KEYS).agg({"count": "sum", "documents": "max"})
            if self.has_all_documents:
                merged["documents"] = self.count_documents(rows[repeated], _KEYS)
            rows = rows.set_index(_KEYS)
            rows.loc[repeated.to_numpy()] = merged.loc[rows.index[repeated]]
            rows = rows.reset_index().drop_duplicates(_KEYS, ignore_index=True)
        return rows

    def rows(
        self, adjectives: Words = None, nouns: Words = None, subcorpus: str | None = None
    ) -> "pd.DataFrame":
        """List the same phrases as `table`, with a row for each spelling that the corpus has."""
        filters = self.filters(adjectives, nouns, subcorpus)
        documents = "documents_in_construction" if self.limits else "documents"
        table = self._store.table("pairs", filters, columns=[*_KEYS, "count", documents])
        rows = summed(table.rename_columns({documents: "documents"}), _KEYS)
        order = [(key, "ascending") for key in _KEYS]
        return rows.sort_by(order).to_pandas().astype({"documents": "Int64"})

    def filters(self, adjectives: Words, nouns: Words, subcorpus: str | None) -> list[Any] | None:
        """Make the filters for `Store.table` that select some words' phrases, in any spelling."""
        filters = self._filters({"adjective": adjectives, "noun": nouns}, subcorpus)
        return [*filters, *self.limits] or None

    def frequency(self, adjective: str, noun: str, subcorpus: str | None = None) -> PhraseFrequency:
        """Count one phrase, with its rate per million words and its logDice.

        Args:
            adjective: A lemma; `lemma` finds that of a typed word.
            noun: A lemma.
            subcorpus: Where to count. The result's `by_subcorpus` has every one regardless.

        Raises:
            InputError: The store has no such subcorpus.
        """
        import pandas as pd

        self._check(subcorpus)
        names = pd.Index(self._store.subcorpora, name="subcorpus")
        table = self.table(adjective, noun).set_index("subcorpus")[["count", "documents"]]
        table = table.reindex(names, fill_value=0)
        table["words"] = [self.words(name) for name in names]
        table["per_million"] = 1e6 * table["count"] / table["words"].clip(lower=1)
        if not self.has_documents:
            table["documents"] = pd.NA
        chosen = table if subcorpus is None else table.loc[[subcorpus]]
        count, association = int(chosen["count"].sum()), None
        if count:
            marginals = map(self.in_phrases, SIDES, (adjective, noun), (subcorpus, subcorpus))
            association = float(log_dice(count, *marginals))
        return PhraseFrequency(
            count,
            int(chosen["documents"].sum()) if self.has_documents else None,
            1e6 * count / max(1, self.words(subcorpus)),
            association,
            table.reset_index(),
        )

    def in_phrases(self, side: Side, word: str, subcorpus: str | None = None) -> int:
        """Count a word's occurrences in phrases, including rare phrases that were dropped."""
        filters = [("side", "=", side), *self._filters({"word": word}, subcorpus)]
        table = self._store.table("words", filters, columns=["in_phrases"])
        return int(table["in_phrases"].to_numpy().sum())

    def count_documents(self, phrases: "pd.DataFrame", by: Sequence[str]) -> "pd.Series":
        """Count the documents that hold any phrase of each group.

        Args:
            phrases: Rows with adjective, noun and subcorpus, as from `table`, and other columns.
            by: The columns that make the groups, such as adjective, attribute and subcorpus.

        Returns:
            The counts, indexed by `by`. They are exact if `has_all_documents`, and otherwise
            lower bounds.
        """
        import pandas as pd

        def keyed(rows: pd.DataFrame) -> pd.DataFrame:
            return rows.assign(key=phrase_keys(rows))

        adjectives, nouns = (phrases[side].unique().tolist() for side in SIDES)
        cells = list(dict.fromkeys([*by, "subcorpus"]))
        groups = keyed(phrases)[["key", *cells]].drop_duplicates()

        def per_cell(rows: pd.DataFrame, column: str, how: str) -> pd.Series:
            joined = groups.merge(keyed(rows)[["key", "subcorpus", column]])
            return joined.groupby(cells)[column].agg(how)

        # Two lower bounds: the documents of a group's most widespread phrase, and those it lists.
        listed = self._listed(adjectives, nouns, None, [*_KEYS, "document"])
        bounds = [
            per_cell(self.rows(adjectives, nouns), "documents", "max").fillna(1),
            per_cell(listed, "document", "nunique"),
        ]
        return pd.concat(bounds, axis=1).max(axis=1).groupby(list(by)).sum().astype(int)

    def concordance(
        self, adjective: str, noun: str, subcorpus: str | None = None, most: int | None = None
    ) -> "pd.DataFrame":
        """List every use of a phrase, in the order of the corpus. Format 2 kept only a sample.

        With `most`, only a random sample of that many lines is loaded, the same one each time.

        Returns:
            A table of left, match, right, subcorpus, title and link (as in `sources`), and
            sentence, which has the adjective in square brackets.

        Raises:
            StoreError: The store keeps no sentences of phrases.
        """
        if not self.has_sentences:
            raise StoreError(
                "This store keeps no sentences of phrases. To read them, build a store from your "
                "corpus, with its sentences."
            )
        filters = self.filters(adjective, noun, subcorpus)

        def sampled(rows: "pd.DataFrame") -> "pd.DataFrame":
            if most is None or len(rows) <= most:
                return rows
            return rows.sample(most, random_state=1).sort_index(ignore_index=True)

        if self.has_uses:
            numbers = sampled(self._store.table("uses", filters, columns=["number"]).to_pandas())
            columns = [*TEXT, "subcorpus", "document"]
            rows = self._store.take("uses", numbers["number"].tolist(), columns).to_pandas()
            rows = as_lines(rows.sort_values("document", kind="stable", ignore_index=True))
        else:
            rows = sampled(self._store.table("phrase_lines", filters).to_pandas())
            texts = rows["match"].str.replace(r"^([^\s,]+)", r"[\1]", regex=True)
            right = rows["right"].map(spaced).astype(str)
            rows["sentence"] = (rows["left"] + " " + texts + right).str.strip()
        return self.with_links(rows)[[*LINE, "subcorpus", "title", "link", "sentence"]]

    def sources(
        self, adjective: str, noun: str, subcorpus: str | None = None, most: int = 3
    ) -> "pd.DataFrame":
        """List up to `most` documents that contain a phrase.

        Returns:
            A table of title, subcorpus, match (the wording there) and link: an http or https
            URL, or "" if the document has none. It scrolls to the phrase if the page shows it.
        """
        rows = self._listed(adjective, noun, subcorpus).drop_duplicates("document")
        rows = rows.head(most).reset_index(drop=True)
        if self.has_uses:
            rows = as_lines(rows)
        plain = rows["adjective"] + " " + rows["noun"]
        rows["match"] = rows["match"].where(rows["match"] != "", plain)
        return self.with_links(rows)[["title", "subcorpus", "match", "link"]]

    def with_links(self, rows: "pd.DataFrame") -> "pd.DataFrame":
        """Add title and link to a table with the columns document and match."""
        documents = self._store.documents(rows["document"].tolist())
        links = map(text_link, documents["url"].to_pylist(), rows["match"])
        return rows.assign(title=documents["title"].to_pylist(), link=list(links))

    def _listed(
        self, adjectives: Words, nouns: Words, part: str | None, columns: list[str] | None = None
    ) -> "pd.DataFrame":
        """Read the rows that name the phrases' documents. The shipped ones have no construction."""
        name = "uses" if self.has_uses else "phrase_documents"
        filters = (self if self.has_uses else self.limited(None)).filters(adjectives, nouns, part)
        return self._store.table(name, filters, columns=columns).to_pandas()

    def _filters(self, columns: dict[str, Words], subcorpus: str | None) -> list[Any]:
        self._check(subcorpus)
        filters: list[Any] = [] if subcorpus is None else [("subcorpus", "=", subcorpus)]
        for column, words in columns.items():
            if (lemmas := _lemmas(words)) is not None:
                # Arrow cannot tell the type of an empty list, and no word is a space.
                forms = [form for lemma in lemmas for form in spellings(lemma)] or [" "]
                filters.append((column, "in", forms))
        return filters

    def _check(self, subcorpus: str | None) -> None:
        if subcorpus is not None and subcorpus not in self._store.subcorpora:
            known = ", ".join(self._store.subcorpora)
            raise InputError(f"This store has no subcorpus “{subcorpus}”. It has {known}.")


def in_american(words: "pd.Series") -> "pd.Series":
    """Convert a column of words to American spelling."""
    spelt = lexicon().american
    british = words.isin(list(spelt))
    return words.astype(str).mask(british, words[british].map(spelt))


def phrase_keys(rows: "pd.DataFrame") -> "pd.Series":
    """Return "adjective noun" for each row, in American spelling, as a key to join on."""
    return in_american(rows["adjective"]) + " " + in_american(rows["noun"])


def log_dice(together: Counts, first: Counts, second: Counts) -> Any:
    """Compute logDice (Rychlý 2008): 14 + log2(2 f(x,y) / (f(x) + f(y))), for numbers or columns.

    It is 14 for words that occur only together, and falls by 1 as the share halves.

    >>> float(log_dice(5, 5, 5)), float(log_dice(5, 10, 30))
    (14.0, 12.0)
    """
    return 14 + np.log2(2 * together / (first + second))


def _lemmas(words: Words) -> list[str] | None:
    if words is None:
        return None
    return [fold(word) for word in ([words] if isinstance(words, str) else words)]
