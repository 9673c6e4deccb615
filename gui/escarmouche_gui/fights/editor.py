"""Running a fight of any game: deciding actions, asking for dice, overriding and ending."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QHBoxLayout

from escarmouche.common.audience import as_shown
from escarmouche.common.chronicle import Chronicle, Engine, log_text, told
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr, verbatim
from escarmouche.common.referee import Answer, TableReferee, UnansweredError
from escarmouche.documents.kinds import kind_of
from escarmouche.exchange.files import safe_stem, write_file
from escarmouche.library.storage import Change, Stored
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.ending_dialog import EndingDialog, WriteBack
from escarmouche_gui.fights.log_view import LogView
from escarmouche_gui.fights.override_dialog import OverrideDialog
from escarmouche_gui.fights.prompt import Prompt
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import action, button, label, row, tool
from escarmouche_gui.widgets.callout import refuse, refusing

S = TypeVar("S")


@dataclass(frozen=True, slots=True)
class Pending:
    """An action being decided, after the first `turn` turns, with the answers so far."""

    action: object
    turn: int
    answers: tuple[Answer, ...] = ()


class FightEditor(Editor[Any], Generic[S]):
    """For a document with `turns` and `ended`. A game gives its engine and the methods below."""

    # Those that set the fight up, and are never taken back.
    opening_turns = 1
    # Whether the players' copy has a shorter log than the game master's.
    has_secret_log = False

    def __init__(self, store: Store, document_id: str, engine: Engine[S]) -> None:
        super().__init__(store, document_id)
        self.random = Random()
        self._engine = engine
        self._pending: Pending | None = None
        self._opening: object = None
        self.shown_turns: int | None = None
        # Actions that are stored with the same one are undone together.
        self.burst: object = None
        self.log = LogView()
        self.prompt = Prompt(engine.purposes, self._answer)
        self.override = action(
            self, tr("Override the last action…"), self._override, "gavel", "Ctrl+R"
        )
        self.take_back = action(
            self, tr("Take back the last action"), self._take_back, "step-backward"
        )
        self.watch(self._replay)

    def opening_key(self) -> object:
        """What the opening state depends on. When it changes, the log is replayed."""
        raise NotImplementedError

    def opening_state(self) -> S:
        raise NotImplementedError

    def throws_real_dice(self, fighter: str) -> bool:
        raise NotImplementedError

    def from_book(self, topic: str, case: str) -> int | None:
        """A number of the rulebook that the user has given before."""
        return None

    def show_refusal(self, action: object, error: InputError) -> None:
        refuse(self.focusWidget() or self, error)

    def action_over(self) -> None:
        """Called once the prompt has closed."""

    @property
    def state(self) -> S:
        return self.chronicle.states[-1 if self.shown_turns is None else self.shown_turns]

    def look_back(self, turns: int) -> None:
        """Show an ended fight as it was after that many turns."""
        kept = min(turns, len(self.chronicle.lines[: self.shown_turns]))
        self.shown_turns = turns
        self.log.show_turns(self.chronicle.lines[:turns], kept)

    def log_bar(self, *, headed: bool = True) -> QHBoxLayout:
        exports = [
            action(self, tr("Save the log as text…"), self._export_log, "text-box-outline"),
        ]
        if self.has_secret_log:
            whole = partial(self._export_log, secrets=True)
            exports.append(
                action(self, tr("Save the log with my secrets…"), whole, "text-box-search-outline")
            )
        return row(
            label(tr("Log") * headed, "heading"),
            None,
            *map(tool, (self.override, self.take_back, *exports)),
            spacing=2,
        )

    def _replay(self, fight: Any) -> None:
        if self._pending:
            self._ask(None)
        if (key := self.opening_key()) != self._opening:
            self._opening, self.chronicle = key, Chronicle(self._engine, self.opening_state())
        kept = self.chronicle.follow(fight.turns)
        kept = kept if self.shown_turns is None else min(kept, self.shown_turns)
        self.shown_turns = self.shown_turns if fight.ended else None
        self.log.show_turns(self.chronicle.lines[: self.shown_turns], kept)
        self.take_back.setEnabled(len(fight.turns) > self.opening_turns and not fight.ended)
        self.override.setEnabled(
            bool(fight.turns)
            and not fight.ended
            and any(each.how != "chosen" for each in fight.turns[-1].answers)
        )

    def perform(self, action: object) -> None:
        """Carry out an action, or show why not. It may first ask for dice."""
        try:
            self.carry_out(action)
        except InputError as error:
            self.show_refusal(action, error)

    def perform_all(self, actions: Sequence[object]) -> None:
        """As one gesture."""
        self.burst = object()
        for each in actions:
            self.perform(each)
        self.burst = None

    def carry_out(self, action: object) -> None:
        if self.document.ended:
            raise InputError(Message("This fight has ended."))
        if self._pending:
            raise InputError(Message("Answer the question under way, or cancel it."))
        self._decide(Pending(action, len(self.document.turns)))

    def _decide(self, pending: Pending) -> None:
        referee = TableReferee(self.random, pending.answers, self.throws_real_dice, self.from_book)
        state = self.chronicle.states[pending.turn]
        try:
            events = self._engine.decide(state, pending.action, referee)
        except UnansweredError as unanswered:
            self._ask(
                Pending(pending.action, pending.turn, (*pending.answers, *referee.answers)),
                unanswered,
            )
            self.prompt.context.setText(" ".join(self._told(state, referee.events_so_far)[-3:]))
            return
        turn = self._engine.turn(
            action=pending.action, answers=tuple(referee.answers), events=tuple(events)
        )
        lines = self._told(state, events[:2]) or self._told(state, events) or [tr("Fight")]
        gesture = verbatim(lines[0].rstrip(".:\u00a0"))
        self.edit(
            gesture, self.changed(turns=(*self.document.turns[: pending.turn], turn)), self.burst
        )
        if self._pending:  # an override that changed nothing
            self._ask(None)

    def _told(self, state: S, events: Sequence[object]) -> list[str]:
        return [line.text for line in told(self._engine, state, events)]

    def interrupt(self) -> bool:
        was_asking = self._pending is not None
        if was_asking:
            self._ask(None)
        return was_asking

    def _ask(self, pending: Pending | None, unanswered: UnansweredError | None = None) -> None:
        self._pending = pending
        if pending is None:
            self.action_over()
        self.prompt.ask(unanswered.question if unanswered else None)

    def _answer(self, answer: Answer | None) -> None:
        if answer is None or (pending := self._pending) is None:
            self._ask(None)
            return
        with refusing(self.prompt):
            self._decide(Pending(pending.action, pending.turn, (*pending.answers, answer)))

    def _override(self) -> None:
        turns = self.document.turns

        def replay(answers: list[Answer]) -> None:
            with refusing(self.log):
                self._decide(Pending(turns[-1].action, len(turns) - 1, tuple(answers)))

        OverrideDialog(self, turns[-1].answers, self._engine.purposes, replay).open()

    def without_last_turn(self) -> Any:
        return self.changed(turns=self.document.turns[:-1])

    def _take_back(self) -> None:
        """Unlike undo, this still works after a restart."""
        with refusing(self.log):
            self.edit(Message("Take back the last action"), self.without_last_turn())

    def _export_log(self, *, secrets: bool = False) -> None:
        name = self.document.name
        if path := dialogs.ask_save_path(
            self, tr("Export"), f"{safe_stem(name)}.txt", f"{tr('Text')} (*.txt)"
        ):
            with refusing(self.log):
                log = kind_of(self.document).log(as_shown(self.document, secrets=secrets))
                write_file(path, "\n".join([name, *log_text(log), ""]).encode())
                self.store.announced.emit(tr("Written: {path}", path=path))


class EndableFightEditor(FightEditor[S]):
    """For a fight whose end can be written back to its fighters' sheets."""

    def __init__(self, store: Store, document_id: str, engine: Engine[S]) -> None:
        super().__init__(store, document_id, engine)
        self.end_button = button(tr("End the fight…"), self._offer_to_end, "flag-checkered")
        self.watch(lambda fight: self.end_button.setEnabled(not fight.ended))

    def write_backs(self) -> Sequence[WriteBack]:
        raise NotImplementedError

    def _offer_to_end(self) -> None:
        def end(sheets: list[Change]) -> None:
            own = Change(self.document_id, self.stored, Stored(self.changed(ended=True)))
            self.store.apply(Message("End the fight"), [own, *sheets])

        EndingDialog(self, self.write_backs(), end).open()
