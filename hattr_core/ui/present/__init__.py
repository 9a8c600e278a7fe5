"""A talk: its list of phrases, and the one renderer behind the page and the exported file."""
