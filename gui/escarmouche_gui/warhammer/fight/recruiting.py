"""Bringing characters and creatures onto a board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.common.language import tr
from escarmouche.common.text import free_label
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.bestiary import from_creature
from escarmouche.warhammer.content.entries import Creature
from escarmouche.warhammer.fight.encounter import Fighter, free_square
from escarmouche.warhammer.fight.grid import Square, Stance
from escarmouche.warhammer.terms import SIZES
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.fields import setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Flag, Number, Text
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.sheets import sheet_id_of
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import button, column

_BATCH = Annotated[int, Meta(ge=1, le=100)]


@dataclass(frozen=True, slots=True)
class Ground:
    """What newcomers must fit into, and the square around which they arrive."""

    fighters: Sequence[Fighter]
    taken: Sequence[Stance]
    obstacles: frozenset[Square]
    centre: Square
    retired_labels: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class RecruitOptions:
    count: int = 1
    side: str = ""
    hidden: bool = False


def fighting_copy(character: Character) -> Character:
    """Without the portrait, which every action would store again."""
    return replace(character, portrait=b"")


def from_its_sheet(store: Store, fighter: Fighter) -> Fighter:
    stored = store.find(sheet_id_of(store, fighter) or "") if fighter.sheet else None
    if stored and isinstance(stored.document, Character):
        return replace(fighter, character=fighting_copy(stored.document))
    return fighter


class Recruiter(QWidget):
    """`enlist` takes the newcomers, each on a free square. It may raise an InputError."""

    def __init__(
        self,
        store: Store,
        ground: Callable[[], Ground],
        enlist: Callable[[tuple[Fighter, ...]], object],
    ) -> None:
        super().__init__()
        self._store, self._ground, self._enlist = store, ground, enlist
        self.options = RecruitOptions()
        self.chooser = Chooser(tr("Character or creature"), self._add)
        self.form = Form(
            self._set_options,
            [
                setting("count", tr("How many"), Number(_BATCH), width=62),
                setting(
                    "side",
                    tr("Side"),
                    Text(),
                    hint=tr("Empty: heroes on one side, and the rest on another."),
                ),
            ],
            [setting("hidden", tr("Hidden reinforcements"), Flag())],
        )
        self.form.show_value(self.options)
        add = button(tr("Add to the board"), self.chooser.choose_current, "plus")
        self.setLayout(column((self.chooser, 1), self.form, add, spacing=6))
        self.setFocusProxy(self.chooser)
        self.offer()

    def offer(self) -> None:
        sheets = [
            Offer(entry.id, entry.name, tr("Sheet"), rank=0)
            for entry in self._store.entries_of(Character)
        ]
        creatures = tables_of(self._store).creatures.values()
        self.chooser.offer(
            sheets
            + [
                Offer(each, str(each.name), f"{tr('Bestiary')} · {SIZES[each.size]}", rank=1)
                for each in creatures
            ]
        )

    def _set_options(self, options: RecruitOptions, _: str) -> None:
        self.options = options
        self.form.show_value(options)

    def _add(self, source: str | Creature) -> None:
        ground, options = self._ground(), self.options
        if isinstance(source, Creature):
            character, sheet = from_creature(source, str(source.name), tables_of(self._store)), ""
        else:
            document = self._store.library.load(source).document
            assert isinstance(document, Character)
            # Only one fighter stands for a sheet: any more are plain copies.
            is_itself = options.count == 1 and all(each.sheet != source for each in ground.fighters)
            character, sheet = fighting_copy(document), source if is_itself else ""
        is_hero = character.is_player
        alike = (each.side for each in ground.fighters if each.character.is_player == is_hero)
        side = options.side or next(alike, tr("Heroes") if is_hero else tr("Foes"))
        taken, labels = (
            list(ground.taken),
            [*ground.retired_labels, *(each.label for each in ground.fighters)],
        )
        newcomers = []
        for _ in range(options.count):
            labels.append(free_label(character.name, labels, numbered=not sheet))
            start = Stance(
                labels[-1],
                side,
                ground.centre[0],
                ground.centre[1] + (1 if is_hero else -2),
                "N" if is_hero else "S",
                character.size,
            )
            taken.append(stance := start.at(*free_square(start, taken, ground.obstacles)))
            newcomers.append(
                Fighter(
                    label=stance.label,
                    side=side,
                    x=stance.x,
                    y=stance.y,
                    facing=stance.facing,
                    hidden=options.hidden,
                    sheet=sheet,
                    character=character,
                )
            )
        self._enlist(tuple(newcomers))
        self._set_options(RecruitOptions(side=options.side, hidden=options.hidden), "")
