"""What can be asked of a fight. Fighters are named by their labels."""

from typing import Annotated, Literal

from msgspec import Meta

from escarmouche.common.errors import RuleError
from escarmouche.common.language import Message
from escarmouche.common.values import (
    PUBLIC,
    SINCE_2,
    SINCE_3,
    Count,
    Line,
    Many,
    Modifier,
    Name,
    Value,
)
from escarmouche.warhammer.character.record import Spell
from escarmouche.warhammer.damage import Formula
from escarmouche.warhammer.effects.kinds.harm import Protections
from escarmouche.warhammer.fight.board.battle_map import MapChange
from escarmouche.warhammer.fight.board.grid import Coordinate, Facing
from escarmouche.warhammer.fight.combat.hit_arithmetic import Situation
from escarmouche.warhammer.fight.encounter import DefencePolicy, Fighter
from escarmouche.warhammer.fight.magic.influences import Influence
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.missiles import Band
from escarmouche.warhammer.locations import Location

Status = Literal["fighting", "out", "dying", "dead", "fled"]
ConditionKind = Literal[
    "down", "prone", "idle", "parry_only", "slowed", "right-arm", "left-arm", "dying"
]

Manoeuvre = Literal["stun", "disarm", "grapple"]
Peril = Literal["dice", "fall", "jump", "fire", "oil", "poison"]
# An action that is forced goes through where a RuleError would refuse it.
Forced = Annotated[bool, SINCE_2]


class _Action(Value, frozen=True, tag_field="action", tag=str.lower, omit_defaults=True):
    pass


class Attack(_Action, frozen=True):
    """A blow or a shot, with the weapon in hand. A `free` one costs nothing and needs no turn.

    With `approach`, he first turns, walks or charges as it needs. A `manoeuvre` takes the place of
    the wounds.
    """

    fighter: Name
    target: Name
    aim: Location | None = None
    situations: Many[Situation] = ()
    modifier: Modifier = 0
    band: Band | None = None
    free: bool = False
    approach: Annotated[bool, SINCE_2] = False
    forced: Forced = False
    manoeuvre: Annotated[Manoeuvre | None, SINCE_3, PUBLIC] = None


class Move(_Action, frozen=True):
    fighter: Name
    x: Coordinate
    y: Coordinate
    facing: Facing
    forced: Forced = False


class Ready(_Action, frozen=True):
    """Take in hand, or pick up, the item at this place in the gear. None is bare hands."""

    fighter: Name
    item: Count | None
    off_hand: Annotated[bool, SINCE_3, PUBLIC] = False


class Gather(_Action, frozen=True):
    """Pick up the weapons that he has thrown, among those within his reach."""

    SINCE = 3

    fighter: Annotated[Name, PUBLIC]
    forced: Annotated[bool, PUBLIC] = False


class BreakFree(_Action, frozen=True):
    """One who is held tries to get out. One who holds lets go."""

    SINCE = 3

    fighter: Annotated[Name, PUBLIC]


class Amend(_Action, frozen=True):
    """Put another copy of a spell or an item at this place on his sheet."""

    SINCE = 3

    fighter: Annotated[Name, PUBLIC]
    place: Annotated[Count, PUBLIC]
    spell: Annotated[Spell | None, PUBLIC] = None
    item: Annotated[Item | None, PUBLIC] = None


class Reload(_Action, frozen=True):
    fighter: Name


class Wait(_Action, frozen=True):
    """Hold this attack until a lower phase: by default, just after the next one."""

    fighter: Name
    until: Modifier | None = None


class Pass(_Action, frozen=True):
    fighter: Name


class Flee(_Action, frozen=True):
    """He runs toward the square `to`, or else as far from his foes as he can."""

    fighter: Name
    forced: Forced = False
    to: Annotated[tuple[Coordinate, Coordinate] | None, SINCE_3, PUBLIC] = None


class Join(_Action, frozen=True):
    fighters: Many[Fighter]


class Reveal(_Action, frozen=True):
    fighter: Name


class SetPublicName(_Action, frozen=True):
    """With no `name`, the players know them by their race again."""

    SINCE = 3
    fighters: Annotated[Many[Name], PUBLIC]
    name: Annotated[Line, PUBLIC] = ""


class Leave(_Action, frozen=True):
    fighter: Name


class NextRound(_Action, frozen=True):
    """On a map that is being explored it starts a fight, in which one side may be `surprised`."""

    surprised: Annotated[Line, SINCE_3, PUBLIC] = ""


class Regroup(_Action, frozen=True):
    """The rounds stop, and the map is explored. These `fighters` replace their namesakes."""

    SINCE = 3

    fighters: Annotated[Many[Fighter], PUBLIC] = ()


class Walk(_Action, frozen=True):
    """Out of a fight, the first goes to this square, and the others follow in their places."""

    SINCE = 3

    fighters: Annotated[Many[Name], PUBLIC]
    x: Annotated[Coordinate, PUBLIC]
    y: Annotated[Coordinate, PUBLIC]
    forced: Annotated[bool, PUBLIC] = False


class SetLight(_Action, frozen=True):
    """Each carries a light that reaches so many yards."""

    SINCE = 3

    fighters: Annotated[Many[Name], PUBLIC]
    yards: Annotated[Count, PUBLIC]


class SetDark(_Action, frozen=True):
    SINCE = 3

    dark: Annotated[bool, PUBLIC]


class SpendFate(_Action, frozen=True):
    fighter: Name


class Treat(_Action, frozen=True):
    """The `healer` tends him with a skill, or gives him the potion at this place in his gear.

    With no healer, it is whoever can. If nobody can, forcing it just stops the bleeding.
    """

    fighter: Name
    healer: Annotated[Line, SINCE_3, PUBLIC] = ""
    item: Annotated[Count | None, SINCE_3, PUBLIC] = None
    forced: Annotated[bool, SINCE_3, PUBLIC] = False


class SetDefence(_Action, frozen=True):
    fighter: Name
    policy: DefencePolicy


class SetObstacles(_Action, frozen=True):
    squares: Many[tuple[Coordinate, Coordinate]]
    present: bool


class Remap(_Action, frozen=True):
    SINCE = 2

    change: MapChange


class Cast(_Action, frozen=True):
    """The spell at this place on his sheet, `count` times at once. `cost` replaces its own."""

    SINCE = 2

    fighter: Name
    spell: Count
    target: Line = ""
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    cost: Count | None = None
    forced: Forced = False


class Hurt(_Action, frozen=True):
    """`amount` is the yards of a fall or a jump, or the doses of a poison.

    `dice` are those of plain damage, and `less` is what comes off that or a fire.
    """

    SINCE = 2

    fighters: Many[Name]
    peril: Peril = "dice"
    dice: Formula = "D6"
    less: Protections = "all"
    amount: Annotated[int, Meta(ge=1, le=999)] = 1


class TakeTest(_Action, frozen=True):
    """`test` is the id of a score or of a named test."""

    SINCE = 2

    fighters: Many[Name]
    test: Name
    modifier: Modifier = 0


class Affect(_Action, frozen=True):
    """With no `rounds`, it lasts until it is lifted."""

    SINCE = 2

    fighters: Many[Name]
    influence: Influence
    rounds: Formula = ""


class Lift(_Action, frozen=True):
    SINCE = 2

    fighter: Name
    key: Name


class EndRound(_Action, frozen=True):
    """Everyone gives up what attacks he has left, and the next round begins."""

    SINCE = 2


class SetWounds(_Action, frozen=True):
    """Like the two below, an override by the game master."""

    fighter: Name
    left: Modifier


class SetStatus(_Action, frozen=True):
    fighter: Name
    status: Status


class SetCondition(_Action, frozen=True):
    fighter: Name
    kind: ConditionKind
    present: bool


Action = (
    Attack
    | Move
    | Ready
    | Gather
    | BreakFree
    | Amend
    | Reload
    | Wait
    | Pass
    | Flee
    | Join
    | Reveal
    | SetPublicName
    | Leave
    | NextRound
    | Regroup
    | Walk
    | SetLight
    | SetDark
    | SpendFate
    | Treat
    | SetDefence
    | SetObstacles
    | Remap
    | Cast
    | Hurt
    | TakeTest
    | Affect
    | Lift
    | EndRound
    | SetWounds
    | SetStatus
    | SetCondition
)


# The actions for which the game master may set a rule aside.
Forcible = Attack | Move | Cast | Flee | Treat | Gather | Walk


def forbid(action: Forcible, reason: Message) -> None:
    if not action.forced:
        raise RuleError(reason)
