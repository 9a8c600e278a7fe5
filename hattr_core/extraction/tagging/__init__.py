"""Part-of-speech tagging of raw text. This is the only package that imports spaCy."""
