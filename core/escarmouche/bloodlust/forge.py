"""Making a god-weapon from the five tables, within its points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import asdict, replace

from escarmouche.bloodlust.book_figures import Entries, bound, does_something, unbound
from escarmouche.bloodlust.catalogue import PowerEntry
from escarmouche.bloodlust.god_weapon import NEW_WEAPON_POINTS, Condition, Effect, GodWeapon, Power
from escarmouche.bloodlust.notions import COMBAT_SKILLS, PowerTable
from escarmouche.bloodlust.terms import POWER_TABLES
from escarmouche.common.dice import swapped
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import replaced

LEAST_PRICE = 5
MOST_AT_CREATION: dict[PowerTable, int] = {"exotic": 4, "limitation": 2}
# How often a whole weapon draws on each table. No source says, so these are our own.
_WEIGHTS: dict[PowerTable, int] = {
    "principal": 4,
    "secondary": 2,
    "exotic": 4,
    "condition": 2,
    "limitation": 1,
}
_MOST_DRAWS = 300


def points_left(god: GodWeapon, host_value: int = 0) -> int:
    return god.points - host_value - sum(each.cost for each in god.powers)


def _row(entry_id: str, entries: Entries) -> object:
    """The same for all the strengths of one power."""
    entry = entries.get(entry_id)
    return (entry.table, entry.low) if entry and entry.low else entry_id


def objection(god: GodWeapon, entry: PowerEntry, entries: Entries) -> Message | None:
    """Why the weapon cannot take this power or limitation, whatever its price."""
    held = sum(each.table == entry.table for each in god.powers)
    most = MOST_AT_CREATION.get(entry.table)
    if most and held >= most and god.points <= NEW_WEAPON_POINTS:
        return Message(
            "{table}: a new weapon has at most {count}.",
            table=POWER_TABLES.term(entry.table),
            count=most,
        )
    if entry.table == "principal" and (twin := _twin(god, entry, entries)):
        return Message(
            "It already has “{name}”, and takes no principal power twice.", name=twin.name
        )
    return None


def _twin(god: GodWeapon, entry: PowerEntry, entries: Entries) -> Power | None:
    row = _row(entry.id, entries)
    return next((each for each in god.powers if _row(each.entry, entries) == row), None)


def with_power(god: GodWeapon, entry: PowerEntry, entries: Entries) -> GodWeapon:
    """It may go over its points, since a condition or a limitation can bring it back."""
    if reason := objection(god, entry, entries):
        raise InputError(reason)
    return replace(god, powers=(*god.powers, entry.as_power()))


def with_condition(god: GodWeapon, place: int, entry: PowerEntry) -> GodWeapon:
    power = god.powers[place]
    if power.table == "limitation":
        raise InputError(Message("A limitation takes no condition."))
    if power.condition:
        raise InputError(
            Message("“{name}” already has a condition, and takes only one.", name=power.name)
        )
    rebate = max(0, min(-entry.cost, power.cost - LEAST_PRICE))
    condition = Condition(name=str(entry.name) or entry.id, rebate=rebate)
    cheaper = bound(replace(power, cost=power.cost - rebate), condition, entry.limits)
    return replace(god, powers=replaced(god.powers, place, cheaper))


def without_condition(power: Power) -> Power:
    rebate = power.condition.rebate if power.condition else 0
    return replace(unbound(power), cost=min(999, power.cost + rebate), dormant=False)


def excess(god: GodWeapon, host_value: int = 0) -> Message | None:
    if (left := points_left(god, host_value)) >= 0:
        return None
    return Message(
        "The weapon is {excess} over its {points} points. Remove a power, or add a condition or a "
        "limitation.",
        excess=-left,
        points=god.points,
    )


def described(entry: PowerEntry, power: Power) -> PowerEntry:
    """The entry, with the effect and the note that the user gave this power."""
    figures = asdict(unbound(power))
    effect = Effect(**{name: figures[name] for name in Effect.__struct_fields__})
    note = entry.note if power.note == str(entry.note) else entry.note.renamed(power.note)
    assumed = tuple(
        name for name in entry.assumed if figures.get(name) == getattr(entry.effect, name, None)
    )
    return replace(
        entry, effect=effect, note=note, assumed=assumed, asks=entry.asks * (effect == entry.effect)
    )


def readings(roll: int) -> tuple[int, ...]:
    """The player chooses which die is the units."""
    return tuple(dict.fromkeys((roll, swapped(roll))))


def drawn(table: PowerTable, roll: int, entries: Entries) -> list[PowerEntry]:
    """What a roll offers. A number that no row covers leaves the whole table to choose from."""
    rows = [each for each in entries.values() if each.table == table]
    found = [
        [each for each in rows if each.low <= number <= each.high] or rows
        for number in readings(roll)
    ]
    return list({each.id: each for offered in found for each in offered}.values())


def _ways(god: GodWeapon, offered: Sequence[PowerEntry], entries: Entries) -> Iterator[GodWeapon]:
    """Each thing that the weapon could become by taking one of these."""
    for entry in offered:
        with suppress(InputError):
            if entry.table != "condition":
                if not _twin(god, entry, entries):
                    yield with_power(god, entry, entries)
            elif god.powers and god.powers[-1].cost > LEAST_PRICE:
                yield with_condition(god, len(god.powers) - 1, entry)


def works_at_once(effect: Effect) -> bool:
    """Whether it changes a fight, with no figure to ask for."""
    least = {key: each for key, each in effect.least.items() if key in COMBAT_SKILLS}
    return does_something(replace(effect, other_skills={}, desires={}, reputation=0, least=least))


def _with_a_working_power(
    god: GodWeapon, entries: Entries, random: Random, host_value: int
) -> GodWeapon:
    """The first draw is among those that work at once. A row's chance is its share of the D100."""
    if any(map(works_at_once, god.powers)):
        return god
    left = points_left(god, host_value)
    rows = (each for each in entries.values() if not each.asks and works_at_once(each.effect))
    able = [each for each in rows if 0 < each.cost <= left and not objection(god, each, entries)]
    shares = Counter(_row(each.id, entries) for each in able)
    weights = [max(1, each.high - each.low + 1) / shares[_row(each.id, entries)] for each in able]
    return with_power(god, random.choices(able, weights)[0], entries) if able else god


def completed(god: GodWeapon, entries: Entries, random: Random, host_value: int = 0) -> GodWeapon:
    """Draws until the points are spent. Of what a roll offers, it takes any that fits."""
    god = _with_a_working_power(god, entries, random, host_value)
    kept = len(god.powers)
    for _ in range(_MOST_DRAWS):
        if points_left(god, host_value) < LEAST_PRICE:
            break
        table = random.choices(list(_WEIGHTS), list(_WEIGHTS.values()))[0]
        if table == "condition" and len(god.powers) == kept:
            continue  # the user's own choices stay as they are
        offered = drawn(table, random.randint(1, 100), entries)
        if fitting := [
            each for each in _ways(god, offered, entries) if points_left(each, host_value) >= 0
        ]:
            god = random.choice(fitting)
    return god
