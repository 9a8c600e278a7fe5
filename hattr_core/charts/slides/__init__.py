"""The slides of a talk, as plain data."""
