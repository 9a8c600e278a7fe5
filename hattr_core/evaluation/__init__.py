"""Scoring against gold sets, and the paper's three experiments (its section 4)."""
