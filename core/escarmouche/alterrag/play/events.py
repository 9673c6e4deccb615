"""What the players ask for in a battle, and what then happens. Units and lines are by place."""

from typing import Annotated, Literal

from msgspec import Meta, field

from escarmouche.alterrag.catalogue.rulebook import Column, Needed
from escarmouche.alterrag.lists.army import Formation
from escarmouche.alterrag.play.rules import Range, SkillReroll
from escarmouche.common.values import PUBLIC, SINCE_3, Count, Line, Many, Modifier, Value

Flag = Literal["routed", "charge", "chain", "manoeuvred", "pushed", "implacable"]
Hold = Literal["light", "dark"]
Phase = Literal["tactics", "moves", "shots", "melees", "morale"]
Handful = Annotated[int, Meta(ge=1, le=999)]
# A card's values, the STR of its shots, and its attack dice.
Modifiable = Literal["mov", "ini", "att", "str", "def", "res", "aim", "cou", "dis", "shot", "dice"]
Forced = Annotated[bool, SINCE_3, PUBLIC]
Wounds = Annotated[Count | None, SINCE_3, PUBLIC]


class _Tagged(Value, frozen=True, tag=True, tag_field="is", omit_defaults=True):
    pass


class Deed(_Tagged, frozen=True, kw_only=True):
    """`faces` are the player's real dice, in order. Without them the program rolls."""

    unit: Annotated[Count, PUBLIC] = 0
    faces: Annotated[Line, PUBLIC] = ""


class NextTurn(Deed, frozen=True, kw_only=True):
    pass


class Mark(Deed, frozen=True, kw_only=True):
    flag: Literal["routed", "charge", "chain"]
    present: bool


class Lose(Deed, frozen=True, kw_only=True):
    """Figures, and wound levels beyond them. Less than 0 gives some back."""

    line: Count = 0
    figures: Modifier = 1
    wounds: Modifier = 0
    in_melee: bool = False


class Allocate(Deed, frozen=True, kw_only=True):
    """Only stored turns have this one, `Shoot`, `Strike` and `UseAbility`."""

    line: Count = 0
    wounds: Handful = 1
    in_contact: Handful = 1
    nearby: Count = 0


class ChangeFormation(Deed, frozen=True, kw_only=True):
    formation: Formation = "standard"
    forced: Forced = False


class Test(Deed, frozen=True, kw_only=True):
    """`score` is DIS unless given. `trapped` counts, by line, those engaged on 3 sides."""

    purpose: Literal["order", "reform", "disengage"] = "order"
    score: Modifier | None = None
    difficulty: Modifier | None = None
    trapped: Many[Count] = ()


class RollTactics(Deed, frozen=True, kw_only=True):
    score: Modifier | None = None


class SpendGems(Deed, frozen=True, kw_only=True):
    hold: Hold = "light"
    gems: Handful = 1


class Shoot(Deed, frozen=True, kw_only=True):
    line: Count = 0
    target: Count = 0
    shots: Handful = 1
    range: Range = "medium"
    independent: bool = False
    modifier: Modifier = 0
    melee: Many[Count] = ()


class Strike(Deed, frozen=True, kw_only=True):
    kind: Literal["attack", "wound"] = "attack"
    line: Count = 0
    target: Count = 0
    target_line: Count = 0
    fighters: Handful = 1
    dice: Handful | None = None
    difference: Modifier | None = None
    needed: Needed | None = None
    reroll_needed: Needed | None = None
    skill: SkillReroll | None = None
    sacred_weapon: bool = False
    sacred_armour: bool = False
    killing_blow: bool = False
    table: Many[Column] = ()


class UseAbility(Deed, frozen=True, kw_only=True):
    line: Count = 0
    ability: Literal["answer", "implacable"] = "answer"


class SettleMelee(Deed, frozen=True, kw_only=True):
    melee: Many[Count] = ()
    difficulty: Modifier | None = None


class Volley(Deed, frozen=True, kw_only=True):
    """A unit's shots, through to the losses. What is None comes from the cards and the frontage.

    With real dice, `dealt` are the wounds on the target, and `returned` those on friends.
    """

    SINCE = 2
    target: Count = 0
    target_line: Count | None = None
    range: Range = "medium"
    shots: Handful | None = None
    modifier: Modifier = 0
    dealt: Wounds = None
    returned: Wounds = None
    forced: Forced = False


class Exchange(Deed, frozen=True, kw_only=True):
    """The unit strikes with the initiative, and its target strikes back, through to the losses.

    `fighters` and `answering` count those in contact. `skill` and `modifier` are the unit's own.
    With real dice, `dealt` and `returned` are the wounds that each side has scored.
    """

    SINCE = 2
    target: Count = 0
    target_line: Count | None = None
    fighters: Handful | None = None
    answering: Count | None = None
    counter_attack: bool = False
    implacable: bool = False
    skill: SkillReroll | None = None
    modifier: Modifier = 0
    answering_line: Annotated[Count | None, SINCE_3, PUBLIC] = None
    answering_skill: Annotated[SkillReroll | None, SINCE_3, PUBLIC] = None
    dealt: Wounds = None
    returned: Wounds = None
    forced: Forced = False


class Engage(Deed, frozen=True, kw_only=True):
    SINCE = 2
    target: Count = 0
    charge: bool = False
    forced: Forced = False


class LeaveMelee(Deed, frozen=True, kw_only=True):
    SINCE = 2


class SetPhase(Deed, frozen=True, kw_only=True):
    SINCE = 2
    phase: Phase


class SetActed(Deed, frozen=True, kw_only=True):
    SINCE = 2
    present: bool = True


class SetGems(Deed, frozen=True, kw_only=True):
    SINCE = 2
    line: Count = 0
    gems: Count


class Modify(Deed, frozen=True, kw_only=True):
    """All the unit's modifiers. They end with the turn, unless they are `lasting`."""

    SINCE = 3
    values: Annotated[dict[Modifiable, Modifier], PUBLIC] = field(default_factory=dict)
    lasting: Annotated[bool, PUBLIC] = False


class TakeInitiative(Deed, frozen=True, kw_only=True):
    SINCE = 3
    target: Annotated[Count, PUBLIC] = 0


class Push(Deed, frozen=True, kw_only=True):
    SINCE = 3


class Rally(Deed, frozen=True, kw_only=True):
    SINCE = 3
    passed: Annotated[bool, PUBLIC] = True


class SetCommand(Deed, frozen=True, kw_only=True):
    """The command points that the base game gives it in each turn."""

    SINCE = 3
    points: Annotated[Count, PUBLIC] = 0


class SpendCommand(Deed, frozen=True, kw_only=True):
    SINCE = 3


class Relay(Deed, frozen=True, kw_only=True):
    """One point of a hold goes to a friendly unit."""

    SINCE = 3
    target: Annotated[Count, PUBLIC] = 0
    hold: Annotated[Hold, PUBLIC] = "light"


Action = (
    NextTurn
    | Mark
    | Lose
    | Allocate
    | ChangeFormation
    | Test
    | RollTactics
    | SpendGems
    | Shoot
    | Strike
    | UseAbility
    | SettleMelee
    | Volley
    | Exchange
    | Engage
    | LeaveMelee
    | SetPhase
    | SetActed
    | SetGems
    | Modify
    | TakeInitiative
    | Push
    | Rally
    | SetCommand
    | SpendCommand
    | Relay
)


class TurnBegan(_Tagged, frozen=True):
    pass


class Marked(_Tagged, frozen=True):
    unit: Count
    flag: Flag
    present: bool = True


class Harmed(_Tagged, frozen=True):
    """The line's wound levels lost in all, and how many of its fallen are possessed who linger."""

    unit: Count
    line: Count
    levels: Annotated[int, Meta(ge=0)]
    lingering: Count = 0


class Formed(_Tagged, frozen=True):
    unit: Count
    formation: Formation
    forced: bool = False


class Answered(_Tagged, frozen=True):
    unit: Count
    line: Count
    malus: Modifier


class Held(_Tagged, frozen=True):
    unit: Count
    hold: Hold
    points: Count


class MeleeEnded(_Tagged, frozen=True):
    units: Many[Count]


class Told(_Tagged, frozen=True):
    """Changes nothing: one of the log's sentences, with its figures."""

    unit: Count
    sentence: Line
    values: dict[Line, int | Line] = field(default_factory=dict)


class PhaseBegan(_Tagged, frozen=True):
    SINCE = 2
    phase: Phase


class Acted(_Tagged, frozen=True):
    SINCE = 2
    unit: Count
    phase: Phase
    present: bool = True


class Engaged(_Tagged, frozen=True):
    """Their melees, if they are in any, become one."""

    SINCE = 2
    unit: Count
    target: Count
    charge: bool = False


class LeftMelee(_Tagged, frozen=True):
    SINCE = 2
    unit: Count


class MeleeSettled(_Tagged, frozen=True):
    """The one that the unit is in, with each side's Might."""

    SINCE = 2
    unit: Count
    mights: tuple[int, int]


class Struck(_Tagged, frozen=True):
    """A line of possessed has had an exchange."""

    SINCE = 2
    unit: Count
    line: Count


class GemsSet(_Tagged, frozen=True):
    SINCE = 2
    unit: Count
    line: Count
    gems: Count


class Modified(_Tagged, frozen=True):
    SINCE = 3
    unit: Annotated[Count, PUBLIC]
    values: Annotated[dict[Modifiable, Modifier], PUBLIC]
    lasting: Annotated[bool, PUBLIC] = False


class InitiativeTaken(_Tagged, frozen=True):
    SINCE = 3
    unit: Annotated[Count, PUBLIC]
    target: Annotated[Count, PUBLIC]


class Fought(_Tagged, frozen=True):
    """By line, the figures that an exchange with that target has taken up, and that are left."""

    SINCE = 3
    unit: Annotated[Count, PUBLIC]
    target: Annotated[Count, PUBLIC]
    figures: Annotated[Many[tuple[Count, Count]], PUBLIC]


class Pushed(_Tagged, frozen=True):
    """An Implacable unit then `fights_again`."""

    SINCE = 3
    unit: Annotated[Count, PUBLIC]
    fights_again: Annotated[bool, PUBLIC] = False


class Commanded(_Tagged, frozen=True):
    """The unit's own command points for a turn, and all that it has spent in this one."""

    SINCE = 3
    unit: Annotated[Count, PUBLIC]
    points: Annotated[Count, PUBLIC]
    spent: Annotated[Count, PUBLIC]


class Relayed(_Tagged, frozen=True):
    SINCE = 3
    unit: Annotated[Count, PUBLIC]
    target: Annotated[Count, PUBLIC]
    hold: Annotated[Hold, PUBLIC]


class Loss(Value, frozen=True, omit_defaults=True):
    """`levels` are those of figures that still stand."""

    SINCE = 3
    unit: Annotated[Count, PUBLIC]
    figures: Annotated[Count, PUBLIC] = 0
    levels: Annotated[Count, PUBLIC] = 0
    fate: Annotated[Literal["dispersed", "routed", "destroyed"] | None, PUBLIC] = None
    # The lines of the independents among the slain.
    slain: Annotated[Many[Count], PUBLIC] = ()


class Summed(_Tagged, frozen=True):
    """A whole action in one line. In a melee, `testing` are those who would now test morale."""

    SINCE = 3
    unit: Annotated[Count, PUBLIC]
    losses: Annotated[Many[Loss], PUBLIC]
    testing: Annotated[Many[Count] | None, PUBLIC] = None


Event = (
    TurnBegan
    | Marked
    | Harmed
    | Formed
    | Answered
    | Held
    | MeleeEnded
    | Told
    | PhaseBegan
    | Acted
    | Engaged
    | LeftMelee
    | MeleeSettled
    | Struck
    | GemsSet
    | Modified
    | InitiativeTaken
    | Fought
    | Pushed
    | Commanded
    | Relayed
    | Summed
)
