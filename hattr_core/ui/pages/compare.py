"""Compare: phrases side by side, or one phrase across sources."""

from hattr_core.ui import controls, stores, views
from hattr_core.ui.compare import panels

model = controls.current_model(stores.current_store())
view = views.view(
    {
        "phrases": "Phrases side by side",
        "sources": "One phrase across models or corpora",
    }
)

if view == "phrases":
    panels.phrases(model)
else:
    panels.sources(model.store)
