"""Install what is needed into .venv, then run it. This needs nothing but Python 3.11 or later.

python run.py              open the explorer
python run.py COMMAND ...  run a hattr command, such as: explain hot soup
python run.py setup        install everything, with the tagger's model for raw text
python run.py test         run the tests
"""

from __future__ import annotations  # so that an older Python gets as far as the version check

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MODEL = "en_core_web_sm"


def main(arguments: list[str]) -> int:
    command = arguments[0] if arguments else "app"
    fresh = install("dev" if command == "test" else "")
    # Exploring needs no model, so it is only tried for once, for building from the Corpora page.
    if (fresh or command in ("test", "setup")) and not install_model():
        say(f"spaCy's model {MODEL} could not be downloaded. Only building from raw text needs it.")
        if command in ("test", "setup"):
            return 1
    if command == "setup":
        return 0
    if command == "test":
        install_browser()
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "hattr_core", *arguments])


def install(extra: str) -> bool:
    """Install hattr unless this pyproject.toml has been installed. True if it was needed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'app'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return False
    say("Installing hattr's libraries. This takes a few minutes, once.")
    if not (PYTHON.exists() and quietly(PYTHON, "-m", "pip", "--version")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    target = f".[{extra}]" if extra else "."
    pip: list[str | Path] = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", target]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed. Check the network, then run the same command again.")
    stamp.write_text(wanted)
    return True


def install_model() -> bool:
    """From spaCy's own download or, where that cannot be reached, from conda-forge."""
    if quietly(PYTHON, "-c", f"import importlib.metadata as m; m.version('{MODEL}')"):
        return True
    say(f"Installing spaCy's model {MODEL}.")
    if quietly(PYTHON, "-m", "spacy", "download", MODEL):
        return True
    conda = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
    if conda is None:
        return False
    with tempfile.TemporaryDirectory() as folder:
        prefix = Path(folder, "model")
        channel = ["--override-channels", "--channel", "conda-forge", "--no-deps"]
        if not quietly(conda, "create", "-y", "-p", prefix, *channel, f"spacy-model-{MODEL}=3.8"):
            return False
        packages = next(VENV.glob("[Ll]ib/**/site-packages"))
        (record,) = prefix.rglob(f"{MODEL}-*.dist-info")
        for part in (record.with_name(MODEL), record):
            shutil.copytree(part, packages / part.name, dirs_exist_ok=True)
    return True


def install_browser() -> None:
    """The tests use `chromium` from the PATH, or else Playwright's own."""
    if not shutil.which("chromium") and shutil.which("apt-get") and os.geteuid() == 0:
        say("Installing Chromium for the browser tests.")
        quietly("apt-get", "update")
        quietly("apt-get", "install", "--yes", "chromium", "fonts-dejavu-core")
    if not shutil.which("chromium"):
        subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"])


def quietly(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def say(message: str) -> None:
    print(message, file=sys.stderr)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("hattr needs Python 3.11 or later, from python.org.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
