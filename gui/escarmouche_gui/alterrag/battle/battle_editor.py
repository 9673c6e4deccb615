"""The companion for a game of Alter'Rag."""

from functools import partial
from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton, QWidget

from escarmouche.alterrag.catalogue.rulebook import Known, UserTables, doubt_about, known_number
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.guidance import cautions
from escarmouche.alterrag.play.narration import without_working
from escarmouche.alterrag.play.record import ENGINE, Battle
from escarmouche.alterrag.play.state import State
from escarmouche.alterrag.terms import PHASES
from escarmouche.common.chronicle import Chronicle
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, number_text, tr
from escarmouche.common.referee import Answer
from escarmouche.common.text import shortened
from escarmouche.operations.alterrag import book_changes, own_tables
from escarmouche.reports.alterrag.battle import final_scores, result_text
from escarmouche_gui.alterrag.battle.battle_setup import BattleSetup
from escarmouche_gui.alterrag.battle.book_dialog import BookDialog
from escarmouche_gui.alterrag.battle.ending import EndBattle
from escarmouche_gui.alterrag.battle.face_to_face import FaceToFace
from escarmouche_gui.alterrag.battle.objectives import objectives_page
from escarmouche_gui.alterrag.battle.side_view import SideView
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.editor import FightEditor
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import (
    button,
    card,
    column,
    label,
    panel,
    row,
    set_look,
    splitter,
    tip,
)
from escarmouche_gui.widgets.callout import dismiss
from escarmouche_gui.widgets.controls import CheckBox
from escarmouche_gui.widgets.pages import Pages


class BattleEditor(FightEditor[State]):
    """Each side has its selected unit, whose card and actions face the other's."""

    opening_turns = 0

    def __init__(
        self, store: Store, document_id: str, replayed: Chronicle[Any] | None = None
    ) -> None:
        super().__init__(store, document_id, ENGINE, replayed)
        self._tables = own_tables(store)
        self._is_showing = False
        self.sides = [SideView(side, self.carry_out) for side in (0, 1)]
        self.scores = [label("", "figure") for _ in self.sides]
        self.tactics = [label("", "small") for _ in self.sides]
        self.facing = FaceToFace(self)
        self.turn, self.notice = label("", "heading"), label("", "warning", wrap=True)
        self.phases = {phase: self._phase_button(phase) for phase in get_args(ev.Phase)}
        self.next_turn = button(
            tr("Next turn"), partial(self.perform, ev.NextTurn()), "skip-next", primary=True
        )
        self.end = button("", lambda: EndBattle(self, self.state).open(), "flag-checkered")
        self.book = button(
            tr("Enter your book's tables…"), lambda: BookDialog(self, store).open(), "table-edit"
        )
        self.book.setToolTip(
            tip(tr("The battle then shows what each die needs, and stops to ask for nothing."))
        )
        self.working = CheckBox(tr("Show the working"))
        self.working.toggled.connect(self._fold_log)
        self._fold_log(False)
        self._lay_out()
        self.first_focus = self.sides[0]
        for view in self.sides:
            view.selected.connect(partial(self._pick, view))
        self.watch(self._show)
        self.watch_kind(UserTables, self._load_tables)

    def _phase_button(self, phase: ev.Phase) -> QPushButton:
        def begin() -> None:
            if phase != self.state.phase:
                self.perform(ev.SetPhase(phase=phase))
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
        left, right = (
            card(
                row((label(shortened(army.name, 18), "heading"), 1), self.scores[side]),
                row(self._real_dice("AB"[side]), None, self.tactics[side]),
                (self.sides[side], 1),
                margin=6,
                spacing=0,
            )
            for side, army in enumerate(self.document.armies)
        )
        pages = Pages(
            {
                tr("Log"): lambda: self.log,
                tr("Objectives"): partial(objectives_page, self),
                tr("Notes"): self.notes,
            }
        )
        pages.setCornerWidget(panel(row(self.working, self.log_bar(headed=False))))
        heading = row(
            (self.title(), 1),
            self.turn,
            row(*self.phases.values(), spacing=2),
            self.play_on_button(),
            self.next_turn,
            self.end,
        )
        table = splitter((left, 275), (self.facing, 560), (right, 275), grows=1)
        below = card(row((pages, 1), column(self.book, (self.notice, 1), None)), margin=4)
        self.setLayout(
            column(
                heading,
                (splitter((table, 490), (below, 100), grows=0, vertical=True), 1),
                self.prompt,
                margin=6,
                spacing=4,
            )
        )
        self.notice.setFixedWidth(240)
        self.notice.hide()

    def _fold_log(self, is_whole: bool) -> None:
        self.log.abridged = list if is_whole else without_working
        self.log.show_turns(self.chronicle.lines, 0)

    def action_over(self) -> None:
        self.sides[0].setFocus()

    def show_refusal(self, action: object, error: InputError) -> None:
        self.facing.show_refusal(action, error)

    def edit(self, label: Message, document: Battle, burst: object = None) -> None:
        """The numbers that an action was given are stored with it, so that undo forgets them."""
        changes = self.store.replaced({self.document_id: document})
        self.store.apply(
            label, [*changes, *book_changes(self.store, self.document, document)], burst
        )
        dismiss(self)

    def take_answers(self, *answers: Answer) -> None:
        take, question = partial(super().take_answers, *answers), self.prompt.question
        if answers and question and question.from_book:
            known = Known(topic=answers[0].purpose, case=answers[0].fighter, value=answers[0].value)
            if doubt := doubt_about(self._tables, known):
                dialogs.Question(
                    self, tr("Your rulebook's tables"), str(doubt), tr("Keep it anyway"), take
                ).open()
                return
        take()

    def opening_key(self) -> object:
        return self.document.armies

    def from_book(self, topic: str, case: str) -> int | None:
        return known_number(self._tables, topic, case)

    def _load_tables(self) -> None:
        self._tables = own_tables(self.store)
        self.book.setVisible(not (self._tables.attack and self._tables.wound))
        self._show_selection()

    def carry_out(self, action: Any) -> None:
        warnings = " ".join(map(str, cautions(self.state, action)))
        super().carry_out(action)
        if isinstance(action, ev.TakeInitiative):
            self.facing.focus_wounds()
        elif isinstance(action, ev.Exchange | ev.Volley) and not self.prompt.question:
            self.action_over()  # so that one Enter too many does not play it again
        self.notice.setText(warnings)
        self.notice.setVisible(bool(warnings))

    def _pick(self, view: SideView) -> None:
        """For melees, a unit comes with an enemy that it is fighting."""
        if self._is_showing:
            return
        state, other = self.state, self.sides[view is self.sides[0]]
        melee = None if view.unit is None or state.phase != "melees" else state.melee_of(view.unit)
        if melee and other.unit not in melee.units:
            self._is_showing = True
            other.select_unit(next(at for at in melee.units if self.sides[state[at].side] is other))
            self._is_showing = False
        self._show_selection()

    def _show_selection(self) -> None:
        state, self._is_showing = self.state, True
        for side, view in enumerate(self.sides):
            if view.unit is None:
                view.select_unit(
                    next((at for at, e in enumerate(state.forces) if e.side == side), None)
                )
        self._is_showing = False
        units = [view.unit for view in self.sides if view.unit is not None]
        self.facing.setEnabled(len(units) == 2 and not self.document.ended)
        if len(units) == 2:
            self.facing.show_units(state, units)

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
        for control in (*self.phases.values(), self.next_turn):
            control.setEnabled(not battle.ended)
        self.notice.hide()
        for caption, total in zip(self.tactics, state.tactics, strict=True):
            caption.setText("" if total is None else labelled(PHASES["tactics"], total))
        self._show_selection()


def create(store: Store, window: QWidget) -> None:
    BattleSetup(store, window).open()
