"""A catalogue's rules as data: entries, with their limits, modifiers and texts.

The notions are BattleScribe's. A profile holds its own entry first, then all that it leads to.
"""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, field

from escarmouche.common.values import (
    PUBLIC,
    SINCE_3,
    Count,
    Line,
    Many,
    Measure,
    Name,
    Prose,
    Value,
)

Amount = (
    Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
    | Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
)
Comparison = Literal["at-least", "at-most", "greater-than", "less-than", "equal-to", "not-equal-to"]
TextKind = Literal["rule", "spell", "miracle", "card"]
# What a tally can count, beside a currency of the catalogue's own, such as a magician's POW.
SELECTIONS, POINTS, BUDGET = "selections", "points", "budget"
ANY = "any"
NO_LIMIT = -1
# New Recruit's words for the figure that holds a pick.
FIGURE_SCOPES = ("model", "model-or-unit", "root-entry")
MOST_ENTRIES = 5_000


# An event holds these by the hundred thousand, and none in a cycle: the collector may skip them.
class Tally(Value, frozen=True, kw_only=True, omit_defaults=True):
    """The `field` of the picks that are `of` an entry, a group or a category, within a `scope`.

    `deep` counts the picks within picks too. `name` is that of `of`, to explain a refusal.
    """

    field: Line = SELECTIONS
    scope: Line = "parent"
    of: Line = ""
    name: Line = ""
    deep: bool = False
    percent: bool = False
    value: Amount = 0


class Constraint(Tally, frozen=True, kw_only=True):
    """It counts its own entry. Unless `shared`, each place that offers the entry counts apart."""

    type: Literal["min", "max"]
    id: Line = ""
    shared: bool = True


class Condition(Tally, frozen=True, kw_only=True):
    type: Comparison | Literal["instance-of", "not-instance-of", "and", "or"]
    conditions: Many["Condition"] = ()


class Repeat(Tally, frozen=True, kw_only=True):
    """A modifier applies so many `times` for each `value` counted."""

    times: Count = 1
    round_up: bool = False


class Modifier(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`field` is "name", "hidden" (1 or 0), a currency, or the id of one of the constraints."""

    type: Literal["set", "increment", "decrement", "append"]
    field: Line
    value: Amount = 0
    text: Line = ""
    conditions: Many[Condition] = ()
    repeats: Many[Repeat] = ()


class Text(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A special rule, or a card with its labelled `values`."""

    name: Name
    kind: TextKind = "rule"
    values: Many[tuple[Line, Line]] = ()
    text: Prose = ""


class Weapon(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`ranges` are in cm, the shortest first. A `charge` strength only serves when charging."""

    name: Name
    strength: Count | None = None
    ranges: Many[Measure] = ()
    charge: bool = False


class Entry(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A model, an option or a group of options. With a `target` it is a link, and adds to that.

    `children` and `default` are ids. `unread` names the constructs that are not evaluated.
    An `assumed` entry is offered here although the catalogue does not say so. In a unit, the
    figures of a `collective` profile all take a `collective` option, or none does.
    """

    id: Name
    name: Line = ""
    kind: Literal["upgrade", "model", "unit", "group"] = "upgrade"
    target: Line = ""
    hidden: bool = False
    costs: dict[Line, Amount] = field(default_factory=dict)
    categories: Many[Line] = ()
    constraints: Many[Constraint] = ()
    modifiers: Many[Modifier] = ()
    children: Many[Line] = ()
    default: Line = ""
    weapon: Weapon | None = None
    texts: Many[Text] = ()
    unread: Many[Line] = ()
    assumed: bool = False
    collective: Annotated[bool, SINCE_3, PUBLIC] = False


def reached_from(root: Entry, find: Callable[[str], Entry | None]) -> tuple[Entry, ...]:
    """The root, then each entry that it leads to, once."""
    entries, seen = [root], {root.id, ""}
    for entry in entries:  # which grows
        if not (entry.target or entry.children):
            continue
        for key in (entry.target, *entry.children):
            if key not in seen and len(entries) < MOST_ENTRIES:
                seen.add(key)
                if (found := find(key)) is not None:
                    entries.append(found)
    return tuple(entries)
