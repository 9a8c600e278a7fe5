"""Results kept between redraws. A store and a gold are keys by identity, so neither goes stale."""

from functools import lru_cache

from hattr_core.evaluation.experiments import Experiment, run_experiment
from hattr_core.evaluation.trial import Result, Trial
from hattr_core.model import Model, Settings
from hattr_core.store import Store
from hattr_core.tables import UserFile
from hattr_core.tables.gold import Gold, read_gold


@lru_cache(maxsize=4)
def gold(file: UserFile, attributes: tuple[str, ...]) -> Gold:
    return read_gold(file, attributes)


@lru_cache(maxsize=8)
def experiment(store: Store, settings: Settings, gold: Gold, tune: bool) -> Experiment:
    return run_experiment(Model(store, settings), gold, tune=tune)


@lru_cache(maxsize=2)
def result(store: Store, settings: Settings, trial: Trial) -> Result:
    return trial.run(Model(store, settings))
