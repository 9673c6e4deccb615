"""Who is there on the day, from which club, and with which extra points."""

from collections import Counter
from dataclasses import dataclass
from dataclasses import replace as replace_field
from functools import partial
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from escarmouche.alterrag.terms import ATTENDANCES
from escarmouche.alterrag.tournament import desk
from escarmouche.alterrag.tournament.event import Event, Player
from escarmouche.alterrag.tournament.rounds import Extras
from escarmouche.alterrag.tournament.running import Attendance, attendance, with_attendance
from escarmouche.alterrag.tournament.verdicts import (
    STATUSES,
    Verdict,
    faction_name,
)
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr, verbatim
from escarmouche.common.text import fold, matches, sort_key
from escarmouche.common.values import replaced
from escarmouche_gui.alterrag.events.checker import Checker
from escarmouche_gui.alterrag.lists.standing import LOOKS
from escarmouche_gui.alterrag.search_box import search_box
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Choice, Number
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.basics import action, button, card, column, label, row
from escarmouche_gui.widgets.callout import refuse
from escarmouche_gui.widgets.dialogs import ask_text
from escarmouche_gui.widgets.theme import Tone

_LOOKS: dict[Attendance, tuple[str, Tone]] = {
    "expected": ("account-outline", "muted"),
    "present": ("account-check", "good"),
    "late": ("account-clock", "warning"),
    "dropped": ("account-off", "bad"),
}


def players_button(editor: Editor[Event]) -> QPushButton:
    def take(text: str) -> None:
        event = desk.with_players(editor.document, desk.read_players(text))
        editor.edit(Message("Add players"), event)

    def ask() -> None:
        prompt = tr(
            "One name a line. A faction and then a club may follow, after semicolons or tabs."
        )
        ask_text(editor, tr("Players"), prompt, tr("Add"), take)

    return button(tr("Players…"), ask, "account-multiple-plus")


@dataclass(frozen=True, slots=True)
class _Row:
    at: int
    label: str
    player: Player
    verdict: Verdict


def _columns() -> list[Field[_Row]]:
    def own(field: Field[Any]) -> Field[_Row]:
        return field.through(lambda each: each.player, lambda _, player: player)

    def extra(name: str, title: str, hint: str = "") -> Field[_Row]:
        shown = Number(change=name != "penalty")
        field = attribute(
            Extras,
            name,
            title,
            shown,
            width=66,
            hint=hint or tr("Added to the standings, but not for the draw"),
        )
        return own(
            replace_field(field, get=lambda extras: getattr(extras, name) or None).within("extras")
        )

    state: Field[Player] = Field(
        tr("Attendance"),
        attendance,
        with_attendance,
        Choice.of(ATTENDANCES),
        width=124,
        glyph=lambda each: _LOOKS[attendance(each)][0],
        tone=lambda each: _LOOKS[attendance(each)][1],
    )
    return [
        replace_field(
            own(
                attribute(
                    Player,
                    "name",
                    tr("Player"),
                    bold=True,
                )
            ),
            get=lambda each: each.label,
            detail=lambda each: faction_name(each.player, each.verdict),
        ),
        own(state),
        own(attribute(Player, "club", tr("Club"), width=110)),
        own(
            attribute(
                Player,
                "table",
                tr("Table"),
                Number(),
                width=50,
                hint=tr("A fixed table, for a player who should not move."),
            )
        ),
        Field(
            tr("List"),
            lambda each: str(STATUSES[each.verdict.status]),
            width=130,
            detail=lambda each: each.verdict.code,
            glyph=lambda each: LOOKS[each.verdict.status][0],
            tone=lambda each: LOOKS[each.verdict.status][1],
        ),
        own(
            attribute(
                Player,
                "spare",
                tr("Spare"),
                width=62,
                hint=tr("Only plays to spare someone a bye, and is not ranked"),
            )
        ),
        extra("painting", tr("Painting")),
        extra("fair_play", tr("Fair play")),
        extra("army_list", tr("Army list")),
        extra("other", tr("Other")),
        extra("penalty", tr("Penalty"), tr("Taken off the points")),
    ]


class CheckInPage(QWidget):
    def __init__(self, editor: Editor[Event], verdicts: Checker) -> None:
        super().__init__()
        self._editor, self._verdicts = editor, verdicts
        rows = RowsModel(None, _columns(), self._commit, identity=lambda each: each.at)
        self.table = Table(
            rows,
            tr("Check-in"),
            tr("Paste the list of players, or drop T3's .gip file here."),
            searched=lambda each: f"{each.label} {each.player.club}",
            several=True,
        )
        self.search = search_box(self.table, tr("Find a player, and press Enter"), 250)
        self.search.textChanged.connect(self._select_match)
        self.search.returnPressed.connect(self._check_in)
        self.marks = []
        for state in ("present", "late", "dropped"):
            mark = partial(self._mark, state)
            action(self.table, ATTENDANCES[state], mark, _LOOKS[state][0])
            self.marks.append(button(ATTENDANCES[state], mark, _LOOKS[state][0]))
        self.count = label("", "muted")
        bar = row(self.search, *self.marks, None, self.count, players_button(editor), spacing=6)
        self.setLayout(column(card(bar, (self.table, 1), margin=8)))
        self.table.selected.connect(self._enable)
        editor.watch_in_sight(self, self._show)
        verdicts.progressed.connect(self._catch_up)

    def _catch_up(self) -> None:
        if self.isVisible():
            self._show(self._editor.document)

    def _show(self, event: Event) -> None:
        self._verdicts.use(event)
        rows = [
            _Row(at, name, player, self._verdicts.soon(player.submission))
            for at, (name, player) in enumerate(
                zip(desk.player_labels(event.players), event.players, strict=True)
            )
            if not event.is_only_a_file(player)
        ]
        self.table.rows.set_rows(sorted(rows, key=lambda each: sort_key(each.label)))
        counts = Counter(attendance(each.player) for each in rows)
        self.count.setText(
            " · ".join(labelled(ATTENDANCES[key], counts[key]) for key in _LOOKS if counts[key])
        )
        self._enable()

    def _enable(self) -> None:
        for each in self.marks:
            each.setEnabled(bool(self.table.selection.place))

    def _select_match(self, text: str) -> None:
        rows = (self.table.rows.value((at,)) for at in range(self.table.rows.rowCount()))
        names = {at: each.label for at, each in enumerate(rows) if matches(text, each.label)}
        sure = [at for at, name in names.items() if fold(name) == fold(text)] or list(names)
        self.table.selection.select((sure[0],) if text.strip() and len(sure) == 1 else ())

    def _check_in(self) -> None:
        if self.table.selection.place:
            self._mark("present")
            self.search.clear()
        else:
            refuse(self.search, InputError(Message("Type more of the name, or select the player.")))

    def _mark(self, state: Attendance) -> None:
        players = list(self._editor.document.players)
        for each in self.table.selection.values:
            players[each.at] = with_attendance(each.player, state)
        self._editor.attempt(
            verbatim(ATTENDANCES.term(state)), self._editor.changed(players=tuple(players))
        )

    def _commit(self, place: tuple[int, ...], player: Player, name: str) -> None:
        players = replaced(self._editor.document.players, self.table.rows.value(place).at, player)
        self._editor.edit_field(self._editor.changed(players=players), name)
