"""Rebuild the text behind the shipped store from its pinned sources (docs/corpus.md)."""
