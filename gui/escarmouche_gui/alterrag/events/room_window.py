"""Pairings, the clock and the standings, for a screen that a whole hall reads."""

import time
from collections.abc import Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QHideEvent, QKeyEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.rounds import round_name
from escarmouche.alterrag.tournament.running import clock_text, seconds_left
from escarmouche.alterrag.tournament.standings import standings
from escarmouche.common.audience import players_copy
from escarmouche.common.language import tr
from escarmouche.reports.alterrag import day
from escarmouche.reports.alterrag.day import Listing
from escarmouche_gui.alterrag.events.round_clock import TICK_MS
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.widgets.basics import action
from escarmouche_gui.widgets.dialogs import asks_for_manual
from escarmouche_gui.widgets.systems import keys
from escarmouche_gui.widgets.theme import colour, font

# More lines than this would be too small to read, so longer tables take turns.
_MOST_LINES, _FEWEST_LINES, _SECONDS_A_PAGE = 16, 10, 8
_WARNING_SECONDS = 10 * 60
_ALIGNMENTS = {
    "<": Qt.AlignmentFlag.AlignLeft,
    "^": Qt.AlignmentFlag.AlignHCenter,
    ">": Qt.AlignmentFlag.AlignRight,
}


def _write(
    painter: QPainter, box: QRectF, text: str, align: str, tone: str, *, bold: bool = False
) -> None:
    """As large as the box allows, a little smaller for a long text, and then cut short."""
    size = max(6, round(box.height() * 0.64))
    painter.setFont(font(size, bold=bold))
    if (width := painter.fontMetrics().horizontalAdvance(text)) > box.width():
        painter.setFont(font(max(6, int(size * max(0.7, box.width() / width))), bold=bold))
    shown = painter.fontMetrics().elidedText(
        text, Qt.TextElideMode.ElideRight, int(box.width()) + 2
    )
    painter.setPen(colour(tone))
    painter.drawText(box, _ALIGNMENTS[align] | Qt.AlignmentFlag.AlignVCenter, shown)


class RoomWindow(QWidget):
    """`view` is "both", "pairings" or "standings"."""

    manual_page = "alterrag-day"

    def __init__(self, editor: Editor[Event]) -> None:
        super().__init__(editor, Qt.WindowType.Window)
        self._editor, self.view = editor, "both"
        self.listings: list[Listing] = []
        self.setWindowTitle(tr("Room screen"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        views = {
            "both": tr("Pairings and standings"),
            "pairings": tr("Pairings by name"),
            "standings": tr("Standings"),
        }
        for number, (key, text) in enumerate(views.items(), 1):
            action(self, text, partial(self._choose, key), "", str(number))
        action(
            self,
            tr("Full screen"),
            self._toggle_full_screen,
            "",
            *keys("F11", macos=["Ctrl+Meta+F"]),
        )
        action(self, tr("Close"), self.close, "", "Esc")
        for each in self.actions():
            each.setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        self._timer = QTimer(self, interval=TICK_MS)
        self._timer.timeout.connect(self._tick)
        self._second = 0
        self._is_stale = True
        self.resize(960, 540)
        editor.watch(self._follow)

    def open(self) -> None:
        """On another screen than the organiser's, if there is one."""
        others = [each for each in QGuiApplication.screens() if each is not self._editor.screen()]
        if others:
            self.move(others[0].geometry().topLeft())
        self.showFullScreen()
        self.activateWindow()

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()
        self._tick()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not asks_for_manual(self, event):
            super().keyPressEvent(event)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _choose(self, view: str) -> None:
        self.view, self._is_stale = view, True
        self._tick()

    def _follow(self, _: Event) -> None:
        """It catches up at its next tick, so that it never slows the typing of results."""
        self._is_stale = True

    def _tick(self) -> None:
        if self._is_stale:
            event = players_copy(self._editor.document)
            pairings = [day.by_name(event, len(event.rounds) - 1)] if event.rounds else []
            ranking = [day.standings_listing(event, standings(event), brief=True)]
            has_results = any(game.has_result for each in event.rounds for game in each.games)
            views = {"both": pairings + ranking if has_results else pairings, "pairings": pairings}
            self.listings = views.get(self.view) or ranking
        if self._is_stale or self._second != int(time.time()):
            self._is_stale, self._second = False, int(time.time())
            self.update()

    def panels(self) -> list[tuple[Listing, Sequence[Sequence[str]], str]]:
        """What is in view now: each with its rows, and its page number if it has several."""
        panels = []
        for listing in self.listings:
            across = 2 if len(self.listings) == 1 and len(listing.rows) > _MOST_LINES else 1
            pages = max(1, ceil(len(listing.rows) / (_MOST_LINES * across)))
            lines = ceil(len(listing.rows) / (pages * across))
            page = self._second // _SECONDS_A_PAGE % pages
            for part in range(page * across, (page + 1) * across):
                rows = listing.rows[part * lines : (part + 1) * lines]
                panels.append((listing, rows, f"{page + 1} / {pages}" if pages > 1 else ""))
        return panels

    def paintEvent(self, event: QPaintEvent) -> None:
        document, margin = self._editor.document, self.height() / 40
        inner = QRectF(self.rect()).adjusted(margin, margin / 2, -margin, -margin)
        head = QRectF(inner.left(), inner.top(), inner.width(), inner.height() * 0.17)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("window"))
            self._paint_head(painter, head, document)
            panels = self.panels()
            lines = max([_FEWEST_LINES, *(len(rows) for _, rows, _ in panels)])
            width = (inner.width() + margin) / max(1, len(panels)) - margin
            for at, (listing, rows, page) in enumerate(panels):
                box = QRectF(
                    inner.left() + at * (width + margin),
                    head.bottom(),
                    width,
                    (inner.height() - head.height()) / (lines + 1.7),
                )
                self._paint_panel(painter, box, listing, rows, page)

    def _paint_head(self, painter: QPainter, head: QRectF, event: Event) -> None:
        names = QRectF(head.left(), head.top(), head.width() * 0.62, head.height() * 0.4)
        _write(painter, names, event.name, "<", "muted")
        if event.rounds:
            below = names.translated(0, names.height()).adjusted(0, 0, 0, head.height() * 0.2)
            _write(painter, below, str(round_name(len(event.rounds) - 1)), "<", "text", bold=True)
            left = seconds_left(event, self._second)
            tone = "bad" if left < 0 else "warning" if left <= _WARNING_SECONDS else "accent"
            is_running = event.rounds[-1].clock.started is not None
            box = head.adjusted(names.width(), -head.height() * 0.2, 0, head.height() * 0.2)
            _write(painter, box, clock_text(left), ">", tone if is_running else "muted", bold=True)

    @staticmethod
    def _paint_panel(
        painter: QPainter, line: QRectF, listing: Listing, rows: Sequence[Sequence[str]], page: str
    ) -> None:
        """`line` is the box of its first line."""
        height, pad = line.height(), line.height() / 4
        painter.fillRect(line.adjusted(0, 0, 0, 0.7 * height), colour("selection"))
        title = line.adjusted(pad, 0, -pad, 0)
        beside_page = title.adjusted(0, 0, -2.4 * height, 0) if page else title
        _write(painter, beside_page, listing.title, "<", "accent", bold=True)
        _write(painter, title, page, ">", "muted")
        for at, cells in enumerate((listing.headings, *rows)):
            box = QRectF(line.left(), line.bottom(), line.width(), 0.7 * height)
            if at:
                box = line.translated(0, (at + 0.7) * height)
                painter.fillRect(box, colour("card" if at % 2 else "sidebar"))
            left = box.left()
            for text, share, align in zip(cells, listing.shares, listing.align, strict=True):
                width = box.width() * share / sum(listing.shares)
                cell = QRectF(left + pad, box.top(), width - 2 * pad, box.height())
                _write(painter, cell, text, align, "text" if at else "muted", bold=align == "^")
                left += width
