"""Read files at a pinned commit straight from git's objects, without a checkout."""

import io
import os
import subprocess
import tempfile
from fnmatch import fnmatchcase
from pathlib import Path

from hattr_core.errors import SetupError
from scripts.shipped_corpus.sources import PinnedSource

HOST = "https://github.com"
SIZE_LIMIT = 4 * 2**20


def locate(clones: Path, source: PinnedSource) -> Path:
    """Find the git directory of a source, downloading it if it is not there yet."""
    place = clones / source.repository.replace("/", "+") / "repo"
    if not place.exists():
        print(f"Downloading {source.repository}", flush=True)
        place.parent.mkdir(parents=True, exist_ok=True)
        # Moved into place last, so that an interrupted download is not taken for a clone.
        with tempfile.TemporaryDirectory(dir=place.parent) as scratch:
            fresh = Path(scratch, "repo")
            _git(fresh, "init", "--bare")
            # Asked for by commit, since some of the pins are not the head of a branch.
            url = f"{HOST}/{source.repository}"
            _git(fresh, "fetch", "--depth=1", url, f"{source.commit}:refs/heads/pinned")
            fresh.rename(place)
    return place / ".git" if (place / ".git").exists() else place


def blob_ids(git_dir: Path, commit: str) -> dict[str, str]:
    """Map each path of a commit to git's id for its content."""
    listing = _git(git_dir, "ls-tree", "-rz", commit).decode(errors="replace")
    entries = (entry.split("\t", 1) for entry in listing.split("\0") if entry)
    return {path: about.split()[2] for about, path in entries}


def readable(clones: Path, source: PinnedSource) -> list[str]:
    """List the files that match the source's paths, are present, and are under the size limit."""
    git_dir = locate(clones, source)
    ids = blob_ids(git_dir, source.commit)
    paths = sorted(path for path in ids if any(fnmatchcase(path, p) for p in source.paths))
    answers = _git(git_dir, "cat-file", "--batch-check", lines=[ids[path] for path in paths])
    sizes = [answer.split()[-1] for answer in answers.splitlines()]
    return [
        path
        for path, size in zip(paths, sizes, strict=True)
        if size != b"missing" and int(size) < SIZE_LIMIT
    ]


def read(git_dir: Path, ids: list[str]) -> list[bytes]:
    """Read the contents with these ids."""
    stream = io.BytesIO(_git(git_dir, "cat-file", "--batch", lines=ids))
    blobs = []
    for blob in ids:
        size = stream.readline().split()[-1]
        if size == b"missing":
            raise SetupError(f"{git_dir} lacks the file {blob}. Remove that clone and run again.")
        blobs.append(stream.read(int(size)))
        stream.readline()
    return blobs


def _git(git_dir: Path, *arguments: str, lines: list[str] | None = None) -> bytes:
    done = subprocess.run(
        ["git", "--git-dir", str(git_dir), *arguments],
        input="".join(f"{line}\n" for line in lines or []).encode(),
        capture_output=True,
        env={**os.environ, "GIT_NO_LAZY_FETCH": "1", "GIT_TERMINAL_PROMPT": "0"},
    )
    if done.returncode:
        raise SetupError(
            f"git {arguments[0]} failed in {git_dir}: {done.stderr.decode(errors='replace')}"
            "Check your connection, remove that clone if it exists, and run again."
        )
    return done.stdout
