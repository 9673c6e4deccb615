"""Preparing an encounter on the board."""

from collections.abc import Sequence
from dataclasses import replace as replace_field
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.common.campaigns import joined
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr, verbatim
from escarmouche.common.values import replaced
from escarmouche.operations.fights import sheet_id_of
from escarmouche.operations.warhammer import fight_for, from_the_sheets
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.fight.board.battle_map import MapChange
from escarmouche.warhammer.fight.board.grid import Square, Stance, obstruction
from escarmouche.warhammer.fight.board.recruiting import Ground
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.log.narration import map_change_text
from escarmouche.warhammer.fight.loot import with_loot_following
from escarmouche.warhammer.fight.state import opening_state
from escarmouche.warhammer.gear.missiles import needs_loading
from escarmouche.warhammer.terms import DEFENCES, FACINGS
from escarmouche_gui.board.board import Board
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Choice, Number
from escarmouche_gui.editing.store import Store
from escarmouche_gui.warhammer.fight import board_scene, sightings
from escarmouche_gui.warhammer.fight.explore_bar import light_title
from escarmouche_gui.warhammer.fight.inspector import Inspector
from escarmouche_gui.warhammer.fight.map_editing import MapEditing, MapOwner
from escarmouche_gui.warhammer.fight.recruiting import Recruiter
from escarmouche_gui.warhammer.fight.scene_settings import settings_page
from escarmouche_gui.warhammer.library_tables import campaign_in_view, tables_of
from escarmouche_gui.widgets.basics import (
    action,
    button,
    card,
    column,
    label,
    panel,
    row,
    tip,
    tool,
)
from escarmouche_gui.widgets.callout import refuse, refusing
from escarmouche_gui.widgets.dialogs import Report
from escarmouche_gui.widgets.pages import Pages


class EncounterEditor(Editor[Encounter]):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        self.board = Board()
        self.board.advice = tr(
            "Add characters and creatures from the left, then drag them into place. For a map, "
            "drop a picture or a Universal VTT file here."
        )
        self.board.overlay_for = lambda stance: board_scene.overlay_of(self.state, stance)
        self.board.sighting_for = lambda target: sightings.range_sighting(
            self.state, self.board.selected, target
        )
        self.watch(self._show)
        self.map = MapEditing(
            self, self.board, MapOwner(lambda: self.state, self._remap, self._wall)
        )
        self.recruiter = Recruiter(
            store, self._ground, self._enlist, lambda: self.document.campaign
        )
        self.update_button = button(tr("Update from the sheets"), self._update_copies, "update")
        self.start = button(tr("Start the fight"), self._start, "sword-cross", primary=True)
        simulate = button(tr("Simulate…"), self._simulate, "chart-line")
        explore = button(tr("Explore"), lambda: self._start(explores=True), "walk")
        explore.setToolTip(tip(tr("Walk the map without rounds. The fog lifts as the heroes see.")))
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
        advice = tr("Drag a token to move it, or its tip to turn it.")
        hint = label(advice, "small", wrap=True)
        board = row(self.board.tools(self.map.button), (self.board, 1), spacing=2)
        middle = column((board, 1), hint, spacing=2)
        self.setLayout(
            column(
                row((self.title(), 1), self.update_button, simulate, explore, self.start),
                (row(left, (middle, 1), right), 1),
                margin=10,
            )
        )
        self.first_focus = self.recruiter.chooser
        self.board.picked.connect(self._select)
        self.board.clicked.connect(self._select)
        self.board.placed.connect(self._place)
        self.board.tool_changed.connect(lambda text: hint.setText(text or advice))
        self.board.marks_changed.connect(lambda: self._select(*self.board.chosen))
        self.board.removed.connect(self.list.remove)
        self.watch_kind_in_sight(Character, self._follow_sheets)
        self.watch_kind_in_sight(UserTables, self.recruiter.offer)
        self.watch(lambda _: self.update_button.setHidden(self.refreshed() == self.document))

    def manual_page(self) -> str:
        return "warhammer-maps" if self.board.tool else ""

    def edit(self, label: Message, document: Encounter, burst: object = None) -> None:
        super().edit(label, with_loot_following(self.document, document), burst)

    def interrupt(self) -> bool:
        return self.board.let_go()

    def take_files(self, paths: Sequence[Path]) -> bool:
        return self.map.take_files(paths)

    def _remap(self, change: MapChange, fields: dict[str, object]) -> None:
        walls, fog = change.walls_after(self.state.walls), self.state.fog.after(change)
        gesture = (
            Message("Change the map") if fields else verbatim(map_change_text(change).rstrip("."))
        )
        self.edit(gesture, self.changed(walls=walls, fog=fog.runs, **fields))

    def _inspect(self) -> None:
        """One who stands for a sheet is changed on that sheet."""
        chosen = self.list.selection.values
        sheets = {each.label: each.sheet and sheet_id_of(self.store, each) for each in chosen}
        if copies := [name for name, sheet in sheets.items() if not sheet]:
            Inspector(self, copies).open()
        elif chosen:
            self.store.open_requested.emit(sheets[chosen[0].label])

    def _follow_list(self) -> None:
        labels = [each.label for each in self.list.selection.values]
        first = self.board.selected if self.board.selected in labels else next(iter(labels), "")
        self.board.marked = set(labels) - {first}
        self.board.select(first)
        self.inspect.setEnabled(bool(labels))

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
                field(
                    "public_name",
                    tr("Name for the players"),
                    hint=tr("Empty: they see his race and a number."),
                )
            ],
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
                field("light", light_title(), Number(), applies=lambda _: self.document.dark),
            ],
        )
        self.inspect = button(tr("Inspect…"), self._inspect, "card-account-details-outline")
        self.inspect.setEnabled(False)
        self.list.selected.connect(self._follow_list)
        sides = Choice(
            options=lambda: {"": tr("Nobody")} | {e.side: e.side for e in self.document.fighters}
        )
        surprise = self.form(
            [
                Field(
                    tr("Surprised side"),
                    lambda scene: scene.surprised,
                    lambda scene, side: replace(scene, surprised=side or ""),
                    sides,
                    hint=tr("It neither acts nor defends in the first round."),
                ),
                attribute(Encounter, "dark", tr("In the dark")),
            ]
        )
        loot = action(self, tr("Prepare the loot…"), self._prepare_loot, "sack")
        bar = self.list.bar(self.inspect, tool(loot))
        return panel(column((self.list, 1), bar, details, surprise, spacing=2))

    def _show(self, encounter: Encounter) -> None:
        self.state = opening_state(encounter)
        self.board.show_tokens(
            board_scene.tokens_of(self.state), board_scene.ground_of(encounter, self.state)
        )

    def _select(self, name: str = "", *others: str) -> None:
        labels = enumerate(each.label for each in self.document.fighters)
        self.board.select(name)
        self.list.selection.select(
            *((at,) for at, each in labels if each == name or each in others)
        )

    def _ground(self) -> Ground:
        fighters, centre = (
            self.document.fighters,
            self.board.square_at(self.board.viewport().rect().center()),
        )
        return Ground(
            fighters,
            [each.stance for each in fighters],
            self.state.obstacles,
            centre,
            barriers=self.state.barriers,
        )

    def _enlist(self, newcomers: tuple[Fighter, ...]) -> None:
        self.edit(
            Message("Add {name}", name=", ".join({each.character.name: 0 for each in newcomers})),
            self.changed(fighters=self.document.fighters + newcomers),
        )
        self._select(*(each.label for each in newcomers))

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

    def refreshed(self) -> Encounter:
        return from_the_sheets(self.store, self.document)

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

    def _prepare_loot(self) -> None:
        from escarmouche_gui.warhammer.fight.loot_dialog import LootDialog

        LootDialog(self, next((each.label for each in self.list.selection.values), "")).open()

    def show_field(self, field: str) -> None:
        if field == "loot":
            self._prepare_loot()

    def _start(self, *, explores: bool = False) -> None:
        with refusing(self.start):
            fight = fight_for(self.store, self.document, explores=explores)
            gesture = Message("Explore") if explores else Message("Start the fight")
            self.store.add_and_open(gesture, fight)


def create(store: Store, window: QWidget) -> None:
    encounter = joined(
        Encounter(name=tr("New encounter"), fighters=()), campaign_in_view(store, window)
    )
    store.add_and_open(Message("New Warhammer encounter"), encounter)
