"""The box that filters a table as one types."""

from escarmouche_gui.editing.views import Table, Tree
from escarmouche_gui.widgets.controls import SearchEdit


def search_box(view: Table | Tree, prompt: str, width: int = 220) -> SearchEdit:
    assert view.proxy is not None
    search = SearchEdit(view, prompt)
    search.setFixedWidth(width)
    search.textChanged.connect(view.proxy.search)
    return search
