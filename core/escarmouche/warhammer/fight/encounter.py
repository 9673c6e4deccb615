"""An encounter as it is prepared: who stands where, on which side."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Annotated, Literal

from msgspec import Meta, field

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import FORMAT_VERSION, SINCE_2, Document, Line, Many, Name, Value
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.entries import Size
from escarmouche.warhammer.fight.battle_map import Backdrop, Caption, Run, Wall
from escarmouche.warhammer.fight.grid import Coordinate, Facing, Square, Stance, obstruction
from escarmouche.warhammer.fight.routes import floor_for
from escarmouche.warhammer.fight.walls import Barriers
from escarmouche.warhammer.rulings import Rulings

DefencePolicy = Literal["ask", "none", "parry", "shield", "dodge"]
Scale = Annotated[int, Meta(ge=1, le=1_000)] | Annotated[float, Meta(ge=0.1, le=1_000)]

_WIDEST_GROUP = 12


class Fighter(Value, frozen=True, kw_only=True):
    """`sheet` is the library's id of the character that this one is a copy of."""

    label: Name
    side: Name
    x: Coordinate
    y: Coordinate
    facing: Facing
    hidden: bool = False
    minion: bool = False
    loaded: bool = True
    defence: DefencePolicy | None = None
    sheet: Line = ""
    character: Character

    @property
    def size(self) -> Size:
        return self.character.size

    @property
    def stance(self) -> Stance:
        return Stance(self.label, self.side, self.x, self.y, self.facing, self.size)

    @property
    def policy(self) -> DefencePolicy:
        """Defending costs an attack, so only players are asked, unless it is set."""
        return self.defence or ("ask" if self.character.is_player else "none")

    def contradictions(self) -> Iterator[InputError]:
        if not 1 <= self.character.version <= FORMAT_VERSION:
            yield InputError(
                Message("This character comes from a newer version."), "character.version"
            )
        for error in self.character.contradictions():
            yield InputError(error.message, f"character.{error.places[0]}")


class Scene(Document, frozen=True, kw_only=True):
    """`scale` is in yards to the square, and `real_dice` lists the sides that throw their own.

    Without `minds`, fear and the like are left to the game master.
    """

    campaign: Line = ""
    rulings: Rulings = field(default_factory=Rulings)
    scale: Scale = 2
    real_dice: Many[Name] = ()
    minds: Annotated[bool, SINCE_2] = True
    obstacles: Many[tuple[Coordinate, Coordinate]] = ()
    backdrop: Annotated[Backdrop | None, SINCE_2] = None
    walls: Annotated[Many[Wall], SINCE_2] = ()
    fog: Annotated[Many[Run], SINCE_2] = ()
    captions: Annotated[Many[Caption], SINCE_2] = ()
    fighters: Annotated[tuple[Fighter, ...], Meta(max_length=500)]

    @property
    def campaign_key(self) -> str:
        return self.campaign

    def contradictions(self) -> Iterator[InputError]:
        obstacles = frozenset(self.obstacles)
        placed: list[Stance] = []
        labels: set[str] = set()
        for index, fighter in enumerate(self.fighters):
            path, stance = f"fighters[{index}]", fighter.stance
            for error in fighter.contradictions():
                yield InputError(error.message, f"{path}.{error.places[0]}")
            if fighter.label in labels:
                yield InputError(
                    Message("Two fighters have the label “{label}”.", label=fighter.label), path
                )
            if reason := obstruction(stance, placed, obstacles):
                yield InputError(reason, path)
            labels.add(fighter.label)
            placed.append(stance)


class Encounter(Scene, frozen=True, kw_only=True, tag="warhammer-encounter"):
    """Running it makes a fight of its own, so it can be used again."""


def free_square(
    stance: Stance,
    others: Sequence[Stance],
    obstacles: frozenset[Square],
    barriers: Barriers,
) -> Square:
    """The nearest place where it can stand: on the same side of any wall, while there is room."""
    floor = floor_for(obstacles, barriers, stance.span) if barriers else None
    for reach in count():
        ring = [
            (dx, dy)
            for dx in range(-reach, reach + 1)
            for dy in range(-reach, reach + 1)
            if reach in (abs(dx), abs(dy))
        ]
        for dx, dy in sorted(ring, key=lambda step: (abs(step[1]), abs(step[0]), -step[0])):
            square = stance.x + dx, stance.y + dy
            is_apart = (
                floor and reach < _WIDEST_GROUP and floor.is_walled((stance.x, stance.y), square)
            )
            if not (is_apart or obstruction(stance.at(*square), others, obstacles)):
                return square
    raise AssertionError
