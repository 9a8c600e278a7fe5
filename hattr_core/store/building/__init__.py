"""Building a store from a corpus: workers, checkpoints, merging and background jobs."""
