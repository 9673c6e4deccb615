"""Running a fight of any game: deciding actions, asking for dice, overriding and ending."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from escarmouche.common.audience import as_shown
from escarmouche.common.chronicle import Chronicle, Engine, log_text, told
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr, verbatim
from escarmouche.common.referee import Answer, Question
from escarmouche.common.turns import Asked, Attempt, Routine, routine_turns, take_turn
from escarmouche.common.values import Document
from escarmouche.documents.kinds import kind_of
from escarmouche.exchange.files import safe_stem
from escarmouche.operations.rolls import keep_attempt, kept_attempt
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.log_view import LogView
from escarmouche_gui.fights.override_dialog import OverrideDialog
from escarmouche_gui.fights.prompt import Prompt
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import action, label, row, tool
from escarmouche_gui.widgets.callout import refuse, refusing
from escarmouche_gui.widgets.steps import Work

S = TypeVar("S")

_SECONDS_AT_A_TIME = 0.015


def _log_file(fight: Document, name: str, secrets: bool) -> bytes:
    log = kind_of(fight).log(as_shown(fight, secrets=secrets))
    return "\n".join([name, *log_text(log), ""]).encode()


def replaying(_: Store, fight: Document) -> Work[tuple[object, ...]]:
    """A long fight takes long to replay, so its editor is given the chronicle."""
    replay = kind_of(fight).code.chronicle
    assert replay is not None
    return ((yield partial(replay, fight)),)


class FightEditor(Editor[Any], Generic[S]):
    """For a document with `turns` and `ended`. A game gives its engine and the methods below."""

    # Those that set the fight up, and are never taken back.
    opening_turns = 1
    playing_changed = Signal()
    # Whether the players' copy has a shorter log than the game master's.
    has_secret_log = False

    def __init__(
        self, store: Store, document_id: str, engine: Engine[S], replayed: Chronicle[S] | None
    ) -> None:
        super().__init__(store, document_id)
        self.chronicle = replayed or engine.replay(self.document)
        self.random = Random()
        self._engine = engine
        # The action that waits for an answer, or the dice that are left of one called off.
        self._attempt = kept_attempt(store.library, document_id, engine)
        self._routine: Routine | None = None
        self._playing = QTimer(self, singleShot=True, interval=0)
        self._playing.timeout.connect(self._follow_routine)
        self.asked: Asked | None = None
        self._turns_logged = 0
        self._opening = self.opening_key()
        self.shown_turns: int | None = None
        # Actions that are stored with the same one are undone together.
        self.burst: object = None
        self.log = LogView()
        self.prompt = Prompt(engine.purposes, self.take_answers)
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

    def from_book(self, topic: str, case: str) -> int | None:
        """A number of the rulebook that the user has given before."""
        return None

    def remember(self, answer: Answer) -> None:
        """Keep such a number for later fights."""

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
            label(tr("Log") if headed else "", "heading"),
            None,
            *map(tool, (self.override, self.take_back, *exports)),
            spacing=2,
        )

    def play_on_button(self) -> QWidget:
        text = tr("Play on to the next decision")
        command = action(self, text, self.play_on, "fast-forward", "Shift+F5")
        command.setShortcutContext(Qt.ShortcutContext.WindowShortcut)  # while this tab shows
        self.watch(lambda fight: command.setEnabled(not fight.ended))
        return tool(command)

    def _replay(self, fight: Any) -> None:
        if self.prompt.question:
            self._call_off()
        if (key := self.opening_key()) != self._opening:
            self._opening, self.chronicle = (
                key,
                Chronicle(self._engine, self._engine.opening(fight)),
            )
        # While it plays on, the chronicle runs ahead of the log.
        kept = min(self.chronicle.follow(fight.turns), self._turns_logged)
        self._turns_logged = len(fight.turns)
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
        if self.prompt.question:
            raise InputError(Message("Answer the question under way, or cancel it."))
        if self._routine:
            self.stop_playing_on()
        left_over = self._attempt.answers if self._attempt else ()
        self._decide(Attempt(action, len(self.document.turns), left_over))

    def play_on(self) -> None:
        """Up to the next decision. A question pauses it, and one undo takes it all back.

        Asking for it again stops it.
        """
        if self.is_playing_on:
            self.stop_playing_on()
        elif not (self.prompt.question or self.document.ended):
            self._routine = kind_of(self.document).routine(self.state, self.random)
            self.burst = object()
            self._follow_routine()

    @property
    def is_playing_on(self) -> bool:
        return self._routine is not None and not self.prompt.question

    def stop_playing_on(self) -> None:
        self._routine = self.burst = None
        self._playing.stop()
        self.playing_changed.emit()

    def _follow_routine(self) -> None:
        """For a moment. What is left goes on once the window has had its turn."""
        if self._routine is None:
            return
        latest, deadline = self.document, time.monotonic() + _SECONDS_AT_A_TIME
        asked, refusal, has_more = None, None, False
        try:
            for outcome in routine_turns(latest, self.chronicle, self._routine, self._take_turn):
                if isinstance(outcome, Asked):
                    asked = outcome
                else:
                    latest = outcome
                    if has_more := time.monotonic() > deadline:
                        break
        except InputError as error:
            refusal = error
        try:
            if latest is not self.document:
                self._store_turns(latest, len(self.document.turns))
        except InputError as error:
            self.chronicle.follow(self.document.turns)
            asked, refusal, has_more = None, error, False
        if asked:
            self._ask(asked)
        elif has_more:
            self._playing.start()
        else:
            self.stop_playing_on()
        self.playing_changed.emit()
        if refusal:
            self.show_refusal(None, refusal)

    def _take_turn(self, fight: Any, action: object) -> Any:
        """The dice that are left of an action called off serve the next one."""
        left_over = self._attempt.answers if self._attempt and fight is self.document else ()
        attempt = Attempt(action, len(fight.turns), left_over)
        return take_turn(fight, self.chronicle, attempt, self.random, book=self.from_book)

    def showEvent(self, event: QShowEvent) -> None:
        """A question that was open when the program closed is asked again."""
        attempt = self._attempt
        if attempt and attempt.action and not self.prompt.question:
            with suppress(InputError):
                if attempt.turn == len(self.document.turns):
                    self._decide(attempt)
            if not self.prompt.question:
                self._keep(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.prompt.question:
            self.prompt.ask_again()

    def _decide(self, attempt: Attempt) -> None:
        outcome = take_turn(
            self.document, self.chronicle, attempt, self.random, book=self.from_book
        )
        if isinstance(outcome, Asked):
            self._ask(outcome)
        else:
            self._store_turns(outcome, attempt.turn)

    def _ask(self, asked: Asked) -> None:
        self.asked = asked
        self.show_question(asked.question)
        self.prompt.context.setText(" ".join(each.text for each in asked.so_far[-3:]))
        self._keep(asked.attempt)

    def _store_turns(self, fight: Any, first: int) -> None:
        """Those from the `first` on are new."""
        state, events = self.chronicle.states[first], fight.turns[first].events
        lines = told(self._engine, state, events[:2]) or told(self._engine, state, events)
        gesture = verbatim(lines[0].text.rstrip(".:\u00a0") if lines else tr("Fight"))
        was_asking, self.prompt.question = self.prompt.question, None
        try:
            self.edit(gesture, fight, self.burst)
        except InputError:
            self.prompt.question = was_asking
            raise
        if was_asking:
            self.show_question(None)
        answers = (each for turn in fight.turns[first:] for each in turn.answers)
        if was_asking or any(each.how == "rolled" for each in answers):
            self._keep(None)

    def _keep(self, attempt: Attempt | None) -> None:
        if attempt != self._attempt:
            self._attempt = attempt
            with refusing(self.prompt):
                keep_attempt(self.store.library, self.document_id, attempt)

    def _call_off(self) -> None:
        """The dice of an override belong to the turn that is already stored."""
        attempt = self._attempt
        self.stop_playing_on()
        is_new = attempt and attempt.turn == len(self.chronicle.lines)
        self.show_question(None)
        self._keep(attempt.called_off() if attempt and is_new else None)

    def interrupt(self) -> bool:
        was_asking = self.prompt.question is not None
        if was_asking:
            self._call_off()
        self.stop_playing_on()
        return was_asking

    def show_question(self, question: Question | None) -> None:
        if question is None:
            self.asked = None
            self.action_over()
        self.prompt.ask(question, self.asked.others if self.asked else ())

    def take_answers(self, *answers: Answer) -> None:
        if not answers or self._attempt is None:
            self._call_off()
            return
        attempt = self._attempt.with_answers(*answers)
        with refusing(self.prompt):
            if self.prompt.question and self.prompt.question.from_book:
                self.remember(answers[0])
            self._decide(attempt)
        if self.is_playing_on:
            self._follow_routine()

    def _override(self) -> None:
        self.stop_playing_on()
        turns = self.document.turns

        def replay(answers: list[Answer]) -> None:
            with refusing(self.log):
                self._decide(Attempt(turns[-1].action, len(turns) - 1, tuple(answers)))

        OverrideDialog(self, turns[-1].answers, self._engine.purposes, replay).open()

    def without_last_turn(self) -> Any:
        return self.changed(turns=self.document.turns[:-1])

    def _take_back(self) -> None:
        """Unlike undo, this still works after a restart."""
        self.stop_playing_on()
        with refusing(self.log):
            self.edit(Message("Take back the last action"), self.without_last_turn())

    def _export_log(self, *, secrets: bool = False) -> None:
        name = self.document.name
        if path := dialogs.ask_save_path(
            self, tr("Export"), f"{safe_stem(name)}.txt", f"{tr('Text')} (*.txt)"
        ):
            with refusing(self.log):
                self.store.write_out(path, partial(_log_file, self.document, name, secrets))
