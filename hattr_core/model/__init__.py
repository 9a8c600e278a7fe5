"""The structured vector space model: vectors, composition and selection."""

from hattr_core.model.explanation import Explanation
from hattr_core.model.lookup import Lookup
from hattr_core.model.settings import Settings
from hattr_core.model.space import Item, Model, Prediction, explain

__all__ = ["Explanation", "Item", "Lookup", "Model", "Prediction", "Settings", "explain"]
