"""A document's past states, day by day, to look at, print or bring back."""

import datetime
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice

from PySide6.QtCore import QDate, QLocale
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from escarmouche.common.language import current_language, labelled, tr
from escarmouche.common.values import Document
from escarmouche.documents.comparison import compared
from escarmouche.documents.kinds import kind_of
from escarmouche.library.history import Step
from escarmouche.operations.history import (
    PastState,
    bring_back,
    document_at,
    heirlooms_at_stake,
    past_states,
)
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import button, card, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog, Question
from escarmouche_gui.widgets.pages import Pages
from escarmouche_gui.widgets.text_box import TextBox
from escarmouche_gui.widgets.waiting import in_background

_FIRST_SHOWN, _MOST_LINES = 60, 2_000


@dataclass(frozen=True, slots=True)
class _Line:
    """Only the first line of a day names it."""

    day: str
    state: PastState


def _day_text(day: datetime.date) -> str:
    return QLocale(current_language()).toString(
        QDate(day.year, day.month, day.day), "ddd d MMM yyyy"
    )


def _lines_of(document: Document) -> list[str]:
    return list(islice(kind_of(document).lines(document), _MOST_LINES))


class HistoryDialog(Dialog):
    manual_page = "history"

    def __init__(self, parent: QWidget, store: Store, document_id: str) -> None:
        self._present = store.library.load(document_id).document
        super().__init__(parent, labelled(tr("History"), self._present.name[:80]))
        self._store, self._id, self._most = store, document_id, _FIRST_SHOWN
        self._shown: Document | None = None
        columns: list[Field[_Line]] = [
            Field(tr("Date"), lambda each: each.day, width=136, bold=True),
            Field(
                tr("Time"),
                lambda each: f"{each.state.date:%H:%M}",
                width=56,
                tone=lambda _: "muted",
            ),
            Field(
                tr("Change"),
                lambda each: (
                    each.state.title + (f" · {tr('sent out')}" if each.state.was_sent else "")
                ),
                detail=lambda each: "\n".join(each.state.details),
            ),
        ]
        self.states = Table(RowsModel(None, columns), tr("History"))
        self.text, self.changes = TextBox(read_only=True), TextBox(read_only=True)
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setStyleSheet("font-family: monospace; font-size: 12px; border: none")
        self.changes.setStyleSheet("border: none")
        titles = tr("As it was"), tr("What bringing it back would change")
        for box, title in zip((self.text, self.changes), titles, strict=True):
            box.setAccessibleName(title)
        pages = Pages({titles[0]: lambda: self.text, titles[1]: lambda: self.changes})
        for title in reversed(titles):
            pages.show_page(title)
        self.earlier = button(tr("Show earlier changes"), self._show_more, "chevron-down")
        self.restore = button(tr("Bring it back"), self._bring_back, "restore", primary=True)
        self.lay_out(
            (row((card((self.states, 1), margin=6), 1), (card((pages, 1), margin=6), 1)), 1),
            buttons=(
                self.earlier,
                None,
                button(tr("Print…"), self._print, "printer"),
                button(tr("Close"), self.reject),
                self.restore,
            ),
        )
        self.fit(1180, 640)
        self.states.selected.connect(self._show_selected)
        self._list()
        self.states.selection.select_near(0)
        self.states.setFocus()

    def _list(self) -> None:
        states = past_states(self._store.library, self._id, self._most + 1)
        days = groupby(states[: self._most], lambda each: each.date.date())
        self.states.rows.set_rows(
            [
                _Line("" if at else _day_text(day), each)
                for day, own in days
                for at, each in enumerate(own)
            ]
        )
        self.earlier.setVisible(len(states) > self._most)

    def _show_more(self) -> None:
        self._most *= 3
        with refusing(self.earlier):
            self.states.setFocus()
            self._list()

    def _show_selected(self) -> None:
        self._shown = None
        with refusing(self.states):
            for line in self.states.selection.values:
                self._shown = document = document_at(self._store.library, self._id, line.state)
                lines = in_background(self, self.windowTitle(), partial(_lines_of, document)) or ()
                self.text.setPlainText("\n".join((document.name, *lines)))
                changes = [each.text for each in compared(self._present, document)[:_MOST_LINES]]
                self.changes.setPlainText("\n".join(changes) or tr("Nothing differs."))
        self.restore.setEnabled(self._shown not in (None, self._present))

    def _print(self) -> None:
        from escarmouche_gui.widgets.preview import preview_documents

        if self._shown:
            preview_documents(self, [self._shown])

    def _bring_back(self) -> None:
        def run(step: Step) -> None:
            with refusing(self.restore):
                self._store.run(step)
                self.accept()

        with refusing(self.restore):
            for line in self.states.selection.values:
                step = bring_back(self._store, self._id, line.state)
                if doubts := heirlooms_at_stake(self._store, step):
                    text = " ".join(doubts)
                    Question(
                        self, self.windowTitle(), text, tr("Do it anyway"), partial(run, step)
                    ).open()
                else:
                    run(step)
