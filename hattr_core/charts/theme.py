"""Chart colours. One set serves light and dark pages, colour-blind readers and greyscale."""

ACCENT = "#1f6fc5"  # what is selected
MUTED = "#a9b1bb"  # the rest; much lighter than the accent, so the two differ in grey too
INK = "currentColor"  # text takes the page's colour, and is black in a file
SCHEME = "blues"  # for heat maps
