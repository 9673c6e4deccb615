"""What can be asked of a Bloodlust fight, and what happened in it."""

from typing import Annotated, Literal

from escarmouche.bloodlust import rolls
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.declaration import Declaration
from escarmouche.bloodlust.god_weapon import Power
from escarmouche.bloodlust.notions import CombatSkill
from escarmouche.common.sums import Part, total
from escarmouche.common.values import PUBLIC, SINCE_2, Count, Line, Many, Modifier, Name, Value

Flag = Literal["down", "stunned", "out", "bleeding"]
StepKind = Literal["defensive", "shot", "move", "attack", "power", "sweep", "break-off"]
Void = Literal["late", "fumbled", "out-of-reach", "no-target", "out-of-contact", "reloading"]
# Who, what, and which of his attacks or of a sweep's later targets.
StepKey = tuple[Name, StepKind, Count]


class Fighter(Value, frozen=True, kw_only=True):
    """`sheet` is the library's id of the bearer that this one is a copy of."""

    label: Name
    side: Name
    sheet: Line = ""
    character: Bearer


class _Action(Value, frozen=True, tag_field="action", tag=str.lower, omit_defaults=True):
    pass


class Join(_Action, frozen=True):
    fighter: Fighter


class Leave(_Action, frozen=True):
    fighter: Name


class Declare(_Action, frozen=True):
    fighter: Name
    declaration: Declaration


class Advance(_Action, frozen=True):
    """Start the round, or play its next step."""


class CallStun(_Action, frozen=True):
    fighter: Name


class CallHaemorrhage(_Action, frozen=True):
    fighter: Name


class SetFlag(_Action, frozen=True):
    fighter: Name
    flag: Flag
    present: bool


class SetLife(_Action, frozen=True):
    fighter: Name
    left: Modifier


class EndEffect(_Action, frozen=True):
    SINCE = 2
    fighter: Name
    name: Name


class SetDead(_Action, frozen=True):
    SINCE = 3
    fighter: Annotated[Name, PUBLIC]
    dead: Annotated[bool, PUBLIC] = True


class PassWeapon(_Action, frozen=True):
    """A god-weapon goes by the label of who brought it. With no taker, it is left on the ground."""

    SINCE = 3
    brought_by: Annotated[Name, PUBLIC]
    to: Annotated[Line, PUBLIC] = ""


class RollControl(_Action, frozen=True):
    SINCE = 3
    fighter: Annotated[Name, PUBLIC]


class SwitchPower(_Action, frozen=True):
    SINCE = 3
    fighter: Annotated[Name, PUBLIC]
    power: Annotated[Count, PUBLIC]
    on: Annotated[bool, PUBLIC]


class Reread(_Action, frozen=True):
    """His sheet has changed since he joined, and the first round has not begun."""

    SINCE = 3
    fighter: Annotated[Name, PUBLIC]
    character: Annotated[Bearer, PUBLIC]


Action = (
    Join
    | Leave
    | Declare
    | Advance
    | CallStun
    | CallHaemorrhage
    | SetFlag
    | SetLife
    | EndEffect
    | SetDead
    | PassWeapon
    | RollControl
    | SwitchPower
    | Reread
)


class _Event(Value, frozen=True, tag_field="event", tag=str.lower, omit_defaults=True):
    pass


class Joined(_Event, frozen=True):
    """Without `powers_wait`, activated powers always change characteristics, as in format 1."""

    fighter: Fighter
    declaration: Declaration
    powers_wait: Annotated[bool, SINCE_2] = False


class Left(_Event, frozen=True):
    fighter: Name


class Declared(_Event, frozen=True):
    fighter: Name
    declaration: Declaration


class RoundBegan(_Event, frozen=True):
    pass


class RankReopened(_Event, frozen=True):
    """The rank about to be played is worked out again, after a call by the game master."""


class RankReached(_Event, frozen=True):
    """Its steps are simultaneous: nothing that happens among them moves or cancels another."""

    phase: int
    rank: int
    steps: Many[StepKey]


class StepTaken(_Event, frozen=True):
    step: StepKey
    rank: int
    target: Line = ""
    void: Void | None = None


class Rolled(_Event, frozen=True):
    fighter: Name
    skill: CombatSkill | Literal["stun", "haemorrhage", "power"]
    chance: Many[Part]
    roll: int
    critical_on_nine: Annotated[bool, SINCE_2] = False

    @property
    def outcome(self) -> rolls.Outcome:
        return rolls.outcome(self.roll, total(self.chance), critical_on_nine=self.critical_on_nine)


class Fumbled(_Event, frozen=True):
    """Within a combination."""

    fighter: Name


class Hurt(_Event, frozen=True):
    fighter: Name
    location: Line
    column: Many[Part]
    units: Many[Part]
    damage: Many[Part]
    lost: Count


class SweepBegan(_Event, frozen=True):
    fighter: Name
    rank: int
    column: int
    units: int
    targets: Many[Name]


class RidersDie(_Event, frozen=True):
    fighter: Name
    roll: int
    units: int


class Shaken(_Event, frozen=True):
    fighter: Name


class Haemorrhaged(_Event, frozen=True):
    fighter: Name
    halved: bool


class FlagSet(_Event, frozen=True):
    fighter: Name
    flag: Flag
    present: bool
    overruled: bool = False


class LifeSet(_Event, frozen=True):
    fighter: Name
    lost: Count


class ContactChanged(_Event, frozen=True):
    """One who is `away` has broken off, and neither gives nor takes blows."""

    SINCE = 2
    fighter: Name
    away: bool


class Reloading(_Event, frozen=True):
    """The weapon at that place can shoot again in the round `until`."""

    SINCE = 2
    fighter: Name
    weapon: Count
    until: Count


class PowerUsed(_Event, frozen=True):
    """`power` is a place among the fighter's. `result` is what it made of his last roll."""

    SINCE = 2
    fighter: Name
    power: Count
    result: Literal["success", "critical"] | None = None


class Affected(_Event, frozen=True):
    """`effect` holds only the modifiers. It lasts through the round `until`, or the whole fight."""

    SINCE = 2
    fighter: Name
    effect: Power
    until: int | None = None


class EffectEnded(_Event, frozen=True):
    SINCE = 2
    fighter: Name
    name: Name


class RoundEnded(_Event, frozen=True):
    """What each fighter's initiative gains or loses in the next round."""

    carried: Many[tuple[Name, int]] = ()


class Died(_Event, frozen=True):
    """Or, if he is not `dead`, the game master takes it back."""

    SINCE = 3
    fighter: Annotated[Name, PUBLIC]
    dead: Annotated[bool, PUBLIC] = True


class WeaponPassed(_Event, frozen=True):
    SINCE = 3
    brought_by: Annotated[Name, PUBLIC]
    to: Annotated[Line, PUBLIC] = ""


class Tested(_Event, frozen=True):
    """A roll of Control or, if it names a power, of that power's condition."""

    SINCE = 3
    fighter: Annotated[Name, PUBLIC]
    chance: Annotated[int, PUBLIC]
    roll: Annotated[int, PUBLIC]
    power: Annotated[Line, PUBLIC] = ""


class PowerSwitched(_Event, frozen=True):
    """One that is off comes on again in the round `until`, if it has one."""

    SINCE = 3
    fighter: Annotated[Name, PUBLIC]
    power: Annotated[Count, PUBLIC]
    on: Annotated[bool, PUBLIC]
    until: Annotated[int | None, PUBLIC] = None


class LifeChanged(_Event, frozen=True):
    """Regained through a power, or paid for one."""

    SINCE = 3
    fighter: Annotated[Name, PUBLIC]
    power: Annotated[Name, PUBLIC]
    amount: Annotated[int, PUBLIC]


class Returned(_Event, frozen=True):
    """As he was when he left."""

    SINCE = 3
    fighter: Annotated[Name, PUBLIC]


class SheetRead(_Event, frozen=True):
    SINCE = 3
    fighter: Annotated[Name, PUBLIC]
    character: Annotated[Bearer, PUBLIC]


Event = (
    Joined
    | Left
    | Declared
    | RoundBegan
    | RankReached
    | RankReopened
    | StepTaken
    | Rolled
    | Fumbled
    | Hurt
    | SweepBegan
    | RidersDie
    | Shaken
    | Haemorrhaged
    | FlagSet
    | LifeSet
    | ContactChanged
    | Reloading
    | PowerUsed
    | Affected
    | EffectEnded
    | RoundEnded
    | Died
    | WeaponPassed
    | Tested
    | PowerSwitched
    | LifeChanged
    | SheetRead
    | Returned
)
