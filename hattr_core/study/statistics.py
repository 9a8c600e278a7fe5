"""The effect size and the significance of a difference in frequency between two corpora."""

import numpy as np
import pandas as pd
from scipy.special import chdtrc, ndtri, rel_entr

LEAST_TOKENS = 5  # observed and expected; below it the interval and p are rough


def keyness(tokens_1: pd.Series, words_1: int, tokens_2: pd.Series, words_2: int) -> pd.DataFrame:
    """Compare counts in two corpora of the given sizes. docs/studying.md has the formulas.

    Returns:
        log_ratio (Hardie 2014; binary, with 0.5 for a zero) and its 95% interval from low to high,
        g2 over the full 2×2 table (Dunning 1993) with its p, and thin.

    >>> keyness(pd.Series([40]), 1000, pd.Series([20]), 2000)["log_ratio"].round(9).tolist()
    [2.0]
    """
    tokens = np.array([tokens_1, tokens_2], dtype=float)
    words = np.array([[words_1], [words_2]], dtype=float)
    nonzero = np.where(tokens == 0, 0.5, tokens)
    ratio = np.subtract(*np.log2(nonzero / words))
    margin = ndtri(0.975) * np.sqrt((1 / nonzero - 1 / words).sum(axis=0)) / np.log(2)
    expected = words * tokens.sum(axis=0) / words.sum()
    terms = rel_entr(tokens, expected) + rel_entr(words - tokens, words - expected)
    g2 = np.maximum(2 * terms.sum(axis=0), 0)
    columns = {"log_ratio": ratio, "low": ratio - margin, "high": ratio + margin, "g2": g2}
    thin = np.minimum(tokens, expected).min(axis=0) < LEAST_TOKENS
    return pd.DataFrame(columns | {"p": chdtrc(1, g2), "thin": thin}, index=tokens_1.index)
