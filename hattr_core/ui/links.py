"""Links from a list or a chart to the pages that explain it, with the same store and settings."""

from html import escape as html

from hattr_core.model import Model
from hattr_core.model.settings import default_model
from hattr_core.ui import state
from hattr_core.ui.controls import opening_attributes


def url(page: str, model: Model, /, **parameters: str) -> str:
    """Return the URL at which a page uses this model, with some parameters of its own.

    A default that Explore shares is left out, so that following the link chooses nothing.
    """
    store, query = model.store, model.settings.to_query()
    if opening := opening_attributes(store, model.settings):
        query.setdefault("attributes", "ten")
    defaults = {"model": default_model(store, model.settings.subcorpus), "attributes": opening}
    needed = {k: v for k, v in query.items() if v != defaults.get(k) or v == state.param(k)}
    parameters.setdefault("store", state.param("store"))
    return state.url(f"/{page}", parameters | needed)


def link(text: str, href: str, title: str = "") -> str:
    """Return an HTML link that opens one of the app's pages in the same session."""
    return f'<a class="onward" href="{html(href)}" title="{html(title)}">{html(text)}</a>'
