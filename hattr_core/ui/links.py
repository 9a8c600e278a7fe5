"""Links from a list or a chart to the pages that explain it, with the same store and settings."""

from html import escape as html
from urllib.parse import urlencode

from hattr_core.model import Item, Model, Settings
from hattr_core.model.settings import default_model
from hattr_core.ui import state
from hattr_core.ui.controls import opening_attributes


def query(model: Model, adjective: str = "", noun: str = "") -> dict[str, str]:
    """Return the parameters for a phrase under a model, less those that are the defaults."""
    parameters = _phrase_query(adjective, noun, model.settings)
    if model.settings.model == default_model(model.store, model.settings.subcorpus):
        del parameters["model"]
    if opening := opening_attributes(model.store, model.settings.model):
        attributes = parameters.pop("attributes", "ten")
        if attributes != opening:
            parameters["attributes"] = attributes
    return parameters


def to_explore(phrase: Item, model: Model, store: str = "") -> str:
    """Return an HTML link to a phrase. `store` names the model's store if another one is open."""
    parameters = query(model, *phrase)
    if store:
        parameters["store"] = store
    return _link(" ".join(phrase).strip(), "/", parameters)


def to_page(text: str, page: str, model: Model, /, **parameters: str) -> str:
    """Return an HTML link to a page, with some parameters of its own."""
    return _link(text, f"/{page}", query(model) | parameters)


def explore_url(adjective: str, noun: str, settings: Settings) -> str:
    """Return the address of a phrase in Explore, on the open store and with exactly `settings`."""
    return state.url("/", _phrase_query(adjective, noun, settings))


def _phrase_query(adjective: str, noun: str, settings: Settings) -> dict[str, str]:
    named = {"adjective": adjective, "noun": noun, "store": state.param("store")}
    return {name: value for name, value in named.items() if value} | settings.to_query()


def _link(text: str, path: str, parameters: dict[str, str]) -> str:
    return f'<a class="onward" href="{path}?{html(urlencode(parameters))}">{html(text)}</a>'
