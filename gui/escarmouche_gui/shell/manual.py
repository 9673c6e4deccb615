"""The manual, offline and in the user's language."""

import re
from collections.abc import Callable
from pathlib import Path
from unicodedata import normalize

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence, QTextCursor
from PySide6.QtWidgets import QLineEdit, QWidget

from escarmouche.common.language import current_language, tr, tr_count
from escarmouche.common.settings import Settings
from escarmouche.common.text import bare
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.shell.manual_pages import PAGES, for_games_played, is_shown
from escarmouche_gui.shell.manual_text import ManualText
from escarmouche_gui.widgets.basics import action, button, card, column, row, tool
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.systems import keys
from escarmouche_resources import manual_folder

_NARROWEST = 860
# Pictures, bold, code and the targets of links.
_MARKUP = re.compile(r"!\[[^]]*\]\([^)]*\)|\*\*|`|\]\([^)]*\)|\[")


def page_file(page: str) -> Path:
    translated = manual_folder() / current_language() / f"{page}.md"
    return translated if translated.exists() else manual_folder() / f"{page}.md"


def _title(page: str) -> str:
    return page_file(page).read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")


def _searchable(text: str) -> str:
    """Without case or accents, and of the same length, so that a place in it is one in the text."""
    return text.translate(
        {ord(each): normalize("NFKD", each)[0].lower() for each in set(text)}
    ).replace("’", "'")


class Manual(Dialog):
    """`keep_open` shows a page in a window of its own, which then replaces this one."""

    def __init__(
        self,
        parent: QWidget | None,
        page: str,
        settings: Settings,
        keep_open: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(parent, tr("Manual"))
        self._settings = settings
        # For each page, how often it has the text searched for.
        self._places: dict[str, int] = {}
        title: Field[str] = Field(
            "",
            _title,
            detail=self._mentions,
            tone=lambda page: "faint" if self._places and not self._places[page] else "text",
        )
        self.pages = Table(RowsModel(None, [title]), tr("Contents"), headed=False)
        self._listed = [each for each in PAGES if is_shown(each, settings)]
        self.pages.rows.set_rows(self._listed)
        self.text = ManualText()
        self.text.anchorClicked.connect(self._follow)
        self.search = QLineEdit(placeholderText=tr("Search the manual"))
        self.search.setAccessibleName(self.search.placeholderText())
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find)
        action(
            self, tr("Search the manual"), self.search.setFocus, "", QKeySequence.StandardKey.Find
        )
        self._trail: list[tuple[int, int]] = []  # each page left by a link, and how far down
        self.back = action(
            self,
            tr("Back"),
            self._go_back,
            "arrow-left",
            *keys("Alt+Left", macos=["Ctrl+[", "Alt+Left"]),
        )
        self.back.setEnabled(False)
        ends = row(tool(self.back), (button(tr("Close"), self.accept), 1))
        if keep_open:
            keep = action(
                self, tr("Keep open while I work"), lambda: self._move(keep_open), "open-in-new"
            )
            ends.insertWidget(1, tool(keep))
        side = card((self.pages, 1), self.search, ends, margin=6)
        side.setFixedWidth(250)
        self.setLayout(column(row(side, (card((self.text, 1), margin=4), 1)), margin=10))
        self.fit(1160, 720)
        self.pages.selected.connect(self._show)
        self._turn_to(page)
        self.text.setFocus()

    def _turn_to(self, page: str) -> None:
        """That of a hidden game joins the list once something leads to it."""
        if page not in self._listed:
            self._listed = [*self._listed, page]
            self.pages.rows.set_rows(self._listed)
        self.pages.selection.select((self._listed.index(page),))

    def show_apart(self) -> None:
        self.setWindowFlags(Qt.WindowType.Window)  # a dialog would stay over the main window
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        # To the right, where it leaves the library and the menus in sight.
        room = self.screen().availableGeometry()
        self.resize(min(self.width(), max(_NARROWEST, room.width() * 2 // 3)), self.height())
        self.move(room.right() - self.width(), room.top())
        self.show()
        self.activateWindow()

    def _move(self, keep_open: Callable[[str], object]) -> None:
        page = self._listed[self.pages.currentIndex().row()]
        self.accept()
        keep_open(page)

    def _text_of(self, page: str) -> str:
        return for_games_played(page_file(page).read_text(encoding="utf-8"), self._settings)

    def _show(self) -> None:
        for page in self.pages.selection.values:
            self.text.show_page(self._text_of(page), page_file(page).parent)

    def _mentions(self, page: str) -> str:
        count = self._places.get(page, 0)
        return tr_count("{count} mention", "{count} mentions", count) if count else ""

    def _filter(self, query: str) -> None:
        wanted = _searchable(" ".join(query.split()))
        texts = (
            {page: " ".join(self._text_of(page).split()) for page in self._listed} if wanted else {}
        )
        self._places = {
            page: _searchable(_MARKUP.sub("", text)).count(wanted) for page, text in texts.items()
        }
        self.pages.refit()

    def _find(self) -> None:
        """The next mention, in this page or else in the next one that has any."""
        if self._select_next():
            return
        here = self.pages.currentIndex().row()
        for at in (*range(here + 1, len(self._listed)), *range(here + 1)):
            if self._places.get(self._listed[at]):
                self.pages.selection.select((at,))
                self.text.moveCursor(QTextCursor.MoveOperation.Start)
                self._select_next()
                return

    def _select_next(self) -> bool:
        wanted, cursor = _searchable(" ".join(self.search.text().split())), self.text.textCursor()
        at = _searchable(self.text.document().toRawText()).find(wanted, cursor.position())
        if wanted and at >= 0:
            cursor.setPosition(at)
            cursor.setPosition(at + len(wanted), QTextCursor.MoveMode.KeepAnchor)
            self.text.setTextCursor(cursor)
        return bool(wanted) and at >= 0

    def _go_back(self) -> None:
        page, depth = self._trail.pop()
        self.back.setEnabled(bool(self._trail))
        self.pages.selection.select((page,))
        self.text.document().size()  # which lays the page out, so that it can be scrolled
        self.text.verticalScrollBar().setValue(depth)

    def _follow(self, link: QUrl) -> None:
        self._trail.append((self.pages.currentIndex().row(), self.text.verticalScrollBar().value()))
        self.back.setEnabled(True)
        if (page := Path(link.path()).stem) in PAGES:
            self._turn_to(page)
        block = self.text.document().begin()
        while link.fragment() and block.isValid():
            if block.blockFormat().headingLevel() and bare(block.text()) == bare(link.fragment()):
                top = self.text.document().documentLayout().blockBoundingRect(block).top()
                self.text.verticalScrollBar().setValue(round(top))
                return
            block = block.next()
