"""One box that finds the words of every document, and the menus' commands."""

from collections.abc import Iterator
from functools import partial
from operator import call
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from escarmouche.common.errors import InputError
from escarmouche.common.language import tr, tr_count
from escarmouche.common.text import fold, matches
from escarmouche.documents.kinds import KINDS
from escarmouche.library.search import Hit, SearchIndex, words_of
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.passages import show_passage
from escarmouche_gui.editing.views import Table
from escarmouche_gui.shell.kinds import KIND_VIEWS
from escarmouche_gui.shell.workspace import Workspace
from escarmouche_gui.widgets.basics import button, card, label
from escarmouche_gui.widgets.controls import SearchEdit
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.steps import Steps, Work

_MOST_SHOWN, _MOST_COMMANDS = 30, 5
_AT_A_TIME = 20
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


class Found(NamedTuple):
    name: str
    detail: str
    aside: str
    glyph: str
    target: Hit | QAction


def _commands(menu: QMenu, path: str) -> Iterator[Found]:
    for each in menu.actions():
        text = each.text().replace("&&", "\0").replace("&", "").replace("\0", "&")
        if isinstance(inner := QMenu.menuInAction(each), QMenu):
            yield from _commands(inner, f"{path} › {text}")
        elif text and each.isEnabled():
            chord = each.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            yield Found(text, path, chord, "menu", each)


class SearchDialog(Dialog):
    manual_page = "notebook"

    def __init__(self, window: Workspace) -> None:
        super().__init__(window, tr("Search everything"))
        self._window, self._index = window, SearchIndex(window.store.library)
        menus = window.menuBar().findChildren(QMenu, options=_DIRECT)
        found = (e for menu in menus for e in _commands(menu, menu.title().replace("&", "")))
        self._commands = list({each.target: each for each in found}.values())
        columns: list[Field[Found]] = [
            Field(
                "", lambda e: e.name, bold=True, detail=lambda e: e.detail, glyph=lambda e: e.glyph
            ),
            Field("", lambda each: each.aside, width=170, tone=lambda _: "muted"),
        ]
        advice = tr("Names, pages, notes, journals, gear, skills, and the menus' commands.")
        self.table = Table(RowsModel(None, columns), tr("Results"), advice, headed=False)
        self.query, self.status = SearchEdit(self.table, tr("Words to find")), label("", "muted")
        self.lay_out(
            self.query,
            (card(self.table), 1),
            buttons=(self.status, None, self.cancel_button(), button(tr("Open"), self._go)),
        )
        self.fit(720, 560)
        self.query.textChanged.connect(self._find)
        self.query.returnPressed.connect(self._go)
        self.table.chosen.connect(self._go)
        self._reading = Steps(self, self._catch_up())
        self.finished.connect(self._let_go)
        self.is_reading = True
        self._reading.start()

    def _let_go(self) -> None:
        self._reading.stop()
        self._index.close()

    def _catch_up(self) -> Work[None]:
        """A few documents at a time. What has been read so far can already be found."""
        try:
            unread = self._index.unread()
            for start in range(0, len(unread), _AT_A_TIME):
                left = len(unread) - start
                self.status.setText(
                    tr_count(
                        "{count} document is still to read",
                        "{count} documents are still to read",
                        left,
                    )
                )
                yield None
                readers = list(map(self._index.reader, unread[start : start + _AT_A_TIME]))
                self._index.add((yield partial(list, map(call, readers))))
        except InputError as error:
            self.status.setText(str(error))
            return
        finally:
            self.is_reading = False
        self._find()

    def _find(self) -> None:
        query = self.query.text()
        try:
            hits = self._index.find(query, _MOST_SHOWN)
        except InputError as error:
            self.status.setText(str(error))
            return
        rows = [
            Found(
                each.name,
                "" if each.passage.field == "name" else each.excerpt,
                str(KINDS[each.kind].label),
                KIND_VIEWS[each.kind].glyph,
                each,
            )
            for each in hits
        ]
        commands = [
            e for e in self._commands if query.strip() and matches(query, f"{e.detail} {e.name}")
        ]
        commands.sort(key=lambda each: not fold(each.name).startswith(fold(query)))
        # After the documents that have these words in their names.
        named = sum(each.passage.field == "name" for each in hits)
        rows[named:named] = commands[:_MOST_COMMANDS]
        self.table.rows.set_rows(rows)
        self.table.selection.select((0,))
        if not self.is_reading:
            full = tr("Only the first {count} are shown.", count=_MOST_SHOWN)
            nothing = tr("Nothing matches.") if query.strip() and not rows else ""
            self.status.setText(full if len(hits) == _MOST_SHOWN else nothing)

    def _go(self) -> None:
        for found in self.table.selection.values:
            words = words_of(self.query.text())
            self.accept()
            if isinstance(target := found.target, QAction):
                QTimer.singleShot(0, target, target.trigger)
                continue
            self._window.open(target.id)
            if self._window.tabs.current_id == target.id:
                self._window.when_open(partial(show_passage, passage=target.passage, words=words))
