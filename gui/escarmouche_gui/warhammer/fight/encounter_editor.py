"""Preparing an encounter on the board."""

from collections.abc import Sequence
from dataclasses import replace as replace_field
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.common.campaigns import joined
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import free_label
from escarmouche.common.values import replaced
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.grid import Square, Stance, obstruction
from escarmouche.warhammer.fight.record import begun
from escarmouche.warhammer.fight.recruiting import Ground
from escarmouche.warhammer.fight.state import opening_state
from escarmouche.warhammer.gear.missiles import needs_loading
from escarmouche.warhammer.terms import DEFENCES, FACINGS
from escarmouche_gui.board.board import Board
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import attribute
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.store import Store
from escarmouche_gui.warhammer.fight import board_scene
from escarmouche_gui.warhammer.fight.recruiting import Recruiter, from_its_sheet
from escarmouche_gui.warhammer.fight.scene_settings import settings_page
from escarmouche_gui.warhammer.library_tables import campaign_in_view, tables_of
from escarmouche_gui.widgets.basics import button, card, column, label, panel, row
from escarmouche_gui.widgets.callout import refuse, refusing
from escarmouche_gui.widgets.dialogs import Report
from escarmouche_gui.widgets.pages import Pages


class EncounterEditor(Editor[Encounter]):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        self.board = Board()
        self.board.advice = tr(
            "Add characters and creatures from the left, then drag them into place."
        )
        self.board.overlay_for = lambda stance: board_scene.overlay_of(self.state, stance)
        self.board.sighting_for = lambda target: board_scene.range_sighting(
            self.state, self.board.selected, target
        )
        self.watch(self._show)
        self.recruiter = Recruiter(store, self._ground, self._enlist)
        self.update_button = button(tr("Update from the sheets"), self._update_copies, "update")
        self.start = button(tr("Start the fight"), self._start, "sword-cross", primary=True)
        simulate = button(tr("Simulate…"), self._simulate, "chart-line")
        pages = Pages(
            {
                tr("Fighters"): self._fighters_page,
                tr("Settings, notes"): lambda: settings_page(
                    self, lambda: (each.side for each in self.document.fighters)
                ),
            }
        )
        left, right = card(self.recruiter, margin=8), card(pages, margin=7)
        left.setFixedWidth(214)
        right.setFixedWidth(290)
        hint = label(tr("Drag a token to move it, or its tip to turn it."), "small", wrap=True)
        middle = column((self.board, 1), row((hint, 1), self.board.tools()), spacing=2)
        self.setLayout(
            column(
                row((self.title(), 1), self.update_button, simulate, self.start),
                (row(left, (middle, 1), right), 1),
                margin=10,
            )
        )
        self.first_focus = self.recruiter
        self.board.picked.connect(self._select)
        self.board.clicked.connect(self._select)
        self.board.placed.connect(self._place)
        self.board.walled.connect(self._wall)
        self.board.removed.connect(self.list.remove)
        self.watch_kind(Character, self._follow_sheets)
        self.watch_kind(UserTables, self.recruiter.offer)
        self.watch(lambda _: self.update_button.setHidden(self.refreshed() == self.document))

    def interrupt(self) -> bool:
        return self.board.let_go()

    def _fighters_page(self) -> QWidget:
        field = partial(attribute, Fighter)
        self.list = self.list_editor(
            "fighters",
            tr("Fighters"),
            [
                field("label", tr("Label")),
                field("side", tr("Side"), width=80),
                field("hidden", tr("Hidden"), width=50),
            ],
            tr("Nobody yet."),
        )

        def loads(fighter: Fighter) -> bool:
            return any(
                item.missile and needs_loading(item.missile) for item in fighter.character.gear
            )

        details = self.list.details(
            [
                field("facing", tr("Facing"), Choice.of(FACINGS)),
                replace_field(
                    field("defence", tr("Defence"), Choice.of(DEFENCES)),
                    get=lambda each: each.policy,
                ),
            ],
            [
                field(
                    "minion",
                    tr("Minion"),
                    hint=tr("Out of the fight at 0 W, and takes no criticals."),
                ),
                field("loaded", tr("Starts loaded"), applies=loads),
            ],
        )
        self.list.selected.connect(
            lambda: self.board.select(next((each.label for each in self.list.selection.values), ""))
        )
        return panel(column((self.list, 1), self.list.bar(), details, spacing=2))

    def _show(self, encounter: Encounter) -> None:
        self.state = opening_state(encounter)
        self.board.show_tokens(board_scene.tokens_of(self.state), self.state.obstacles)

    def _select(self, name: str) -> None:
        self.list.selection.select(
            *((at,) for at, each in enumerate(self.document.fighters) if each.label == name)
        )
        self.board.select(name)

    def _ground(self) -> Ground:
        fighters, centre = (
            self.document.fighters,
            self.board.square_at(self.board.viewport().rect().center()),
        )
        return Ground(fighters, [each.stance for each in fighters], self.state.obstacles, centre)

    def _enlist(self, newcomers: tuple[Fighter, ...]) -> None:
        self.edit(
            Message("Add {name}", name=newcomers[0].character.name),
            self.changed(fighters=self.document.fighters + newcomers),
        )
        self._select(newcomers[0].label)

    def _edit_board(
        self, gesture: Message, encounter: Encounter, reason: Message | None, token: str = ""
    ) -> None:
        try:
            if reason:
                raise InputError(reason)
            self.edit(gesture, encounter)
        except InputError as error:
            self._show(self.document)
            refuse(self.board.viewport(), error, self.board.rect_of(token))

    def _place(self, stance: Stance) -> None:
        fighters = self.document.fighters
        at = next(at for at, each in enumerate(fighters) if each.label == stance.label)
        moved = replaced(
            fighters, at, replace(fighters[at], x=stance.x, y=stance.y, facing=stance.facing)
        )
        reason = obstruction(stance, [each.stance for each in fighters], self.state.obstacles)
        self._edit_board(
            Message("Move {name}", name=stance.label),
            self.changed(fighters=moved),
            reason,
            stance.label,
        )

    def _wall(self, squares: Sequence[Square], builds: bool) -> None:
        taken = {
            square: each.label for each in self.document.fighters for square in each.stance.squares
        }
        free = set(squares) - taken.keys()
        obstacles = self.state.obstacles | free if builds else self.state.obstacles - free
        reason = (
            None if free else Message("That square is taken by {names}.", names=taken[squares[0]])
        )
        self._edit_board(
            Message("Draw obstacles"), self.changed(obstacles=tuple(sorted(obstacles))), reason
        )
        self._show(self.document)

    def refreshed(self) -> Encounter:
        return self.changed(
            fighters=tuple(from_its_sheet(self.store, each) for each in self.document.fighters)
        )

    def _follow_sheets(self) -> None:
        self.recruiter.offer()
        self.update_button.setHidden(self.refreshed() == self.document)

    def _update_copies(self) -> None:
        self.attempt(Message("Update from the sheets"), self.refreshed())

    @property
    def duellists(self) -> dict[str, Character]:
        return board_scene.duellists(self.state, self.board.selected)

    def _simulate(self) -> None:
        """Heroes come in as their sheets now stand."""
        from escarmouche_gui.warhammer.odds.simulation import SimulationDialog

        try:
            SimulationDialog(
                self.store, self, self.refreshed(), tables_of(self.store).criticals_to_copy
            ).open()
        except InputError as error:
            Report(self, tr("Odds"), tr("Nothing was changed."), [error]).open()

    def _start(self) -> None:
        """Heroes come in as their sheets now stand."""
        with refusing(self.start):
            if len({each.side for each in self.document.fighters}) < 2:
                raise InputError(Message("A fight needs fighters on at least two sides."))
            fight = begun(self.refreshed(), tables_of(self.store).criticals_to_copy)
            names, name = (
                {entry.name for entry in self.store.entries},
                tr("{name} (fight)", name=fight.name),
            )
            self.store.add_and_open(
                Message("Start the fight"),
                replace(fight, name=free_label(name, list(names), numbered=False)),
            )


def create(store: Store, window: QWidget) -> None:
    encounter = joined(
        Encounter(name=tr("New encounter"), fighters=()), campaign_in_view(store, window)
    )
    store.add_and_open(Message("New Warhammer encounter"), encounter)
