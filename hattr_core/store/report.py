"""A store's provenance and coverage, for the end of a build, `hattr info` and the Corpora page."""

from dataclasses import asdict
from typing import Any

from hattr_core.patterns import PAPER_LABELS, PATTERNS
from hattr_core.store.reading import Store

_THIN = 500  # words with five hits; below this, most phrases that a user tries come out empty


def facts(store: Store) -> dict[str, Any]:
    return asdict(store.manifest) | {"coverage": store.coverage()}


def advice(store: Store) -> str | None:
    """Why a store is nearly empty, if it is."""
    manifest = store.manifest
    hits = sum(manifest.hits[label] for label in PAPER_LABELS)
    if sum(store.coverage().values()) >= _THIN:
        return None
    return (
        f"This store is thin: the paper's patterns have {hits:,} hit{'s' * (hits != 1)} "
        f"in {manifest.words:,} words. "
        "The ten attributes give about 300 hits per million words, so under the paper's model "
        "most phrases will come out empty. More text, or more attributes, gives more."
    )


def text(store: Store) -> str:
    manifest, coverage = store.manifest, store.coverage()
    names = ", ".join(store.attributes[:10]) + ", …" * (len(store.attributes) > 10)
    seen = set(store.table("counts", coded=True)["attribute"].unique().to_pylist())
    unseen = [name for name in store.attributes if name not in seen]
    lines = [
        f"Store        format {manifest.format_version}, built {manifest.built}",
        f"Words        {manifest.words:,}",
        *(
            f"  {s.subcorpus}: {s.words:,} words in {s.files:,} file{'s' * (s.files != 1)}; "
            + ", ".join(s.formats)
            for s in manifest.sources
        ),
        *(f"  skipped {each}" for each in manifest.skipped),
        f"Tagger       {manifest.tagger or 'none: the corpus brought its own tags'}",
        f"Attributes   {len(store.attributes)}: {names}",
        *([f"  without any hit: {', '.join(unseen)}"] if unseen else []),
        f"Pair sample  {manifest.pair_sample:,} words",
        f"Sentences    {'kept' if store.has_sentences else 'not kept'}",
        f"Coverage     {coverage['adjective']:,} adjectives and {coverage['noun']:,} nouns "
        "with 5 or more hits of the paper's patterns",
        f"Hits         (* not in the paper; P1 stops at {manifest.p1_cap} for each adjective)",
        *(
            f"  {label}{' ' if each.in_paper else '*'} {manifest.hits[label]:>11,}  {each.notation}"
            for label, each in PATTERNS.items()
        ),
    ]
    return "\n".join([*lines, *filter(None, [advice(store)])])
