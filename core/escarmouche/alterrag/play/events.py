"""What the players ask for in a battle, and what then happens. Units and lines are by place."""

from typing import Annotated, Literal

from msgspec import Meta, field

from escarmouche.alterrag.catalogue.rulebook import Column, Needed
from escarmouche.alterrag.lists.army import Formation
from escarmouche.alterrag.play.rules import Range, SkillReroll
from escarmouche.common.values import Count, Line, Many, Modifier, Value

Flag = Literal["routed", "charge", "chain", "manoeuvred", "pushed", "implacable"]
Hold = Literal["light", "dark"]
Handful = Annotated[int, Meta(ge=1, le=999)]


class _Tagged(Value, frozen=True, tag=True, tag_field="is", omit_defaults=True):
    pass


class Deed(_Tagged, frozen=True, kw_only=True):
    """`faces` are the player's real dice, in order. Without them the program rolls."""

    unit: Count = 0
    faces: Line = ""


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
    line: Count = 0
    wounds: Handful = 1
    in_contact: Handful = 1
    nearby: Count = 0


class ChangeFormation(Deed, frozen=True, kw_only=True):
    formation: Formation = "standard"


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
    """If `target` is among the units of `melee`, the shots are shared."""

    line: Count = 0
    target: Count = 0
    shots: Handful = 1
    range: Range = "medium"
    independent: bool = False
    modifier: Modifier = 0
    melee: Many[Count] = ()


class Strike(Deed, frozen=True, kw_only=True):
    """What is None comes from the cards, and from `table`: the user's columns at the time."""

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


Event = TurnBegan | Marked | Harmed | Formed | Answered | Held | MeleeEnded | Told
