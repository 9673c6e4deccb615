"""The companion for a game of Alter'Rag."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.catalogue.rulebook import UserTables
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.record import ENGINE, Battle
from escarmouche.alterrag.play.state import State, opening_state
from escarmouche.common.language import Message, tr
from escarmouche.reports.alterrag.battle import score_text
from escarmouche_gui.alterrag.battle.battle_setup import BattleSetup
from escarmouche_gui.alterrag.battle.ending import EndBattle
from escarmouche_gui.alterrag.battle.helper_panel import HelperPanel
from escarmouche_gui.alterrag.battle.helpers import Actor
from escarmouche_gui.alterrag.battle.side_view import SideView
from escarmouche_gui.alterrag.battle.tables_editor import own_tables
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.editor import FightEditor
from escarmouche_gui.widgets.basics import button, card, column, label, panel, row
from escarmouche_gui.widgets.pages import Pages


class BattleEditor(FightEditor[State]):
    opening_turns = 0

    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id, ENGINE)
        self._melee: set[int] = set()
        self._side, self._real_dice = 0, False
        # For each side, the unit and line last selected.
        self._picked: dict[int, tuple[int, int | None]] = {}
        self._tables = own_tables(store)
        self.sides = [SideView(side, self._engage) for side in (0, 1)]
        self.scores = [label("", "muted") for _ in self.sides]
        self.panel = HelperPanel(self, self._completed)
        self.turn = label("", "heading")
        self.next_turn = button(
            tr("Next turn"), lambda: self.perform(ev.NextTurn()), "skip-next", primary=True
        )
        self.end = button("", lambda: EndBattle(self, self.state).open(), "flag-checkered")
        cards = [
            card(
                row((label(army.name, "heading", wrap=True), 1), score),
                (view, 1),
                margin=8,
                spacing=0,
            )
            for army, score, view in zip(self.document.armies, self.scores, self.sides, strict=True)
        ]
        helping = card((self.panel, 1), margin=8)
        helping.setFixedHeight(250)
        pages = Pages({tr("Log"): lambda: self.log, tr("Notes"): self.notes})
        pages.setCornerWidget(panel(self.log_bar(headed=False)))
        record = card((pages, 1), margin=8)
        self.setLayout(
            column(
                row((self.title(), 1), self.turn, self.next_turn, self.end, spacing=12),
                (row((cards[0], 1), (cards[1], 1), (record, 1)), 1),
                self.prompt,
                helping,
                margin=10,
                spacing=6,
            )
        )
        self.first_focus = self.sides[0]
        for side, view in enumerate(self.sides):
            view.selected.connect(partial(self._select, side))
        self.watch(self._show)
        self.watch_kind(UserTables, self._load_tables)
        if self.sides[0].rows.rowCount():
            self.sides[0].selection.select((0,))

    def opening_key(self) -> object:
        return self.document.armies

    def opening_state(self) -> State:
        return opening_state(self.document.armies)

    def carry_out(self, action: Any) -> None:
        if not self.prompt.question:
            self._real_dice = bool(action.faces)
        super().carry_out(action)

    def edit(self, label: Message, document: Battle, burst: object = None) -> None:
        played = document.turns[len(self.document.turns) :]
        if any(isinstance(turn.action, ev.SettleMelee | ev.NextTurn) for turn in played):
            self._melee = set()
        super().edit(label, document, burst)

    def throws_real_dice(self, fighter: str) -> bool:
        """One who typed some dice is asked for any that are still needed."""
        return self._real_dice

    def _load_tables(self) -> None:
        self._tables = own_tables(self.store)
        self._show_actor()

    def _completed(self, draft: Any) -> Any:
        if isinstance(draft, ev.Strike):
            return replace(draft, table=getattr(self._tables, draft.kind))
        if isinstance(draft, ev.Shoot | ev.SettleMelee):
            return replace(draft, melee=tuple(sorted(self._melee)))
        return draft

    def _engage(self, unit: int, ticked: bool) -> None:
        self._melee = self._melee | {unit} if ticked else self._melee - {unit}
        self._show(self.document)

    def _select(self, side: int) -> None:
        if place := self.sides[side].selection.place:
            self._side = side
            self._picked[side] = (
                self.sides[side].rows.value(place[:1]).unit,
                next(iter(place[1:]), None),
            )
            self.sides[1 - side].clearSelection()
            self._show_actor()

    def _show(self, battle: Battle) -> None:
        for side, (view, score) in enumerate(zip(self.sides, self.scores, strict=True)):
            view.show_state(self.state, self._melee)
            score.setText(score_text(self.state, side))
        self.turn.setText(tr("Turn {number}", number=self.state.turn))
        self.end.setText(tr("Correct the score…") if battle.ended else tr("End the battle…"))
        self.next_turn.setEnabled(not battle.ended)
        self._show_actor()

    def _figures(self, unit: int, line: int | None) -> tuple[int, int]:
        """A unit's own row stands for its first line that is left."""
        left = (at for at, each in enumerate(self.state[unit].ranks) if each.standing)
        return unit, next(left, 0) if line is None else line

    def _show_actor(self) -> None:
        state, picked = self.state, self._picked.get(self._side)
        self.panel.setEnabled(bool(picked and state[picked[0]].ranks))
        if picked and self.panel.isEnabled():
            foes = [(at, None) for at, each in enumerate(state.forces) if each.side != self._side]
            targets = filter(None, (self._picked.get(1 - self._side), *foes))
            target = next((each for each in targets if state[each[0]].is_present), picked)
            self.panel.show_actor(Actor(state, *self._figures(*picked), self._figures(*target)))


def create(store: Store, window: QWidget) -> None:
    BattleSetup(store, window).open()
