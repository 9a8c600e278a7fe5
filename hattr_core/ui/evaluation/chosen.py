"""The score that is open on the page, and what its exports must say about it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import pandas as pd

from hattr_core.charts import captions
from hattr_core.evaluation import report
from hattr_core.evaluation.evaluation_set import EvaluationSet
from hattr_core.evaluation.results import Evaluation
from hattr_core.model import Model
from hattr_core.ui.evaluation import cache, tables


@dataclass(frozen=True)
class ChosenScore:
    """A model and the items that it is scored on."""

    model: Model  # with exactly the settings that were scored
    test_set: EvaluationSet
    warnings: Sequence[str] = ()  # that the threshold was tuned, or the pattern is thin

    @property
    def result(self) -> Evaluation:
        """The scores and the answer for each item, from the cache."""
        return cache.result(self.model.store, self.model.settings, self.test_set)

    def caption(
        self,
        subject: str,
        *others: Model,
        notes: Sequence[str] = (),
        varied: Collection[str] = (),
    ) -> str:
        """Name the subject, the gold, n, the warnings, and each model's corpus and settings."""
        gold = self.test_set.gold
        said = [*notes, *self.warnings, *self.test_set.notes, *report.credit(gold)]
        about = [subject, f"Gold: {gold.name}, n = {len(self.test_set.items):,}."]
        text = " ".join([*about, *dict.fromkeys(said)])
        return captions.caption(text, self.model, *others, varied=varied)

    def export(
        self,
        table: pd.DataFrame,
        name: str,
        caption: str,
        figure: Callable[[], Any] | None = None,
        **more: Any,
    ) -> None:
        """Offer downloads whose names start with the gold's, and so tell if a model labelled it."""
        gold = PurePath(self.test_set.gold.name).stem.replace("(", "").replace(")", "")
        tables.downloads(table, f"{gold[:40]} {name}", caption, figure, **more)
