"""A Warhammer fight on the board."""

from collections.abc import Sequence
from dataclasses import replace as replace_fields
from functools import partial, reduce
from pathlib import Path
from typing import Any, cast

from PySide6.QtWidgets import QWidget

from escarmouche.common.chronicle import Chronicle
from escarmouche.common.errors import InputError, RuleError
from escarmouche.common.language import Message, tr
from escarmouche.common.referee import Answer, Question
from escarmouche.operations.fights import WriteBack, sheet_id_of, write_backs
from escarmouche.operations.own_book import keep_figure
from escarmouche.operations.warhammer import regroup
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.actions import Forcible
from escarmouche.warhammer.fight.apply_event import apply
from escarmouche.warhammer.fight.board.battle_map import MapChange
from escarmouche.warhammer.fight.board.grid import Square, Stance
from escarmouche.warhammer.fight.board.moving import facing_on_arrival
from escarmouche.warhammer.fight.board.recruiting import Ground
from escarmouche.warhammer.fight.encounter import Fighter
from escarmouche.warhammer.fight.events import Event
from escarmouche.warhammer.fight.log.exploring_narration import outcome_of
from escarmouche.warhammer.fight.record import (
    ENGINE,
    Fight,
    Turn,
    states_since_regrouping,
    without_last_turn,
)
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.fight.write_back import differences, written_back
from escarmouche_gui.board.board import Board
from escarmouche_gui.board.overlay import Overlay, Sighting
from escarmouche_gui.board.timeline import Timeline
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.endable_editor import EndableFightEditor
from escarmouche_gui.fights.ending_dialog import Ending
from escarmouche_gui.fights.stepper import Stepper
from escarmouche_gui.warhammer.fight import board_scene, sightings
from escarmouche_gui.warhammer.fight.explore_bar import ExploreBar
from escarmouche_gui.warhammer.fight.fighter_panel import FighterPanel
from escarmouche_gui.warhammer.fight.figures import Roster
from escarmouche_gui.warhammer.fight.map_editing import MapEditing, MapOwner
from escarmouche_gui.warhammer.fight.players_board import PlayersBoard
from escarmouche_gui.warhammer.fight.recruiting import Recruiter
from escarmouche_gui.warhammer.fight.round_bar import RoundBar
from escarmouche_gui.warhammer.fight.scene_settings import settings_page
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import (
    action,
    button,
    card,
    column,
    label,
    panel,
    row,
    set_look,
    tool,
)
from escarmouche_gui.widgets.callout import refuse, refusing
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.icons import icon
from escarmouche_gui.widgets.pages import Pages


class WarhammerFightEditor(EndableFightEditor[State]):
    has_secret_log = True

    def __init__(
        self, store: Store, document_id: str, replayed: Chronicle[Any] | None = None
    ) -> None:
        super().__init__(store, document_id, ENGINE, replayed)
        self.board, self.timeline = Board(), Timeline()
        self._turn: object = None
        self._was_exploring = False
        self._settings_dialog: Dialog | None = None
        self._turns_seen = len(self.document.turns)
        self.stepper = Stepper(self)
        self._tool_hint = ""
        self.panel = FighterPanel(self, self.board, self._show_hint)
        self.board.overlay_for, self.board.sighting_for = self._overlay, self._sighting
        self.board.arrival = self._arrival
        self.map = MapEditing(
            self, self.board, MapOwner(lambda: self.state, self._remap, self._wall, self._walk_to)
        )
        self.bar = RoundBar(self.board, self.perform, self.play_on)
        self.explore_bar = ExploreBar(self.carry_out, self._start_fight)
        self.explore_hint = label("", "small", wrap=True)
        self.explore_hint.setFixedHeight(2 * self.fontMetrics().height())
        self.join = button(tr("Add fighters…"), self._recruit, "account-plus-outline")
        header = row(
            (self.title(), 1),
            self.join,
            button(tr("Loot…"), self._loot, "sack"),
            tool(
                action(
                    self, tr("Odds…"), partial(store.odds_requested.emit, "warhammer"), "chart-line"
                )
            ),
            tool(action(self, tr("Settings…"), self._settings, "cog-outline")),
            self.show_button,
            self.end_button,
            spacing=6,
        )
        pages = {
            tr("Action"): lambda: self.panel.act_page,
            tr("State"): lambda: self.panel.state_page,
            tr("Sheet, tests"): lambda: self.panel.sheet_page,
        }
        self.pages = Pages(pages)
        for title in reversed(pages):
            self.pages.show_page(title)
        self.roster = Roster(self._pick)
        self.lower_pages = Pages({tr("Log"): lambda: self.log, tr("Everyone"): lambda: self.roster})
        self.lower_pages.setCornerWidget(panel(self.log_bar(headed=False)))
        for title in (tr("Everyone"), tr("Log")):
            self.lower_pages.show_page(title)
        side = panel(
            column(
                card(self.panel.heading, self.pages, margin=8, spacing=0),
                (card(self.lower_pages, margin=8), 1),
            )
        )
        side.setFixedWidth(344)
        board = row(self.board.tools(self.map.button), (self.board, 1), spacing=2)
        under = (self.prompt, self.stepper, self.explore_hint, self.explore_bar, self.bar)
        left = column(self.timeline, (board, 1), *under, spacing=4)
        self.setLayout(column(header, (row((left, 1), side), 1), margin=10, spacing=6))
        self.first_focus = self.board
        self.timeline.picked.connect(self._pick)
        self.board.picked.connect(self._pick)
        self.board.clicked.connect(self._click)
        self.board.placed.connect(self._place)
        self.board.marks_changed.connect(lambda: self.panel.show(self.panel.label))
        self.board.escaped.connect(self._put_down)
        self.board.tool_changed.connect(self._show_tool)
        self.board.removed.connect(lambda name: self.perform(do.Leave(name)))
        self.watch(lambda fight: self.stepper.offer(len(fight.turns), is_ended=fight.ended))
        self.board.square_taker = self._take_square
        self.playing_changed.connect(self._show_bar)
        self.watch_kind(UserTables, self._load_figures)
        self.watch(self._show)
        self.watch_in_sight(self.roster, lambda _: self.roster.show_state(self.state))
        self.stepper.slider.valueChanged.connect(self._step_to)

    @property
    def duellists(self) -> dict[str, Character]:
        return board_scene.duellists(self.state, self.panel.label)

    def _step_to(self, turns: int) -> None:
        self.look_back(turns)
        self._show(self.document)
        self.roster.show_state(self.state)

    def _load_figures(self) -> None:
        self._figures = tables_of(self.store).figures

    def from_book(self, topic: str, case: str) -> int | None:
        return self._figures.get(case)

    def remember(self, answer: Answer) -> None:
        self.store.run(keep_figure(self.store, answer.fighter, answer.value))

    def show_question(self, question: Question | None) -> None:
        """Both boards show what has happened so far: what frightens is seen before its test."""
        super().show_question(question)
        if self.asked:
            start = self.chronicle.states[self.asked.attempt.turn]
            self._show_boards(reduce(apply, cast(Sequence[Event], self.asked.events), start))
        else:
            self._show_boards(self.state)

    def _show_boards(self, state: State) -> None:
        scene = self.document
        self.board.show_tokens(board_scene.tokens_of(state), board_scene.ground_of(scene, state))
        if self.is_on_stage:
            self.players.show_state(scene, state)

    def _show_bar(self) -> None:
        state, is_ended = self.state, self.document.ended
        self.bar.show_state(state, is_ended=is_ended, is_playing=self.is_playing_on)
        walks = state.is_exploring and not is_ended
        for each, is_shown in (
            (self.explore_bar, walks),
            (self.explore_hint, walks),
            (self.bar, not walks),
        ):
            each.setVisible(is_shown)
        self.timeline.setHidden(walks)

    def _take_square(self, square: Square) -> bool:
        if is_wanted := self.panel.is_choosing_a_way:
            self.panel.flee(square)
        return is_wanted

    def opening_key(self) -> object:
        return self.changed(
            turns=(),
            name="",
            notes="",
            real_dice=(),
            ended=False,
            backdrop=None,
            captions=(),
            taken=(),
            money_taken=0,
            loot=(),
        )

    def manual_page(self) -> str:
        if self.board.tool or self.state.is_exploring:
            return "warhammer-maps"
        return "warhammer-magic" if self.panel.spells.terms else ""

    def interrupt(self) -> bool:
        return self.board.let_go() or super().interrupt()

    def perform(self, action: object) -> None:
        self.board.setFocus()  # a button that the action disables would pass the focus on
        super().perform(action)

    def action_over(self) -> None:
        self.board.setFocus()

    def take_files(self, paths: Sequence[Path]) -> bool:
        return self.map.take_files(paths)

    def _overlay(self, stance: Stance) -> Overlay:
        if stance.label not in self.state.fighters:  # he joins once the question is answered
            return Overlay()
        overlay = board_scene.overlay_of(self.state, stance)
        if self.panel.spells.terms:
            return replace_fields(overlay, reaches=self.panel.spells.reaches(self.state.scale))
        return overlay

    def _sighting(self, target: str) -> Sighting | None:
        if self.asked or self.state.is_exploring:
            return None
        if spell := self.panel.spells.cast_at(target):
            return sightings.spell_sighting(self.state, spell)
        return sightings.attack_sighting(
            self.state, self.panel.attack_on(target), self._figures.get("grapple-penalty")
        )

    def _arrival(self, stance: Stance) -> Stance:
        if self.asked:
            return stance
        own = self.state[stance.label]
        if (stance.x, stance.y) == (own.stance.x, own.stance.y) or not own.is_fighting:
            return stance
        return facing_on_arrival(self.state, stance.label, (stance.x, stance.y))

    def show_refusal(self, action: object, error: InputError) -> None:
        token = getattr(action, "target", None) or getattr(action, "fighter", self.panel.label)
        refuse(self.board.viewport(), error, self.board.rect_of(token))
        if isinstance(error, RuleError) and isinstance(action, Forcible):
            self.bar.show()
            self.bar.offer_to_force(action)

    def _show(self, fight: Fight) -> None:
        state, selected = self.state, self.panel.label
        turn = (state.round, state.phase, state.acting)
        is_due = state.acting and not (state.is_decided and selected)
        if is_due and turn != self._turn and selected not in state.acting:
            selected = state.acting[0]
            self.board.marked = set()
        if state.is_exploring and not self._was_exploring:
            party = [
                k for k, e in state.fighters.items() if e.is_fighting and e.character.is_for_players
            ]
            selected, self.board.marked = next(iter(party), selected), set(party[1:])
        elif self._was_exploring and not state.is_exploring:
            self.board.marked = set()
        self._turn, self._was_exploring = turn, state.is_exploring
        self.board.selected = ""
        self._show_boards(state)
        turns = fight.turns[: self.shown_turns]
        if len(turns) > self._turns_seen:
            self._show_latest(turns[self._turns_seen :] if self.burst else turns[-1:])
        self._turns_seen = len(turns)
        self._select(selected if selected in state.fighters else next(iter(state.fighters), ""))
        self._show_bar()
        self._show_hint()  # on the bar that now shows
        self.join.setEnabled(not fight.ended)
        is_decided = state.is_decided and not (fight.ended or state.is_exploring)
        self.end_button.setText(
            tr("Leave the map…") if state.is_exploring else tr("End the fight…")
        )
        set_look(self.end_button, "primary" if is_decided else "")
        self.end_button.setIcon(icon("flag-checkered", "white" if is_decided else "muted"))

    def _show_latest(self, turns: Sequence[Turn]) -> None:
        turn, events = turns[-1], [event for each in turns for event in each.events]
        if isinstance(turn.action, do.Attack | do.Cast):
            self.panel.label = ""  # the aim, the situation and the spell were for that action only
        if isinstance(turn.action, do.Flee) and turn.action.fighter in self.board.tokens:
            self.board.ensureVisible(self.board.tokens[turn.action.fighter], 20, 20)
        self.board.flash(board_scene.outcomes_of(events))
        if self.is_on_stage:
            self.players.flash(self.state, events)

    def _put_down(self) -> None:
        """The spell, the aim and the situation that were picked."""
        self.stop_playing_on()
        self.panel.forget_intent()
        self._select(self.panel.label)

    def _show_tool(self, hint: str) -> None:
        self._tool_hint = hint
        self._show_hint()

    def _show_hint(self) -> None:
        state, spell = self.state, self.panel.spells.terms
        if self._tool_hint:
            hint = self._tool_hint
        elif self.document.ended:
            hint = tr("This fight has ended. Step through it with Alt and the arrows.")
        elif state.is_exploring:
            hint = tr(
                "Click the ground or press the arrows, and those selected walk there. Ctrl+A "
                "selects the whole side. A click opens a door, or finds a secret one."
            )
        elif self.panel.is_choosing_a_way:
            hint = tr("Click the square that he runs to, or Flee again to let him choose.")
        elif state.is_decided:
            hint = tr("No two sides are left standing.")
        elif spell:
            hint = "" if spell.who == "caster" else tr("Click the target of the spell.")
        else:
            hint = tr("Click a target to attack it, or press T and Enter.") if state.acting else ""
        (self.explore_hint if self.explore_hint.isVisibleTo(self) else self.bar.hint).setText(hint)

    def _select(self, name: str) -> None:
        name = name if name in self.state.fighters else ""
        self.panel.show(name)
        self.board.select(name)
        self._show_hint()
        if self.state.is_exploring:
            self.explore_bar.show_state(self.state, self.board.chosen)
        self.timeline.show_beats(board_scene.beats_of(self.state), name)

    def _pick(self, name: str) -> None:
        self.board.setFocus()
        chosen = self.board.chosen
        self.board.marked = set(chosen) - {name} if name in chosen else set()
        self._select(name)

    def _click(self, name: str) -> None:
        """On an enemy of the one whose phase it is, a click attacks. Otherwise it selects."""
        state, selected = self.state, self.panel.label
        if name not in state.fighters:
            return
        may_attack = selected in state.acting or self.panel.free.isChecked()
        is_foe = selected and state[name].stance.side != state[selected].stance.side
        is_foe = is_foe or (selected not in ("", name) and state[selected].has("lashes-out"))
        if spell := self.panel.spells.cast_at(name):
            self.perform(spell)
        elif (
            may_attack
            and is_foe
            and state[name].stance in state.standing
            and not self.document.ended
        ):
            self.perform(self.panel.attack_on(name))
        else:
            self.board.marked = set()
            self._select(name)

    def _place(self, stance: Stance) -> None:
        own = None if self.asked else self.state[stance.label]
        is_a_step = own and own.is_fighting and (stance.x, stance.y) != (own.stance.x, own.stance.y)
        if is_a_step and self.state.is_exploring:
            self._walk_to((stance.x, stance.y))
        elif own is None or stance != own.stance:
            self.perform(do.Move(stance.label, stance.x, stance.y, stance.facing))

    def _walk_to(self, square: Square) -> None:
        state = self.state
        able = tuple(each for each in self.board.chosen if state[each].status == "fighting")
        if able and state.is_exploring and not self.document.ended:
            self.perform(do.Walk(able, *square))

    def _start_fight(self, surprised: str) -> None:
        """The sheets take what befell them on the way, and give what they have gained."""
        with refusing(self.explore_bar):
            self.store.run(
                regroup(self.store, self.document_id, self.chronicle, self.write_backs())
            )
            self.perform(do.NextRound(surprised))

    def _loot(self) -> None:
        from escarmouche_gui.warhammer.character.exchange_dialog import ExchangeDialog

        own = self.state.fighters.get(self.panel.label)
        hero = own and own.character.is_for_players and sheet_id_of(self.store, own.entry)
        ExchangeDialog(self, giver=self.document_id, receiver=hero or "").open()

    def _wall(self, squares: Sequence[Square], builds: bool) -> None:
        self.perform(do.SetObstacles(tuple(squares), builds))

    def _remap(self, change: MapChange, fields: dict[str, object]) -> None:
        """The picture and the labels are no part of the log."""
        self.burst = object()
        try:
            if change != MapChange():
                self.carry_out(do.Remap(change))
            if fields:
                self.edit(Message("Change the map"), self.changed(**fields), self.burst)
        finally:
            self.burst = None

    def without_last_turn(self) -> Fight:
        """The picture goes back with its fog, for as long as undo remembers the earlier one."""
        if isinstance(self.document.turns[-1].action, do.Regroup):
            return without_last_turn(self.document)
        step = self.store.history.next_undo(self.document_id)
        before = self.store.history.changes_of(step)[0].before if step else None
        earlier = before.document if before else None
        if isinstance(earlier, Fight) and earlier.turns == self.document.turns[:-1]:
            return earlier
        return without_last_turn(self.document)

    def _recruit(self) -> None:
        def ground() -> Ground:
            fighters = [each.entry for each in self.state.fighters.values()]
            past = {name for state in self.chronicle.states for name in state.fighters}
            taken = [
                each.stance for each in self.state.fighters.values() if each.status == "fighting"
            ]
            centre = self.board.square_at(self.board.viewport().rect().center())
            return Ground(
                fighters,
                [*taken, *self.state.standing],
                self.state.obstacles,
                centre,
                sorted(past),
                self.state.barriers,
            )

        def enlist(newcomers: tuple[Fighter, ...]) -> None:
            self.carry_out(do.Join(newcomers))
            if not self.prompt.question:
                self._select(newcomers[0].label)
            dialog.accept()

        dialog = Dialog(self, tr("Add fighters"))
        recruiter = Recruiter(self.store, ground, enlist, lambda: self.document.campaign)
        dialog.lay_out((recruiter, 1), buttons=(None, dialog.cancel_button()))
        recruiter.chooser.setFocus()
        dialog.resize(380, 560)
        dialog.open()

    def show_field(self, field: str) -> None:
        if field == "notes":
            self._settings()

    def _settings(self) -> None:
        if self._settings_dialog is None:  # kept, as its controls watch the document
            dialog = self._settings_dialog = Dialog(self, tr("Settings, notes"), reusable=True)
            page = settings_page(
                self, lambda: (each.stance.side for each in self.state.fighters.values())
            )
            dialog.lay_out((page, 1), buttons=(None, button(tr("Close"), dialog.accept)))
            dialog.resize(460, 480)
        self._settings_dialog.open()

    def players_view(self) -> QWidget:
        made = PlayersBoard()
        made.show_state(self.document, self.state)
        return made

    def write_backs(self) -> Sequence[WriteBack]:
        states = states_since_regrouping(self.chronicle, self.document)
        return write_backs(self.store, states, written_back, differences)

    def outcome(self) -> str:
        return outcome_of(states_since_regrouping(self.chronicle, self.document))

    def offer_to_end(self) -> None:
        """The winners first pick up what they threw."""
        if (state := self.state).is_decided and not self.prompt.question:
            able = (e for e in state.fighters.values() if e.thrown and e.can_act(state.now))
            self.perform_all([do.Gather(each.label) for each in able])
        super().offer_to_end()

    def endings(self) -> dict[str, Ending]:
        def walk_on(offers: list[WriteBack]) -> None:
            self.store.run(regroup(self.store, self.document_id, self.chronicle, offers))

        if self.state.is_exploring:
            return {tr("Leave the map"): self.end}
        if self.state.by_sight:
            return {tr("End and leave the map"): self.end, tr("End and walk on"): walk_on}
        return {tr("End and walk on"): walk_on, **super().endings()}
