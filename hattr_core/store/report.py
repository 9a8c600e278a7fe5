"""A store's provenance and coverage, for the end of a build, `hattr info` and the Corpora page."""

from dataclasses import dataclass
from typing import Any

from hattr_core.attributes import near_spelling, well_known
from hattr_core.lexicon import lexicon, spellings
from hattr_core.messages import count_text, shortlist
from hattr_core.patterns import PAPER_LABELS, Pattern, Side
from hattr_core.store.manifest import Manifest
from hattr_core.store.reading import Store

_THIN = 500  # words with five hits; below this, most phrases that a user tries come out empty


@dataclass(frozen=True)
class Report:
    """What a user should know about a store before trusting its counts."""

    manifest: Manifest
    coverage: dict[Side, int]
    attributes_without_hits: list[str]
    has_sentences: bool
    rebuild_advice: str

    @classmethod
    def of(cls, store: Store) -> "Report":
        """Compute a store's report. Raises StoreError if its counts are damaged."""
        found = set(store.table("counts", coded=True)["attribute"].unique().to_pylist())
        missing = [name for name in store.attributes if name not in found]
        return cls(
            store.manifest, store.coverage(), missing, store.has_sentences, store.rebuild_advice
        )

    def omissions(self) -> list[str]:
        """Describe unread text, dropped copies, unreadable records and empty subcorpora."""
        manifest, lines = self.manifest, list(self.manifest.notes)
        if copies := sum(manifest.copies.values()):
            lines.append(
                f"Dropped as exact copies of earlier ones: {count_text(copies, 'document')}."
            )
        if odd := manifest.odd_records:
            places = shortlist([f"{number:,} in {name}" for name, number in odd.items()], 5)
            total = count_text(sum(odd.values()), "odd record")
            lines.append(f"Skipped as unreadable: {total} ({places}).")
        for source in manifest.sources:
            if source.words:
                continue
            if manifest.copies.get(source.subcorpus):
                reason = "its documents are copies of earlier ones"
            else:
                reason = "its files hold no words"
            lines.append(f"The subcorpus “{source.subcorpus}” is empty: {reason}.")
        return lines

    def gaps(self) -> list[str]:
        """Say which attributes have no hit, and whether the whole store has few or none."""
        manifest = self.manifest
        missing = shortlist([_with_suggestion(name) for name in self.attributes_without_hits], 40)
        if not manifest.has_hits:
            return [
                f"No pattern found any of the attributes ({missing}) in "
                f"{count_text(manifest.words, 'word')}. Check that the text is English and that "
                "the right format and column were read, or add more text."
            ]
        lines = [f"Attributes without any hit: {missing}."] if missing else []
        if sum(self.coverage.values()) < _THIN:
            hits = count_text(sum(manifest.hits[label] for label in PAPER_LABELS), "hit")
            lines.append(
                f"This store is thin: the paper's patterns have {hits} in "
                f"{count_text(manifest.words, 'word')}. The ten attributes give about 300 hits per "
                "million words, so under the paper's model most phrases will come out empty. "
                "More text, or more attributes, gives more."
            )
        return lines

    def coverage_line(self) -> str:
        """Say how many words have enough hits to be worth looking up."""
        words = " and ".join(count_text(number, side) for side, number in self.coverage.items())
        return f"{words} with 5 or more hits of the paper's patterns"

    def phrases_line(self) -> str:
        """Say where phrases were counted, and what was kept of them."""
        manifest = self.manifest
        if not manifest.pair_sample:
            return "not counted"
        if manifest.pair_sample < manifest.words:
            parts = [f"counted in a sample of {count_text(manifest.pair_sample, 'word')}"]
        else:
            parts = ["counted in the whole corpus"]
        parts.append("in every construction" if manifest.format_version > 2 else "before a noun")
        if manifest.least_phrase_count > 1:
            parts.append(f"kept if found {manifest.least_phrase_count} times or more")
        if lines := manifest.lines_per_phrase:
            parts.append(
                f"with up to {count_text(lines, 'sentence')} for each phrase and subcorpus"
            )
        elif documents := manifest.documents_per_phrase:
            parts.append(f"with up to {count_text(documents, 'source document')} each")
        return ", ".join(parts)

    def to_json(self) -> dict[str, Any]:
        """Return the manifest's keys, with `coverage` and `attributes_without_hits`."""
        return self.manifest.model_dump(exclude={"kind"}) | {
            "coverage": self.coverage,
            "attributes_without_hits": self.attributes_without_hits,
        }

    def to_text(self) -> str:
        """Format the report as plain text."""
        manifest = self.manifest
        width = max(map(len, manifest.patterns)) + 1
        kept = "kept" if manifest.format_version > 1 else "kept for the patterns' hits"
        lines = [
            f"Store        format {manifest.format_version}, built {manifest.built}",
            f"Words        {manifest.words:,}",
            *(
                f"  {each.subcorpus}: {count_text(each.words, 'word')} in "
                f"{count_text(each.files, 'file')}; {each.read_as or 'nothing read'}"
                for each in manifest.sources
            ),
            *(f"  skipped {each}" for each in manifest.skipped),
            f"Tagger       {manifest.tagger or 'none: the corpus brought its own tags'}",
            f"Attributes   {len(manifest.attributes)}: {shortlist(manifest.attributes, 10)}",
            f"Phrases      {self.phrases_line()}",
            f"Sentences    {kept if self.has_sentences else 'not kept'}",
            f"Fields       {shortlist(manifest.fields, 50) or 'none'}",
            f"Coverage     {self.coverage_line()}",
            f"Hits         (* not in the paper; P1 stops at {manifest.p1_cap} for each adjective)",
            *(
                f"  {starred(pattern):<{width}} {manifest.hits[label]:>11,}  {pattern.notation}"
                for label, pattern in manifest.patterns.items()
            ),
        ]
        return "\n".join(
            filter(None, [*lines, *self.omissions(), *self.gaps(), self.rebuild_advice])
        )


def starred(pattern: Pattern) -> str:
    """Return a pattern's label, with an asterisk if the pattern is not in the paper."""
    return pattern.label if pattern.in_paper else f"{pattern.label}*"


def _with_suggestion(name: str) -> str:
    """Add "did you mean …?" to an attribute name that looks misspelt."""
    if name in lexicon().nouns:
        return name
    near = near_spelling(name, (form for word in well_known() - {name} for form in spellings(word)))
    return f"{name} (did you mean {near}?)" if near else name
