"""Pairing a round, and entering its results."""

import re
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QTabBar, QWidget

from escarmouche.alterrag.play.record import Battle
from escarmouche.alterrag.terms import DAY, PAIRING_SYSTEMS
from escarmouche.alterrag.tournament import running
from escarmouche.alterrag.tournament.battles import battle_for, seat_of
from escarmouche.alterrag.tournament.desk import labels_by_id, player_labels
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.rounds import Pairing
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, some_of, tr, tr_count
from escarmouche.common.text import DASH, shortened
from escarmouche_gui.alterrag.events.day_outputs import print_round
from escarmouche_gui.alterrag.events.games_table import GameRow, GamesTable
from escarmouche_gui.alterrag.events.round_clock import RoundClock
from escarmouche_gui.editing.chooser import Offer, choose
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import attribute
from escarmouche_gui.editing.inputs import Choice, Number
from escarmouche_gui.widgets.basics import (
    action,
    button,
    card,
    column,
    label,
    literal,
    row,
    set_look,
)
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import LineEdit
from escarmouche_gui.widgets.dialogs import Dialog, Question, ask_text
from escarmouche_gui.widgets.waiting import in_background


class RoundsPage(QWidget):
    def __init__(self, editor: Editor[Event], room: QWidget) -> None:
        super().__init__()
        self._editor = editor
        self.tabs = QTabBar()
        self.tabs.setAccessibleName(DAY["rounds"])
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        self.table = GamesTable(self._enter)
        self.entry = LineEdit()
        self.entry.setAccessibleName(tr("Enter a result"))
        self.entry.setFixedWidth(260)
        self.progress, self.overwritten = label(), label("", "bad", wrap=True)
        self.pair = button("", self._pair, "shuffle-variant", primary=True)
        self.late = button("", self._seat_latecomers, "account-clock")
        self.paper = button(tr("Print…"), self.preview, "printer-outline")
        more = button(tr("More"), None, "dots-horizontal")
        menu = QMenu(more)
        more.setMenu(menu)
        self.of_a_game = [
            action(self.table, tr("Play this battle"), self._play, "sword-cross"),
            action(
                self.table, tr("Swap a player with another…"), self._choose_swap, "swap-horizontal"
            ),
        ]
        menu.addActions(self.of_a_game)
        menu.addSeparator()
        self.of_the_latest = [
            action(menu, tr("Draw this round again"), self._draw_again, "shuffle-variant"),
            action(menu, tr("Draw it again with a seed…"), self._ask_seed),
            action(menu, tr("Remove this round"), self._remove, "trash-can-outline"),
        ]
        system = attribute(Pairing, "system", tr("Pairing"), Choice.of(PAIRING_SYSTEMS), width=140)
        clubs = attribute(
            Pairing,
            "club_rounds",
            tr("Club rounds"),
            Number(),
            width=76,
            hint=tr("Clubmates are kept apart in that many first rounds."),
        )
        minutes = attribute(Pairing, "minutes", tr("Minutes"), Number(), width=60)
        settings = editor.form([each.within("pairing") for each in (system, clubs, minutes)])
        self.clock, self.seed = RoundClock(editor), label("", "small")
        top = row(
            settings,
            column(None, self.clock),
            None,
            column(None, row(room, self.paper, self.pair, spacing=6)),
        )
        bar = row(self.entry, self.progress, self.late, None, self.seed, more, spacing=8)
        self.setLayout(
            column(top, (card(self.tabs, bar, (self.table, 1), self.overwritten, margin=8), 1))
        )
        self.tabs.currentChanged.connect(self._show_round)
        self.entry.returnPressed.connect(self._take_entry)
        self.entry.textEdited.connect(self._point_at_table)
        self.table.selected.connect(self._enable)
        self.table.dropped.connect(self._swap)
        editor.watch_in_sight(self, self._show)

    @property
    def number(self) -> int:
        """The index of the round in view, or −1."""
        return min(self.tabs.currentIndex(), len(self._editor.document.rounds) - 1)

    def _show(self, event: Event) -> None:
        count = len(event.rounds)
        if count != self.tabs.count():
            self.tabs.blockSignals(True)
            while self.tabs.count() > count:
                self.tabs.removeTab(count)
            for _ in range(self.tabs.count(), count):
                self.tabs.addTab("")
            self.tabs.setCurrentIndex(count - 1)
            self.tabs.blockSignals(False)
        for index in range(count):
            if (title := literal(shortened(event.round_title(index), 36))) != self.tabs.tabText(
                index
            ):
                self.tabs.setTabText(index, title)
        self.tabs.setVisible(count > 0)
        of = f" / {event.planned_rounds}" if event.planned_rounds else ""
        text = tr("Pair round {number}", number=count + 1) + of
        self.pair.setText(tr("All the rounds are paired") if event.is_fully_paired else text)
        waiting = len(running.latecomers(event))
        self.late.setText(tr_count("Seat {count} latecomer", "Seat {count} latecomers", waiting))
        self.late.setVisible(waiting > 0 and bool(event.rounds[-1].pending_tables))
        self._show_round()

    def _show_round(self) -> None:
        event, number = self._editor.document, self.number
        played = event.rounds[number] if number >= 0 else None
        self.table.show_round(event, number)
        self._warn("")
        example = "3 12 8 450 300" if event.scoring.second else "3 12 8"
        self.entry.setPlaceholderText(labelled(tr("Table, then scores"), example))
        missing = len(played.pending_tables) if played else 0
        text = tr_count("{count} result missing", "{count} results missing", missing)
        self.progress.setText(text if missing else tr("All the results are in"))
        set_look(self.progress, "warning" if missing else "good")
        self.progress.setVisible(played is not None)
        self.seed.setText(labelled(tr("Seed"), played.seed[:20]) if played and played.seed else "")
        for each in (self.entry, self.paper):
            each.setEnabled(played is not None)
        for command in self.of_the_latest:
            command.setEnabled(played is not None and number == len(event.rounds) - 1)
        self._enable()

    @property
    def _current(self) -> GameRow | None:
        return next(iter(self.table.selection.values), None)

    def _enable(self) -> None:
        self.of_a_game[0].setEnabled(self._current is not None and not self._current.game.is_bye)
        self.of_a_game[1].setEnabled(self._current is not None)

    def preview(self) -> None:
        print_round(self._editor, self.number)

    def _enter(self, at: int, typed: str) -> None:
        event = running.with_typed_result(self._editor.document, self.number, at, typed)
        played = self._editor.document.rounds[self.number]
        gesture = Message("Result of table {table}", table=played.table_of(at))
        if old := running.result_text(played.games[at]):
            gesture = Message("{action}, in place of {old}", action=gesture, old=old)
        self._editor.edit(gesture, event)
        new = running.result_text(event.rounds[self.number].games[at])
        if old not in ("", new):
            text = tr(
                "Table {table} had {old}, and now has {new}. Undo brings it back.",
                table=played.table_of(at),
                old=old,
                new=new or DASH,
            )
            self._warn(text)

    def _warn(self, text: str) -> None:
        self.overwritten.setText(text)
        self.overwritten.setVisible(bool(text))

    def _typed(self) -> tuple[int, str]:
        """The place of the game whose table is typed, and the scores that follow."""
        table, scores = re.split(r"[\s:;]+|$", self.entry.text().strip(), maxsplit=1)
        return running.game_at_table(self._editor.document.rounds[self.number], table), scores

    def _point_at_table(self) -> None:
        """So that the names can be checked against the slip."""
        self._warn("")
        with suppress(InputError):
            at = self._typed()[0]
            self.table.selection.select((at,))
            if old := running.result_text(self._editor.document.rounds[self.number].games[at]):
                self._warn(
                    tr("This table already has a result, {old}. Enter replaces it.", old=old)
                )

    def _take_entry(self) -> None:
        with refusing(self.entry):
            at, scores = self._typed()
            if scores:
                self._enter(at, scores)
                self.entry.setText("")  # unlike clear, this leaves Undo to the library

    def _pair(self) -> None:
        """Asks first about those who were not checked in, if others were."""
        event = self._editor.document
        if not (absent := running.not_checked_in(event)):
            self._draw(event)
            return
        dialog, labels = Dialog(self, tr("Not checked in")), player_labels(event.players)

        def settle(state: running.Attendance) -> None:
            dialog.accept()
            players = (
                running.with_attendance(each, state) if at in absent else each
                for at, each in enumerate(event.players)
            )
            self._draw(replace(event, players=tuple(players)))

        late = dialog.main_button(tr("They are late"), partial(settle, "late"))
        here = button(tr("They are here"), partial(settle, "present"))
        names = label(some_of([labels[at] for at in absent], 12), wrap=True)
        advice = label(
            tr("Those who are late are left out, and can be seated when they come."),
            "muted",
            wrap=True,
        )
        dialog.lay_out(names, advice, buttons=(None, dialog.cancel_button(), here, late))
        dialog.setMinimumWidth(460)
        dialog.open()

    def _draw(self, event: Event, seed: str | None = None) -> None:
        from escarmouche.alterrag.tournament.pairing import next_round

        with refusing(self.pair):
            if drawn := in_background(self, tr("Pairing…"), partial(next_round, event, seed)):
                gesture = Message("Pair round {number}", number=len(event.rounds) + 1)
                self._editor.edit(gesture, running.with_new_round(event, drawn))
                self.entry.setFocus()

    def _without_latest(self) -> Event:
        event = self._editor.document
        if any(game.has_result for game in event.rounds[-1].games):
            raise InputError(Message("This round has results. Clear them first."))
        return replace(event, rounds=event.rounds[:-1])

    def _draw_again(self, seed: str | None = None) -> None:
        with refusing(self.table):
            self._draw(self._without_latest(), seed)

    def _ask_seed(self) -> None:
        prompt = tr("The same seed gives the same round.")
        ask_text(
            self, tr("Seed"), prompt, tr("Draw this round again"), self._draw_again, height=200
        )

    def _remove(self) -> None:
        with refusing(self.table):
            self._editor.edit(Message("Remove this round"), self._without_latest())

    def _seat_latecomers(self) -> None:
        after = running.with_latecomers(self._editor.document)
        self._change_seats(Message("Seat the latecomers"), after, len(after.rounds) - 1)

    def _choose_swap(self) -> None:
        if current := self._current:
            seat = self.table.player_at(self.table.currentIndex()) or current.game.players[0]
            event = self._editor.document
            labels, games = labels_by_id(event), event.rounds[self.number].games
            offers = [
                Offer(key, labels[key]) for game in games for key in game.players if key != seat
            ]
            title = tr("Swap {name} with…", name=labels[seat][:60])
            choose(self, title, tr("Find a player"), offers, partial(self._swap, seat))

    def _swap(self, one: str, other: str) -> None:
        with refusing(self.table):
            after = running.swapped(self._editor.document, self.number, one, other)
            self._change_seats(Message("Swap two players"), after, self.number)

    def _change_seats(self, gesture: Message, after: Event, number: int) -> None:
        store = partial(self._editor.attempt, gesture, after)
        if broken := running.newly_conceded(self._editor.document, after, number):
            text = "\n".join(str(each.fact) for each in broken[:8])
            Question(self, str(gesture), text, tr("Do it all the same"), store).open()
        else:
            store()

    def _play(self) -> None:
        """Opens the battle of this table, and starts it if there is none."""
        store, event = self._editor.store, self._editor.document
        if (current := self._current) is None:
            return
        seat = seat_of(event, self.number, current.at)
        for key, battle in store.documents_of(Battle).items():
            if battle.seat == seat:
                store.open_requested.emit(key)
                return
        with refusing(self.table):
            store.add_and_open(Message("New battle"), battle_for(event, seat))
