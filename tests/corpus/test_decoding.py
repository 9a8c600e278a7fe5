"""The one decoder, on short and long input."""

import pytest

from hattr_core.corpus.streams import BLOCK_BYTES
from hattr_core.decoding import decode

TEXTS = ["é", "é,", "£5", "a;b\n“x”;’", "café/NN ./. " * 50, "a" * 100_000 + " ship’s", "€€€ ½ ×"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_text_comes_back(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_empty_and_binary_input():
    assert (decode(b""), decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")) == ("", None)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("before", [BLOCK_BYTES - 2, BLOCK_BYTES - 1, 1_200_000])
def test_a_corpus_file_may_hold_its_first_accent_anywhere(read, encoding, before):
    text = "x" * before + "’\r\né\r\n"
    assert "".join(read("a.txt", text.encode(encoding)).texts) == text.replace("\r", "")


def test_a_stray_byte_in_utf_8_costs_no_apostrophe(read):
    assert read("a.txt", "the ship’s ”".encode() + b"caf\xe9").texts == ["the ship’s ”café"]
