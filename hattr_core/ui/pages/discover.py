"""Discover: ranked lists to find examples in, and the attributes of a user's own phrases."""

from hattr_core.ui import controls, stores, views
from hattr_core.ui.discover import lists, pasted

model = controls.current_model(stores.current_store())
listings = {
    "ambiguous": ("Ambiguous adjectives", lists.ambiguous),
    "overturned": ("Overturned readings", lists.overturned),
    "typical": ("Typical words", lists.typical),
    "nearest": ("Nearest profiles", lists.nearest),
    "text": ("Your own text", pasted.show),
}
view = views.view({name: title for name, (title, _) in listings.items()})
listings[view][1](model)
