"""A shared page on the players' screen."""

from PySide6.QtWidgets import QWidget

from escarmouche.common.audience import players_copy
from escarmouche.notebook.markup import plain_lines
from escarmouche.notebook.page import Page
from escarmouche_gui.editing.stage import Showing
from escarmouche_gui.editing.store import Store
from escarmouche_gui.notebook.page_view import PageView
from escarmouche_gui.widgets.basics import column
from escarmouche_gui.widgets.picture_view import PictureView


class Handout(QWidget):
    """The page as it was when it was shown, so that nobody watches the game master type."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page = players_copy(page)
        if len(page.pictures) == 1 and not any(plain_lines(page.text)):
            self.setLayout(column(PictureView(page.pictures[0].content)))
            return
        self.text = PageView(24)
        self.text.setReadOnly(True)
        self.text.show_markdown(page.text, page.contents)
        self.text.rich.setDocumentMargin(48)
        self.setLayout(column(self.text))


def show_handout(store: Store, page_id: str, name: str) -> None:
    def view() -> QWidget:
        return Handout(store.document(Page, page_id) or Page(name=name))

    store.stage.show(Showing(page_id, name, view))
