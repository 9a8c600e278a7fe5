import ast
import re
from pathlib import Path

import pytest

from scripts import make_reference

ROOT = Path(__file__).parent.parent
LAYERS = [
    "corpus",
    "extraction",
    "store",
    "model",
    "evaluation",
    "annotation",
    "study",
    "charts",
    "ui",
    "cli",
]
ONLY_IN = {"streamlit": "ui/", "spacy": "extraction/tagging/"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_leftwards(layer):
    later = tuple(f"hattr_core.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    files = list((ROOT / "hattr_core" / layer).rglob("*.py"))
    assert files
    for path in files:
        place = path.relative_to(ROOT / "hattr_core").as_posix()
        for name in imports(path):
            assert not name.startswith(later), f"{place} imports {name}"
            assert place.startswith(ONLY_IN.get(name.split(".")[0], "")), f"{place} imports {name}"


def test_the_generated_docs_are_current():
    for path, text in make_reference.pages().items():
        assert path.read_text(encoding="utf-8") == text, "run python -m scripts.make_reference"


def test_every_doc_is_linked_and_every_link_leads_somewhere():
    linked = set()
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
            linked.add((page.parent / target).resolve())
    assert {page.resolve() for page in (ROOT / "docs").glob("*.md")} <= linked
