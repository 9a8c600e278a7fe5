"""Compare: phrases side by side, one phrase across sources, and a word with all its partners."""

from hattr_core.ui import controls, stores, views
from hattr_core.ui.compare import heat_map, panels

model = controls.current_model(stores.current_store())
view = views.view(
    {
        "phrases": "Phrases side by side",
        "sources": "One phrase across models or corpora",
        "nouns": "An adjective’s nouns",
        "adjectives": "A noun’s adjectives",
    }
)

if view == "phrases":
    panels.phrases(model)
elif view == "sources":
    panels.sources(model.store)
elif view == "nouns":
    heat_map.show(model, "adjective", panels.leading_phrase(model).adjective)
else:
    heat_map.show(model, "noun", panels.leading_phrase(model).noun)
