"""The companion for a game of Alter'Rag."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton, QWidget

from escarmouche.alterrag.catalogue.rulebook import Known, UserTables, known_number
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.guidance import cautions
from escarmouche.alterrag.play.open_actions import AIMED
from escarmouche.alterrag.play.record import ENGINE, Battle
from escarmouche.alterrag.play.state import State
from escarmouche.alterrag.terms import PHASES
from escarmouche.common.language import number_text, tr
from escarmouche.common.referee import Answer, Question
from escarmouche.common.text import shortened
from escarmouche.operations.alterrag import remember
from escarmouche.reports.alterrag.battle import final_scores, result_text
from escarmouche_gui.alterrag.battle.action_pane import PAGES, ActionPane
from escarmouche_gui.alterrag.battle.battle_setup import BattleSetup
from escarmouche_gui.alterrag.battle.ending import EndBattle
from escarmouche_gui.alterrag.battle.objectives import objectives_page
from escarmouche_gui.alterrag.battle.side_view import SideView
from escarmouche_gui.alterrag.battle.tables_editor import own_tables
from escarmouche_gui.alterrag.battle.unit_card import UnitCard
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.editor import FightEditor
from escarmouche_gui.widgets.basics import button, card, column, label, panel, row, set_look
from escarmouche_gui.widgets.pages import Pages


class BattleEditor(FightEditor[State]):
    """A first click picks the unit that acts, and a click on the other side its target."""

    opening_turns = 0

    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id, ENGINE)
        self._tables = own_tables(store)
        self._unit = self._carded = 0
        self._target: int | None = None
        self._takes_target = self._is_showing = False
        self._phase: tuple[int, str] | None = None
        self.sides = [SideView(side, self.carry_out) for side in (0, 1)]
        self.scores = [label("", "figure") for _ in self.sides]
        self.card, self.pane = UnitCard(self.carry_out), ActionPane(self.carry_out, self._swap)
        self.turn, self.notice = label("", "heading"), label("", "warning", wrap=True)
        self.phases = {phase: self._phase_button(phase) for phase in PAGES}
        self.next_turn = button(
            tr("Next turn"), partial(self.perform, ev.NextTurn()), "skip-next", primary=True
        )
        self.end = button("", lambda: EndBattle(self, self.state).open(), "flag-checkered")
        self._lay_out()
        self.first_focus = self.sides[0]
        for view in self.sides:
            for signal in (view.selected, view.clicked):
                signal.connect(partial(self._pick, view))
        self.pane.tabs.currentChanged.connect(self._show_selection)
        self.watch(self._show)
        self.watch_kind(UserTables, self._load_tables)

    def _phase_button(self, phase: ev.Phase) -> QPushButton:
        def begin() -> None:
            if phase != self.state.phase:
                self.perform(ev.SetPhase(phase=phase))
            self._phase = None
            self._show(self.document)

        made = button(PHASES[phase], begin)
        made.setCheckable(True)
        set_look(made, "tight")
        return made

    def _real_dice(self, side: str) -> QWidget:
        def put(battle: Battle, is_real: bool) -> Battle:
            sides = {*battle.real_dice, side} if is_real else {*battle.real_dice} - {side}
            return replace(battle, real_dice=tuple(sorted(sides)))

        title = f"{tr('Real dice')} {side}"
        return self.form([Field(title, lambda battle: side in battle.real_dice, put, Flag())])

    def _lay_out(self) -> None:
        sides = [
            card(
                row((label(shortened(army.name, 24), "heading"), 1), self._real_dice(side), score),
                (view, 1),
                margin=6,
                spacing=0,
            )
            for side, army, score, view in zip(
                "AB", self.document.armies, self.scores, self.sides, strict=True
            )
        ]
        pages = Pages(
            {
                tr("Log"): lambda: panel(
                    column((self.log, 1), self.log_bar(headed=False), spacing=0)
                ),
                tr("Objectives"): partial(objectives_page, self),
                tr("Notes"): self.notes,
            }
        )
        bottom = panel(
            row(
                (card(self.card, margin=6), 5),
                (card(self.pane, self.prompt, margin=6), 6),
                spacing=6,
            )
        )
        bottom.setFixedHeight(204)
        heading = row(
            (self.title(), 1),
            self.turn,
            row(*self.phases.values(), spacing=2),
            self.play_on_button(),
            self.next_turn,
            self.end,
        )
        middle = row(
            (sides[0], 7), (sides[1], 7), (card(self.notice, (pages, 1), margin=6), 6), spacing=6
        )
        self.setLayout(column(heading, (middle, 1), bottom, margin=6, spacing=4))
        self._bottom = bottom
        self.notice.hide()
        self.prompt.stack()

    def action_over(self) -> None:
        self.sides[self.state[self._unit].side if self.state.forces else 0].setFocus()

    def opening_key(self) -> object:
        return self.document.armies

    def from_book(self, topic: str, case: str) -> int | None:
        return known_number(self._tables, topic, case)

    def _load_tables(self) -> None:
        self._tables = own_tables(self.store)

    def carry_out(self, action: Any) -> None:
        warnings = " ".join(map(str, cautions(self.state, action)))
        super().carry_out(action)
        self._takes_target = False
        self.notice.setText(warnings)
        self.notice.setVisible(bool(warnings))

    def remember(self, answer: Answer) -> None:
        known = Known(topic=answer.purpose, case=answer.fighter, value=answer.value)
        self.store.run(remember(self.store, known))

    def show_question(self, question: Question | None) -> None:
        self.pane.setVisible(question is None)
        super().show_question(question)

    def _pick(self, view: SideView, *_: object) -> None:
        if self._is_showing or (unit := view.unit) is None:
            return
        state, self._carded = self.state, unit
        if (
            self._takes_target
            and self.pane.page in AIMED
            and state[unit].side != state[self._unit].side
        ):
            self._target = unit
        else:
            self._unit, self._target, self._takes_target = unit, None, True
        self._show_selection()

    def _swap(self) -> None:
        if self.pane.selection and self.pane.selection.target is not None:
            self._unit, self._target = self.pane.selection.target, self._unit
            self._carded, self._takes_target = self._unit, True
            self._show_selection()

    def _target_now(self) -> int | None:
        """The one picked, or else an enemy in its melee."""
        state, melee = self.state, self.state.melee_of(self._unit)
        engaged = melee.units if melee and self.pane.page == "melees" else ()
        for at in (self._target, *engaged):
            if at is not None and state[at].side != state[self._unit].side and state[at].is_present:
                return at
        return None

    def _show_selection(self) -> None:
        state = self.state
        self._bottom.setEnabled(bool(state.forces))
        if max(self._unit, self._carded) >= len(state.forces):
            return
        target, self._is_showing = self._target_now(), True
        picked = [at for at in (self._unit, self._target, target) if at is not None]
        for side, view in enumerate(self.sides):
            view.select_unit(next((at for at in picked if state[at].side == side), None))
        self._is_showing = False
        self.card.show_unit(state, self._carded)
        self.pane.show_units(state, self._unit, target)

    def _show(self, battle: Battle) -> None:
        state = self.state
        for view, score, points in zip(
            self.sides, self.scores, final_scores(battle, state), strict=True
        ):
            view.show_state(state)
            score.setText(number_text(points))
            score.setToolTip(tr("Points destroyed, and objectives held."))
        self.turn.setText(
            result_text(battle, state) if battle.ended else tr("Turn {number}", number=state.turn)
        )
        self.end.setText(tr("Correct the score…") if battle.ended else tr("End the battle…"))
        for phase, each in self.phases.items():
            each.setChecked(phase == state.phase)
        for control in (*self.phases.values(), self.next_turn, self.pane):
            control.setEnabled(not battle.ended)
        self.notice.hide()
        if self._phase != (state.turn, state.phase):
            self._phase, self._target, self._takes_target = (state.turn, state.phase), None, False
            self.pane.tabs.setCurrentIndex(PAGES.index(state.phase))
        self._show_selection()


def create(store: Store, window: QWidget) -> None:
    BattleSetup(store, window).open()
