"""The model for Python and notebooks: a result that draws itself and can be saved."""

from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hattr_core import model
from hattr_core.charts import captions, export, phrase
from hattr_core.errors import InputError
from hattr_core.tables import writing

if TYPE_CHECKING:
    import altair as alt
    import pandas as pd


def explain(
    adjective: str, noun: str, store: Path | str | None = None, **settings: Any
) -> "Result":
    """One phrase. `store` is a store's folder, and `settings` are the fields of Settings."""
    return Result.of(model.explain(adjective, noun, store, **settings))


class Result(model.Explanation):
    """An explanation with its figure and its table."""

    @classmethod
    def of(cls, explanation: model.Explanation) -> "Result":
        return cls(**{each.name: getattr(explanation, each.name) for each in fields(explanation)})

    @property
    def caption(self) -> str:
        return phrase.figure_caption(self)

    def chart(self) -> "alt.ConcatChart":
        return phrase.figure(self)

    def table(self) -> "pd.DataFrame":
        return phrase.table(self).set_index("attribute")

    def save(self, file: Path | str) -> None:
        """Write the figure (.svg, .png, .pdf) or the table (.csv, .tex), with its caption."""
        file = Path(file).expanduser()
        form, caption = file.suffix.lower().removeprefix("."), phrase.table_caption(self)
        if form in export.FORMATS:
            content = self._drawn(form)
        elif form == "csv":
            content = writing.to_csv(captions.with_caption(phrase.table(self), caption))
        elif form == "tex":
            content = writing.to_latex(phrase.narrow_table(self), caption).encode()
        else:
            raise InputError(
                f"{file} names no format. End it with .svg, .png or .pdf for the figure, "
                "or with .csv or .tex for the table."
            )
        export.write(file, content)

    def _repr_svg_(self) -> str:
        # Altair's own display would fetch Vega from the network, and be blank in a saved notebook.
        return self._drawn("svg").decode()

    def _drawn(self, form: str) -> bytes:
        return export.render(self.chart(), self.caption, form)
