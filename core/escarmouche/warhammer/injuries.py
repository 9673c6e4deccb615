"""Critical results, and the injuries that they leave."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from escarmouche.common.values import SINCE_2, Count, Many, Modifier, Value
from escarmouche.common.vocabulary import Term
from escarmouche.content.entries import Entry
from escarmouche.warhammer.damage import Formula
from escarmouche.warhammer.locations import Location
from escarmouche.warhammer.scores import Changes, Score

# Rounds, as a formula, or "*" for until treated.
Duration = Annotated[
    str, Meta(pattern=r"^(\*|[0-9]{1,6}|([1-9][0-9]?)?D[1-9][0-9]{0,2}([+-][0-9]{1,6})?)?$")
]
UNTIL_TREATED = "*"
INFECTED = Term("Infected wound", "Blessure infectée")
DRAINED = Term("Strength drained", "Force drainée")
Disability = Literal["prone", "idle", "parry_only"]
_DISABILITIES: tuple[Disability, ...] = get_args(Disability)


class Handicap(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`least` is the floor under which its changes take no score."""

    changes: Changes = field(default_factory=dict)
    least: Count = 0
    halved: Many[Score] = ()
    hit: Modifier = 0
    arm_useless: bool = False

    def __bool__(self) -> bool:
        return bool(self.changes or self.halved or self.hit or self.arm_useless)


class Effects(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A fighter who is `down` can still parry. One who is `prone` is a helpless target."""

    fate: Literal["out", "dying", "dead"] | None = None
    dies_in: Formula = ""
    drop: Literal["yes", "unless-dex", "destroyed"] | None = None
    down: bool = False
    prone: Duration = ""
    idle: Duration = ""
    parry_only: Duration = ""
    arm_out: Duration = ""
    slowed: Duration = ""
    bleed: Formula = ""
    lasting: Handicap = field(default_factory=Handicap)
    permanent: Handicap = field(default_factory=Handicap)


class Critical(Entry, frozen=True, kw_only=True):
    """Its id is its limb and number, as in "arm-7". `on_failure` follows a failed `test`."""

    effects: Effects = field(default_factory=Effects)
    test: Literal["i", "half-i", "t"] | None = None
    on_failure: Effects = field(default_factory=Effects)


class Injury(Value, frozen=True, kw_only=True):
    """Until it is treated, he starts every fight in the condition that it `leaves`."""

    name: Term
    location: Location | None = None
    critical: Count | None = None
    handicap: Handicap = field(default_factory=Handicap)
    permanent: bool = False
    treated: bool = False
    leaves: Annotated[Disability | None, SINCE_2] = None

    @property
    def needs_care(self) -> bool:
        """Care does not undo a permanent one, but it gets him up again."""
        return not self.treated and (not self.permanent or self.leaves is not None)

    @property
    def hampers(self) -> bool:
        return self.permanent or not self.treated


def critical_id(location: Location, number: int) -> str:
    return f"{location.rpartition('-')[2]}-{number}"


def injuries_from(
    critical: Critical, location: Location, *, failed_test: bool = False
) -> tuple[Injury, ...]:
    """What stays after the fight: one injury until treated, and perhaps one for good."""
    own = critical.effects
    suffered = (own, critical.on_failure) if failed_test else (own,)
    lasting = [(each.lasting, False) for each in suffered if each.lasting]
    handicaps = lasting + [(each.permanent, True) for each in suffered if each.permanent]
    untimed = (k for k in _DISABILITIES for each in suffered if getattr(each, k) == UNTIL_TREATED)
    leaves = next(untimed, None)
    is_serious = own.bleed or own.fate in ("out", "dying") or own.arm_out == UNTIL_TREATED
    if not handicaps and (is_serious or leaves):
        handicaps = [(Handicap(), False)]
    return tuple(
        Injury(
            name=critical.name,
            location=location,
            critical=int(critical.id.rpartition("-")[2]),
            handicap=handicap,
            permanent=permanent,
            leaves=None if place else leaves,
        )
        for place, (handicap, permanent) in enumerate(handicaps)
    )
