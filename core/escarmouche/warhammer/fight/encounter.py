"""An encounter as it is prepared: who stands where, on which side."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Annotated, Literal, Self

from msgspec import Meta, field
from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import free_label
from escarmouche.common.values import (
    FORMAT_VERSION,
    PRIVATE,
    PUBLIC,
    SINCE_2,
    SINCE_3,
    Count,
    Document,
    Line,
    Many,
    Name,
    Value,
)
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.entries import Size
from escarmouche.warhammer.fight.board.battle_map import Backdrop, Caption, Run, Wall
from escarmouche.warhammer.fight.board.fog import Fog, fog_of
from escarmouche.warhammer.fight.board.grid import Coordinate, Facing, Square, Stance, obstruction
from escarmouche.warhammer.fight.board.routes import floor_for
from escarmouche.warhammer.fight.board.unseen_ground import (
    is_caption_seen,
    is_wall_seen,
    painted_over,
    without_secret_doors,
)
from escarmouche.warhammer.fight.board.walls import Barriers
from escarmouche.warhammer.fight.log.public_names import (
    evident_race,
    public_names,
    race_name,
    with_sighted,
)
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import Price
from escarmouche.warhammer.rulings import Rulings
from escarmouche.warhammer.scores import ALL_SCORES

DefencePolicy = Literal["ask", "none", "parry", "shield", "dodge"]
Scale = Annotated[int, Meta(ge=1, le=1_000)] | Annotated[float, Meta(ge=0.1, le=1_000)]

_WIDEST_GROUP = 12


class Fighter(Value, frozen=True, kw_only=True):
    """`sheet` is the library's id of the character that this one is a copy of.

    `label` is the game master's name for him. Unless he is a hero, the players get `public_name`.
    """

    label: Name
    side: Name
    x: Coordinate
    y: Coordinate
    facing: Facing
    hidden: bool = False
    minion: Annotated[bool, PRIVATE] = False
    loaded: bool = True
    defence: Annotated[DefencePolicy | None, PRIVATE] = None
    sheet: Annotated[Line, PRIVATE] = ""
    public_name: Annotated[Line, SINCE_3, PUBLIC] = ""
    # The reach of the light that he carries, in yards.
    light: Annotated[Count, SINCE_3, PUBLIC] = 0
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

    @property
    def is_unknown(self) -> bool:
        """Whether this is only what the players see of him."""
        return not any(self.character.profile.values())

    def as_seen(self, name: str, side: str) -> "Fighter":
        """Of one who is no hero, the players know his looks and nothing more."""
        character = self.character
        if not character.is_for_players:
            character = Character(
                name=name,
                npc=True,
                race=evident_race(character) or race_name(""),
                size=character.size,
                profile=dict.fromkeys(ALL_SCORES, 0),
                portrait=character.portrait,
            )
        return replace(self, label=name, public_name=name, side=side, character=character)

    def contradictions(self) -> Iterator[InputError]:
        if not 1 <= self.character.version <= FORMAT_VERSION:
            yield InputError(
                Message("This character comes from a newer version."), "character.version"
            )
        for error in self.character.contradictions():
            yield InputError(error.message, f"character.{error.places[0]}")


class Find(Value, frozen=True, kw_only=True):
    """An item or a sum to loot. Its `place` is the label of the foe who has it, or any words."""

    place: Annotated[Line, PUBLIC] = ""
    item: Annotated[Item | None, PUBLIC] = None
    money: Annotated[Price, PUBLIC] = 0


def is_clear_of(fog: Fog, stance: Stance, character: Character) -> bool:
    """The players always know where their own characters are."""
    return not fog.hides(stance) or character.is_for_players


def public_sides(fighters: Sequence[Fighter]) -> dict[str, str]:
    """The name of a side with no hero in it may tell who they are."""
    sides = {each.side: each.side for each in fighters if each.character.is_for_players}
    for each in fighters:
        if each.side not in sides:
            sides[each.side] = free_label(tr("Foes"), list(sides.values()), numbered=False)
    return sides


class Scene(Document, frozen=True, kw_only=True):
    """`scale` is in yards to the square, and `real_dice` lists the sides that throw their own.

    Without `minds`, fear and the like are left to the game master. The `surprised` side takes no
    part in the first round.
    """

    campaign: Line = ""
    rulings: Rulings = field(default_factory=Rulings)
    scale: Scale = 2
    real_dice: Annotated[Many[Name], PRIVATE] = ()
    minds: Annotated[bool, SINCE_2] = True
    surprised: Annotated[Line, SINCE_3, PRIVATE] = ""
    dark: Annotated[bool, SINCE_3, PUBLIC] = False
    loot: Annotated[Many[Find], SINCE_3, PRIVATE] = ()
    obstacles: Many[tuple[Coordinate, Coordinate]] = ()
    backdrop: Annotated[Backdrop | None, SINCE_2] = None
    walls: Annotated[Many[Wall], SINCE_2] = ()
    fog: Annotated[Many[Run], SINCE_2] = ()
    captions: Annotated[Many[Caption], SINCE_2] = ()
    fighters: Annotated[tuple[Fighter, ...], Meta(max_length=500)]

    @property
    def campaign_key(self) -> str:
        return self.campaign

    def without_secrets(self) -> Self:
        fog = fog_of(self.fog)
        seen = [
            each
            for each in self.fighters
            if not each.hidden and is_clear_of(fog, each.stance, each.character)
        ]
        names, sides = public_names(with_sighted({}, seen)), public_sides(seen)
        return replace(
            self,
            fighters=tuple(each.as_seen(names[each.label], sides[each.side]) for each in seen),
            backdrop=self.backdrop and painted_over(self.backdrop, fog),
            obstacles=tuple(each for each in self.obstacles if each not in fog),
            walls=tuple(e for e in without_secret_doors(self.walls) if is_wall_seen(e, fog)),
            captions=tuple(each for each in self.captions if is_caption_seen(each, fog)),
        )

    def contradictions(self) -> Iterator[InputError]:
        obstacles = frozenset(self.obstacles)
        placed: dict[Square, list[Stance]] = {}
        labels: set[str] = set()
        for index, fighter in enumerate(self.fighters):
            path, stance = f"fighters[{index}]", fighter.stance
            for error in fighter.contradictions():
                yield InputError(error.message, f"{path}.{error.places[0]}")
            if fighter.label in labels:
                yield InputError(
                    Message("Two fighters have the label “{label}”.", label=fighter.label), path
                )
            near = {each: 0 for square in stance.squares for each in placed.get(square, ())}
            if reason := obstruction(stance, near, obstacles):
                yield InputError(reason, path)
            labels.add(fighter.label)
            for square in stance.squares:
                placed.setdefault(square, []).append(stance)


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
