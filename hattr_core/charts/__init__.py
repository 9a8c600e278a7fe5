"""Altair charts of what the layers before this one compute."""
