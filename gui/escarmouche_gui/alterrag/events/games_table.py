"""The games of a round. A result is typed in its row, and a name is dragged onto another."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QModelIndex, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QWidget

from escarmouche.alterrag.terms import OUTCOMES
from escarmouche.alterrag.tournament.concessions import Concession, concessions
from escarmouche.alterrag.tournament.desk import labels_by_id
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.rounds import Game, Round, Scoring
from escarmouche.alterrag.tournament.running import result_text
from escarmouche.alterrag.tournament.standings import result_of
from escarmouche.alterrag.tournament.verdicts import fielded_faction
from escarmouche.common.language import labelled, tr
from escarmouche.common.text import DASH
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.theme import colour

RESULT_COLUMN = 2
_SEATS = {1: 0, 3: 1}


@dataclass(frozen=True, slots=True)
class GameRow:
    at: int
    table: str
    game: Game
    names: tuple[str, ...]
    details: tuple[str, ...]
    concessions: tuple[Concession, ...]

    def has_won(self, seat: int) -> bool:
        result = None if self.game.is_bye else result_of(self.game, seat, 0, Scoring())
        return result is not None and result.outcome in ("win", "forfeit-win")


def _rows(event: Event, number: int) -> list[GameRow]:
    played, labels, players = event.rounds[number], labels_by_id(event), event.players_by_id
    conceded = defaultdict(list)
    for each in concessions(event, number):
        conceded[each.game].append(each)

    def detail(key: str) -> str:
        points = (
            labelled(tr("Points"), played.points[key]) if number and key in played.points else ""
        )
        return " · ".join(
            filter(None, (points, fielded_faction(event, players[key]), players[key].club))
        )

    return [
        GameRow(
            at,
            DASH if game.is_bye else str(played.table_of(at)),
            game,
            (*map(labels.__getitem__, game.players), ""),
            (*map(detail, game.players), ""),
            tuple(conceded[at]),
        )
        for at, game in enumerate(played.games)
    ]


def _columns() -> list[Field[GameRow]]:
    def player(title: str, seat: int) -> Field[GameRow]:
        return Field(
            title,
            lambda each: each.names[seat],
            width=210,
            detail=lambda each: each.details[seat],
            bold=lambda each: each.has_won(seat),
            glyph=lambda each: "trophy" if each.has_won(seat) else "",
            hint=tr("Drag a name onto another to swap them."),
        )

    return [
        Field(tr("Table"), lambda each: each.table, width=52, centred=True, bold=True),
        player(tr("Player"), 0),
        Field(
            tr("Result"),
            lambda each: OUTCOMES["bye"] if each.game.is_bye else result_text(each.game),
            lambda _, text: text,
            width=132,
            centred=True,
            bold=True,
            editable=lambda each: not each.game.is_bye,
            hint=tr("Two scores, such as 12 8. Type F for a player who forfeits."),
        ),
        player(tr("Opponent"), 1),
        Field(
            tr("Remarks"),
            lambda each: " ".join(map(str, each.concessions)),
            tone=lambda each: "bad" if any(one.is_grave for one in each.concessions) else "muted",
        ),
    ]


class GamesTable(Table):
    """`enter` takes a game's place and its typed result. `dropped` gives two players' ids."""

    dropped = Signal(str, str)

    def __init__(self, enter: Callable[[int, str], object]) -> None:
        rows = RowsModel(
            None,
            _columns(),
            lambda place, result, _: enter(self.rows.value(place).at, result),
            identity=lambda each: each.at,
        )
        super().__init__(rows, tr("Games"), tr("Check the players in, then pair the first round."))
        self._held: tuple[str, QPointF] | None = None
        self._target = QModelIndex()
        self._draw: object = None
        self._shown: list[GameRow] = []

    def show_round(self, event: Event, number: int) -> None:
        """A result changes only its own row, so the others are not worked out again."""
        played = event.rounds[number] if number >= 0 else Round(games=())
        seats = [(each.table, each.players, each.by_hand) for each in played.games]
        draw = (
            event.players,
            event.pairing,
            event.scoring,
            event.rounds[:number],
            seats,
            played.seed,
        )
        if draw != self._draw:
            self._draw, self._shown = draw, _rows(event, number) if seats else []
        self._shown = [
            each if each.game == game else replace(each, game=game)
            for each, game in zip(self._shown, played.games, strict=True)
        ]
        self.rows.set_rows(self._shown)

    def player_at(self, index: QModelIndex) -> str:
        is_there = index.isValid() and index.row() < self.rows.rowCount()
        if not is_there or (seat := _SEATS.get(index.column())) is None:
            return ""
        return next(iter(self.rows.value((index.row(),)).game.players[seat:]), "")

    def select_next_pending(self, after: int) -> None:
        count = self.rows.rowCount()
        places = ((at % count,) for at in range(after + 1, after + 1 + count))
        if place := next((each for each in places if self.rows.value(each).game.is_pending), None):
            self.selection.select(place, column=RESULT_COLUMN)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes on to the next game without a result."""
        super().closeEditor(editor, hint)
        place = self.selection.place
        is_entered = hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache
        if is_entered and place and self.rows.value(place).game.has_result:
            self.select_next_pending(place[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A score goes to the result, whichever cell of the row is the current one."""
        if event.text().isalnum() and (place := self.selection.place):
            self.selection.select(place, column=RESULT_COLUMN)
        super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        key = self.player_at(self.indexAt(event.position().toPoint()))
        self._held = (
            (key, event.position()) if key and event.button() == Qt.MouseButton.LeftButton else None
        )
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is None:
            super().mouseMoveEvent(event)
        elif (
            event.position() - self._held[1]
        ).manhattanLength() > QApplication.startDragDistance():
            index = self.indexAt(event.position().toPoint())
            self._target = (
                index if self.player_at(index) not in ("", self._held[0]) else QModelIndex()
            )
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.scrollTo(index)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, other = self._held, self.player_at(self._target)
        self._held, self._target = None, QModelIndex()
        self.viewport().unsetCursor()
        self.viewport().update()
        super().mouseReleaseEvent(event)
        if held and other:
            self.dropped.emit(held[0], other)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._target.isValid():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QPen(colour("accent"), 2))
                painter.drawRoundedRect(self.visualRect(self._target).adjusted(1, 1, -1, -1), 4, 4)
