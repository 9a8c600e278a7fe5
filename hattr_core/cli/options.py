"""The options that several commands share."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

StoreFolder = Annotated[
    Path | None, typer.Option("--store", metavar="DIR", help="A store. Default: the shipped one.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
CorpusFormat = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Read every file as this format, whatever its name."),
]
TextFields = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME",
        help="A column or JSON field that holds text. Repeat it for more; FILE:NAME applies to one "
        "file.",
    ),
]
Construction = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="Count only attributive, predicative or other uses. Default: all."
    ),
]
ColumnRoles = Annotated[
    str | None,
    typer.Option(
        "--columns",
        metavar="ROLE=HEADING,...",
        help="Which of a table's columns hold what, such as reading=label,phrase=text.",
    ),
]

# Each option's placeholder and help. `describe_choices` writes the help that is None here.
_SETTINGS = {
    "model": ("NAME", None),
    "attributes": (
        "SET",
        "ten, everyday, senses, wide, or names joined by commas. Default: those that the store "
        "was built with, but ten if it has the wide ones.",
    ),
    "compose": ("HOW", None),
    "select": ("METHOD", None),
    "patterns": ("LIST", "Such as A1,A3,N2. A side with none named keeps all of its patterns."),
    "weights": ("LIST", "Pattern weights, such as A2=0.5,N2=2. Default: 1."),
    "threshold": ("N", "TSel's threshold. Default: 10, but the tables of `evaluate` tune it."),
    "filter": ("PATTERN", "Keep only adjectives that P1, or one of A1-A5, has found."),
    "subcorpus": ("NAME", "Use one subcorpus; `hattr info` lists them."),
}


class Commands(TyperGroup):
    """Completes only the called command's help, so that the others start without the model."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Find the command that the arguments name."""
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            describe_choices(command)
        return name, command, rest


def describe_choices(command: Any) -> None:
    """Write the help of --model, --compose and --select from the model's declarations."""
    options = {option.name: option for option in command.params}
    if not options.keys() >= _SETTINGS.keys():
        return
    from hattr_core.model import Settings
    from hattr_core.model.composition import COMPOSITIONS
    from hattr_core.model.scorers import MODELS
    from hattr_core.model.selection import METHODS

    models = "; ".join(f"{key}: {model.summary}" for key, model in MODELS.items())
    options["model"].help = (
        f"{models}. Default: smoothed on the whole shipped store, and paper on any other store or "
        "one subcorpus."
    )
    compositions = "; ".join(f"{key}: {each.title}" for key, each in COMPOSITIONS.items())
    options["compose"].help = f"{compositions}. Default: {Settings().composition}."
    methods = "; ".join(f"{key} {method.rule}" for key, method in METHODS.items())
    defaults = ", ".join(f"{Settings(key).method} for {key}" for key in MODELS)
    options["select"].help = f"{methods}. Default: {defaults}."


@contextmanager
def progress_bars() -> Iterator[Callable[[str, float], None]]:
    """Yield a function that takes a title and the share done, and draws it on standard error."""
    from tqdm import tqdm

    layout = "{desc:<18}{percentage:4.0f}% |{bar}| {elapsed} done, {remaining} to go"
    pause = 0.2 if sys.stderr.isatty() else 10  # a log file needs few lines
    bars: dict[str, Any] = {}

    def advance(title: str, share: float) -> None:
        if share < 1 and title not in bars:
            bar = tqdm(desc=title, total=1.0, bar_format=layout, mininterval=pause)
            bars[title] = stack.enter_context(bar)
        if title in bars:
            bars[title].update(min(share, 1.0) - bars[title].n)
            if share >= 1:
                bars.pop(title).close()

    with ExitStack() as stack:
        yield advance


def with_model(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options --store, --model, --attributes and so on.

    The command receives them as its parameter `model` or, if it has to make the Model itself, as
    `store` and `settings`.
    """

    @wraps(command)
    def run(store: Path | None, **given: Any) -> None:
        from hattr_core.model import Model, Settings
        from hattr_core.store import Store

        settings = Settings.from_query({name: given.pop(name) for name in _SETTINGS})
        if "settings" in inspect.signature(command).parameters:
            command(store=Store.open(store), settings=settings, **given)
        else:
            command(model=Model(Store.open(store), settings), **given)

    options: dict[str, Any] = {"store": StoreFolder} | {
        name: Annotated[str | None, typer.Option(f"--{name}", metavar=metavar, help=text)]
        for name, (metavar, text) in _SETTINGS.items()
    }
    parameters = inspect.signature(command).parameters.values()
    own = [each for each in parameters if each.name not in ("model", "store", "settings")]
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in options.items()
    ]
    run.__signature__ = inspect.Signature(own + added)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in own + added}
    return run
