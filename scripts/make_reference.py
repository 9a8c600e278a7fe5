"""Write the parts of the docs that come from the code: the commands and the pattern table.

python -m scripts.make_reference
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from hattr_core.cli import cli
from hattr_core.patterns import PATTERNS

DOCS = Path(__file__).parent.parent / "docs"


def main() -> None:
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")


def pages() -> dict[Path, str]:
    """Each page as it should be."""
    commands = "\n".join(_commands(typer.main.get_command(cli), "hattr"))
    parts = [("commands.md", "commands", commands), ("method.md", "patterns", _patterns())]
    found = {}
    for name, mark, part in parts:
        before, after = re.split(
            f"(?s)<!-- {mark} -->.*<!-- /{mark} -->", (DOCS / name).read_text("utf-8")
        )
        found[DOCS / name] = f"{before}<!-- {mark} -->\n{part}\n<!-- /{mark} -->{after}"
    return found


def _patterns() -> str:
    rows = (
        _row(label if each.in_paper else f"{label}\\*", f"`{each.marked}`", each.example)
        for label, each in PATTERNS.items()
    )
    return "\n".join(["| | Pattern | Example |", "|---|---|---|", *rows])


def _commands(group: Any, prefix: str) -> Iterator[str]:
    described = ""  # the command that first listed the model's options
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _commands(command, f"{prefix} {name}")
            continue
        arguments = [p.metavar for p in command.params if p.param_type_name == "argument"]
        options = [p for p in command.params if p.param_type_name == "option"]
        yield f"## {' '.join([prefix, name, *arguments])}\n\n{' '.join(command.help.split())}\n"
        names = [option.name for option in options]
        if "compose" in names and described:
            options = options[: names.index("store")]
            yield f"It takes `{described}`'s options from `--store` on.\n"
        elif "compose" in names:
            described = name
        if options:
            yield "\n".join(["| Option | Meaning |", "|---|---|", *map(_option, options), ""])


def _option(option: Any) -> str:
    flags = ", ".join(option.opts + option.secondary_opts)
    default = f" Default: {option.default:,}." if type(option.default) is int else ""
    return _row(f"`{flags} {option.metavar or ''}".strip() + "`", option.help + default)


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    main()
