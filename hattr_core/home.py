"""Where a user's own stores and annotations live."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder that HATTR_HOME names, or the platform's data folder. It may not exist yet."""
    named = os.environ.get("HATTR_HOME")
    return Path(named).expanduser() if named else platformdirs.user_data_path("hattr", False)
