"""How a build reports its progress, to the terminal or to the page."""

from collections.abc import Callable
from enum import StrEnum


class Stage(StrEnum):
    """The stages of a build, in order, with their titles."""

    MATCHING = "Matching patterns"
    SAMPLING = "Sampling phrases"
    WRITING = "Writing the store"


Progress = Callable[[Stage, float], None]  # called with the share of the stage that is done
