"""What happened in a fight. Events carry their dice and results, so a replay rolls nothing."""

from typing import Annotated, Literal

from escarmouche.common.sums import Part
from escarmouche.common.values import (
    PUBLIC,
    SINCE_2,
    SINCE_3,
    Count,
    Line,
    Many,
    Measure,
    Name,
    Value,
)
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.record import Spell
from escarmouche.warhammer.damage import Formula
from escarmouche.warhammer.fight.actions import ConditionKind, Manoeuvre, Status
from escarmouche.warhammer.fight.board.battle_map import MapChange, Run
from escarmouche.warhammer.fight.board.grid import Coordinate, Facing
from escarmouche.warhammer.fight.encounter import DefencePolicy, Fighter
from escarmouche.warhammer.fight.magic.influences import Influence
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.missiles import Band, Loading
from escarmouche.warhammer.injuries import Injury
from escarmouche.warhammer.locations import Location

SlotUse = Literal["open", "used", "defended", "lost"]


class _Event(Value, frozen=True, tag_field="event", tag=str.lower, omit_defaults=True):
    pass


class RoundBegan(_Event, frozen=True):
    number: int


class Scheduled(_Event, frozen=True):
    """A fighter's attacks this round. The first `lost` were borrowed, or have passed."""

    fighter: Name
    phases: Many[int]
    lost: Count = 0


class PhaseReached(_Event, frozen=True):
    """With no phase, the round is over."""

    phase: int | None
    fighters: Many[Name] = ()


class Spent(_Event, frozen=True):
    """`slots` are places among his attacks. A defence with none borrows from the next round."""

    fighter: Name
    slots: Many[Count]
    on: Literal["blow", "shot", "reload", "spell", "nothing", "parry", "shield", "dodge", "other"]


class Waited(_Event, frozen=True):
    fighter: Name
    slot: Count
    until: int


class Attacked(_Event, frozen=True):
    fighter: Name
    target: Name
    item: Count | None = None
    aim: Location | None = None
    band: Band | None = None
    free: bool = False
    doubled: Literal["unopposed", "prone"] | None = None
    manoeuvre: Annotated[Manoeuvre | None, SINCE_3, PUBLIC] = None


class Tested(_Event, frozen=True):
    fighter: Name
    purpose: Line
    parts: Many[Part]
    roll: int


class Defenceless(_Event, frozen=True):
    """The fighter is set to defend and faces the blow, but has no defence open."""

    fighter: Name


class Damaged(_Event, frozen=True):
    fighter: Name
    location: Location
    location_roll: int | None
    parts: Many[Part]
    toughness: int
    armour: int
    wounds: Count
    doubled: bool = False
    stopped: Literal["plate", "parry", "immunity"] | None = None
    fire: Annotated[bool, SINCE_2] = False


class Harmed(_Event, frozen=True):
    """Damage that no blow dealt. It has a location only if its armour or a critical needs one."""

    SINCE = 2

    fighter: Name
    cause: Term
    parts: Many[Part]
    wounds: Count
    toughness: int = 0
    armour: int = 0
    location: Location | None = None
    halved: bool = False
    fire: bool = False


class Rolled(_Event, frozen=True):
    """Dice that are no test and no damage."""

    SINCE = 2

    fighter: Name
    purpose: Line
    dice: Line
    result: int


class Healed(_Event, frozen=True):
    SINCE = 2

    fighter: Name
    cause: Term
    wounds: Count


class Influenced(_Event, frozen=True):
    SINCE = 2

    fighter: Name
    influence: Influence


class Lifted(_Event, frozen=True):
    SINCE = 2

    fighter: Name
    key: Name


class Settled(_Event, frozen=True):
    """A test or a reminder that comes once in a fight has come."""

    SINCE = 2

    fighter: Name
    key: Name


class Reminded(_Event, frozen=True):
    """Of a trait that is left to the game master, or of something else in `text`."""

    SINCE = 2

    fighter: Name
    trait: Line = ""
    text: Term = Term()


class SpellBegun(_Event, frozen=True):
    """`points` are those that he had before paying. `ingredient` is the item that he used up."""

    SINCE = 2

    fighter: Name
    spell: Count
    target: Name
    count: Count
    cost: Count
    points: int
    ingredient: Count | None = None
    # The game master let him cast it at someone whom he did not see.
    unseen: Annotated[bool, SINCE_3, PUBLIC] = False


class SpellEnded(_Event, frozen=True):
    SINCE = 2

    fighter: Name
    outcome: Literal["cast", "failed", "lost"]
    roll: int | None = None


class CriticalTaken(_Event, frozen=True):
    fighter: Name
    location: Location
    number: int
    parts: Many[Part]
    name: Term
    note: Term


class Injured(_Event, frozen=True):
    fighter: Name
    injuries: Many[Injury]


class Afflicted(_Event, frozen=True):
    """With no `rounds`, it lasts until it is lifted."""

    fighter: Name
    kind: ConditionKind
    rounds: int | None = None
    present: bool = True


class BleedingBegan(_Event, frozen=True):
    fighter: Name
    dice: Formula


class Bled(_Event, frozen=True):
    fighter: Name
    wounds: Count


class Treated(_Event, frozen=True):
    fighter: Name


class StatusChanged(_Event, frozen=True):
    """Someone felled by a `blow` still strikes if his phase is the present one."""

    fighter: Name
    status: Status
    cause: Literal["blow", "other"] = "other"


class Maddened(_Event, frozen=True):
    fighter: Name
    points: Annotated[Count, SINCE_2] = 1


class FateSpent(_Event, frozen=True):
    fighter: Name


class Dropped(_Event, frozen=True):
    fighter: Name
    item: Count
    broken: bool = False


class Readied(_Event, frozen=True):
    fighter: Name
    item: Count | None
    off_hand: Annotated[bool, SINCE_3, PUBLIC] = False


class Used(_Event, frozen=True):
    """One piece of an item is gone: an arrow, a potion, or a weapon that `lands` on a square."""

    SINCE = 3

    fighter: Annotated[Name, PUBLIC]
    item: Annotated[Count, PUBLIC]
    lands: Annotated[tuple[Coordinate, Coordinate] | None, PUBLIC] = None


class Gathered(_Event, frozen=True):
    """He has again one weapon that he had thrown onto this square."""

    SINCE = 3

    fighter: Annotated[Name, PUBLIC]
    item: Annotated[Count, PUBLIC]
    square: Annotated[tuple[Coordinate, Coordinate], PUBLIC]


class Amended(_Event, frozen=True):
    """The spell or the item at this place on his sheet is now this one."""

    SINCE = 3

    fighter: Annotated[Name, PUBLIC]
    place: Annotated[Count, PUBLIC]
    spell: Annotated[Spell | None, PUBLIC] = None
    item: Annotated[Item | None, PUBLIC] = None


class Tending(_Event, frozen=True):
    """He sets about healing the patient, with a skill or with this item."""

    SINCE = 3

    fighter: Annotated[Name, PUBLIC]
    patient: Annotated[Name, PUBLIC]
    item: Annotated[Count | None, PUBLIC] = None


class Faced(_Event, frozen=True):
    """What the test of fear or terror that follows is about."""

    SINCE = 3

    fighter: Annotated[Name, PUBLIC]
    causes: Annotated[Many[Name], PUBLIC]


class LoadingChanged(_Event, frozen=True):
    fighter: Name
    item: Count
    loading: Loading


class Moved(_Event, frozen=True):
    """`detour` is the length in squares of a way that was not straight."""

    fighter: Name
    x: Coordinate
    y: Coordinate
    facing: Facing
    detour: Annotated[Measure, SINCE_2] = 0


class Joined(_Event, frozen=True):
    fighter: Fighter


class Revealed(_Event, frozen=True):
    fighter: Name


class Named(_Event, frozen=True):
    """What the players call him from now on."""

    SINCE = 3
    fighter: Annotated[Name, PUBLIC]
    name: Annotated[Line, PUBLIC] = ""


class Left(_Event, frozen=True):
    fighter: Name


class DefenceSet(_Event, frozen=True):
    fighter: Name
    policy: DefencePolicy


class ObstaclesSet(_Event, frozen=True):
    squares: Many[tuple[Coordinate, Coordinate]]
    present: bool


class Remapped(_Event, frozen=True):
    SINCE = 2

    change: MapChange


class Regrouped(_Event, frozen=True):
    SINCE = 3

    fighters: Annotated[Many[Fighter], PUBLIC] = ()


class Walked(_Event, frozen=True):
    SINCE = 3

    steps: Annotated[Many[Moved], PUBLIC]


class Seen(_Event, frozen=True):
    """The fog lifts from these squares, as the heroes see them."""

    SINCE = 3

    runs: Annotated[Many[Run], PUBLIC]


class Lit(_Event, frozen=True):
    SINCE = 3

    fighter: Annotated[Name, PUBLIC]
    yards: Annotated[Count, PUBLIC]


class Darkened(_Event, frozen=True):
    SINCE = 3

    dark: Annotated[bool, PUBLIC]


class WoundsSet(_Event, frozen=True):
    fighter: Name
    lost: Count


class Overruled(_Event, frozen=True):
    """The events that follow are the game master's word, not the rules'."""


Event = (
    RoundBegan
    | Scheduled
    | PhaseReached
    | Spent
    | Waited
    | Attacked
    | Tested
    | Defenceless
    | Damaged
    | Harmed
    | Rolled
    | Healed
    | Influenced
    | Lifted
    | Settled
    | Reminded
    | SpellBegun
    | SpellEnded
    | CriticalTaken
    | Injured
    | Afflicted
    | BleedingBegan
    | Bled
    | Treated
    | StatusChanged
    | Maddened
    | FateSpent
    | Dropped
    | Readied
    | Used
    | Gathered
    | Amended
    | Tending
    | Faced
    | LoadingChanged
    | Moved
    | Joined
    | Revealed
    | Named
    | Left
    | DefenceSet
    | ObstaclesSet
    | Remapped
    | Regrouped
    | Walked
    | Seen
    | Lit
    | Darkened
    | WoundsSet
    | Overruled
)
