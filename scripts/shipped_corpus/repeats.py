"""Recognise a text seen before, whatever its wrapping, letter case and punctuation."""

import numpy as np
from numpy.typing import NDArray

Fingerprint = NDArray[np.uint64]

SEQUENCE = 8
_SAMPLE_BITS = 3  # One sequence in eight.
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_FOLD = bytes(ord(chr(c).lower()) if c < 128 and chr(c).isalnum() else 0 for c in range(256))
_MASKS = np.array([256**length - 1 for length in range(9)], dtype=np.uint64)


def fingerprint(text: str) -> Fingerprint:
    """Hashes of a sample of the text's eight-word sequences.

    The hash decides what is sampled, so two copies give the same sample wherever each begins.
    """
    words = _word_hashes(text)
    count = max(len(words) - SEQUENCE + 1, 1)
    hashes = np.zeros(count, dtype=np.uint64)
    for offset in range(min(SEQUENCE, len(words))):
        hashes += words[offset : offset + count]
        hashes *= _MIXER
    sample = hashes[hashes < 2 ** (64 - _SAMPLE_BITS)]
    # A short text may have no sequence in the sample, and would never count as repeated.
    return _mixed(sample if len(sample) else hashes.min(keepdims=True))


class Seen:
    """The sequences of the texts kept so far, as a Bloom filter of 512 MiB."""

    def __init__(self) -> None:
        self._bits = np.zeros(2**29, dtype=np.uint8)

    def admit(self, sample: Fingerprint) -> bool:
        """Remember a text and say yes, unless over half of its sample has been seen."""
        probes = np.stack([sample >> 32, sample & 0xFFFFFFFF])
        places, bits = (probes >> 3).astype(np.intp), (1 << (probes & 7)).astype(np.uint8)
        if 2 * np.count_nonzero((self._bits[places] & bits).all(axis=0)) > len(sample):
            return False
        np.bitwise_or.at(self._bits, places.ravel(), bits.ravel())
        return True


def _word_hashes(text: str) -> Fingerprint:
    """Each word's first eight letters, read as one number, so that no Python loop is needed."""
    data = b"\0" + text.encode(errors="replace").translate(_FOLD) + bytes(8)
    letters = np.frombuffer(data, dtype=np.uint8) != 0
    edges = np.flatnonzero(letters[1:] != letters[:-1]) + 1
    starts, ends = edges[::2], edges[1::2]
    windows = np.ndarray(len(data) - 7, dtype="<u8", buffer=data, strides=(1,))
    return _mixed(windows[starts] & _MASKS[np.minimum(ends - starts, 8)])


def _mixed(values: Fingerprint) -> Fingerprint:
    values = (values ^ (values >> 32)) * _MIXER
    return np.bitwise_xor(values, values >> 29)
