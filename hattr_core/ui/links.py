"""Links from a list or a chart to the pages that explain it, with the same store and settings."""

from html import escape as html
from urllib.parse import urlencode

from hattr_core.model import Item, Settings
from hattr_core.ui.text import explore_query


def to_explore(phrase: Item, settings: Settings, store: str = "", new_tab: bool = False) -> str:
    query = explore_query(*phrase, settings) | ({"store": store} if store else {})
    return _link(" ".join(phrase).strip(), "/", query, new_tab)


def to_page(text: str, page: str, settings: Settings, **query: str) -> str:
    return _link(text, f"/{page}", explore_query("", "", settings) | query)


def _link(text: str, path: str, query: dict[str, str], new_tab: bool = False) -> str:
    target = ' target="_blank"' * new_tab
    return f'<a class="onward" href="{path}?{html(urlencode(query))}"{target}>{html(text)}</a>'
