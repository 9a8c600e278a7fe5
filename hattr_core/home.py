"""Where things live: a user's own data, and the files that come with hattr."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder that HATTR_HOME names, or the platform's data folder. It may not exist yet."""
    named = os.environ.get("HATTR_HOME")
    return Path(named).expanduser() if named else platformdirs.user_data_path("hattr", False)


def bundled(name: str) -> Path:
    """A file from the top of the checkout. A wheel carries these inside the package."""
    package = Path(__file__).parent
    return (package / "bundled" if (package / "bundled").is_dir() else package.parent) / name
