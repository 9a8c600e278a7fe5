"""Corpus studies: the phrases of some words, counted by attribute and reading."""

from hattr_core.study.tables import Study

__all__ = ["Study"]
