"""What only the player's rulebook holds: the two base tables, and what abilities do."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.abilities import ability_key, ability_stem
from escarmouche.alterrag.catalogue.cards import figure_abilities
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.alterrag.terms import ABILITY_RULES, PURPOSES, TOPICS
from escarmouche.common.language import Message
from escarmouche.common.text import fold, read_number, signed
from escarmouche.common.values import SINCE_2, Line, Many, Modifier, Name, Value
from escarmouche.content.packs import Pack

# 7 is a throw that no die makes.
Needed = Annotated[int, Meta(ge=1, le=7)]


class Column(Value, frozen=True, kw_only=True):
    """It holds from the difference `start` up to the start of the next higher column."""

    start: Modifier
    needed: Needed | None = None


class Definition(Value, frozen=True, kw_only=True):
    name: Name
    text: Line = ""


class Known(Value, frozen=True, kw_only=True):
    """A number that a battle asked for. `case` is a difference, a ratio or a name."""

    topic: Name
    case: Line = ""
    value: Modifier


class UserTables(Pack, frozen=True, kw_only=True, tag="alterrag-tables"):
    """Columns are in the rulebook's order, from left to right."""

    attack: Many[Column] = ()
    wound: Many[Column] = ()
    glossary: Many[Definition] = ()
    numbers: Annotated[Many[Known], SINCE_2] = ()


def as_one(packs: Iterable[UserTables]) -> UserTables:
    """The last that has a table gives it."""
    merged = UserTables(name="Alter'Rag")
    for pack in packs:
        merged = replace(
            merged,
            attack=pack.attack or merged.attack,
            wound=pack.wound or merged.wound,
            glossary=merged.glossary + pack.glossary,
            numbers=merged.numbers + pack.numbers,
        )
    return merged


def needed_at(table: Sequence[Column], difference: int, *, shift: int = 0) -> int | None:
    """The number in the column for this difference, or `shift` columns to its right, if known."""
    reached = [at for at, column in enumerate(table) if column.start <= difference]
    if not reached:
        return None
    at = max(reached, key=lambda at: table[at].start) + shift
    return table[at].needed if at < len(table) else None


def known_number(tables: UserTables, topic: str, case: str = "") -> int | None:
    """From the columns, else from the answers given.

    A difference between two that need the same number needs it too.
    """
    given = {each.case: each.value for each in tables.numbers if each.topic == topic}
    difference = read_number(case)
    if topic not in ("attack-needed", "wound-needed", "killing-blow") or not isinstance(
        difference, int
    ):
        return given.get(case)
    columns = tables.attack if topic == "attack-needed" else tables.wound
    if needed := needed_at(columns, difference, shift=topic == "killing-blow"):
        return needed
    known = sorted(
        (at, value) for key, value in given.items() if (at := read_number(key)) is not None
    )
    below = [value for at, value in known if at <= difference][-1:]
    above = [value for at, value in known if at >= difference][:1]
    return below[0] if below and below == above else None


def known_name(topic: str, case: str) -> str:
    shown = PURPOSES[case] if topic == "test-difficulty" else case
    return f"{TOPICS[topic]} ({shown})" if shown else TOPICS[topic]


def with_number(tables: UserTables, known: Known) -> UserTables:
    others = (
        each for each in tables.numbers if (each.topic, each.case) != (known.topic, known.case)
    )
    return replace(tables, numbers=(*others, known))


def glossary(units: Iterable[MusteredUnit], own: Iterable[Definition] = ()) -> list[Definition]:
    """The abilities that these units have. The user's text comes before Alter'Rag's."""
    texts = {key: ABILITY_RULES[key] for key in ABILITY_RULES}
    texts |= {ability_key(each.name): each.text for each in own if each.text}
    used: dict[str, str] = {}
    for figure in (figure for unit in units for figure in unit.figures):
        for ability in figure_abilities(figure):
            used.setdefault(ability_key(ability), ability_stem(ability))
    return sorted(
        (Definition(name=name, text=texts.get(key, "")) for key, name in used.items()),
        key=lambda each: fold(each.name),
    )


def without_number(tables: UserTables, known: Known) -> UserTables:
    return replace(tables, numbers=tuple(each for each in tables.numbers if each != known))


def doubt_about(tables: UserTables, known: Known) -> Message | None:
    """A better difference never needs a higher number."""
    difference = read_number(known.case)
    if known.topic not in ("attack-needed", "wound-needed") or difference is None:
        return None
    columns = tables.attack if known.topic == "attack-needed" else tables.wound
    others = [(read_number(e.case), e.value) for e in tables.numbers if e.topic == known.topic]
    for at, needed in (*others, *((each.start, each.needed) for each in columns)):
        if at is not None and needed and (difference - at) * (known.value - needed) > 0:
            return Message(
                "{name}: {value} does not fit with the {other} that is needed at {at}.",
                name=known_name(known.topic, known.case),
                value=known.value,
                other=needed,
                at=signed(int(at)),
            )
    return None


def doubts_within(tables: UserTables) -> Iterator[Message]:
    for topic, columns in (("attack-needed", tables.attack), ("wound-needed", tables.wound)):
        known = (
            Known(topic=topic, case=signed(e.start), value=e.needed) for e in columns if e.needed
        )
        yield from filter(None, (doubt_about(replace(tables, numbers=()), each) for each in known))
