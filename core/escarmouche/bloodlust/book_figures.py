"""The figures of powers and conditions that only the user's rulebook has."""

from collections.abc import Iterable, Mapping
from functools import cache

import msgspec
from msgspec.structs import asdict, replace

from escarmouche.bloodlust.catalogue import PowerEntry, shipped
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.god_weapon import Condition, Effect, GodWeapon, Limits, Power
from escarmouche.bloodlust.terms import FIGURES, OTHER_SKILLS
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import fold

Entries = Mapping[str, PowerEntry]
Figure = int | str
# The fields that say when and how long a power acts, and not what it does.
_TIMING = ("kind", "uses", "rounds", "targets", "roll")
_NOTHING = Effect()
_IDLE_IN_FIGHTS = ("other_skills", "desires")


def _figures(entry: PowerEntry) -> Effect | Limits:
    return entry.limits if entry.table == "condition" else entry.effect


def figure_name(path: str) -> str:
    return FIGURES[path if path in FIGURES else path.partition(".")[0]]


def answered(entry: PowerEntry, figures: Mapping[str, Figure]) -> PowerEntry:
    """The entry with these figures, by their paths. It asks for no more."""
    data = msgspec.to_builtins(held := _figures(entry))
    for path, figure in figures.items():
        name, _, key = path.partition(".")
        data[name] = {**(data.get(name) or {}), key: figure} if key else figure
    try:
        new = msgspec.convert(data, type(held))
    except msgspec.ValidationError:
        raise InputError(
            Message("A figure for “{name}” is out of range.", name=entry.name)
        ) from None
    name = "limits" if entry.table == "condition" else "effect"
    return replace(entry, **{name: new}, asks=(), origin="user")


def does_something(effect: Effect) -> bool:
    names = (name for name in Effect.__struct_fields__ if name not in _TIMING)
    return any(getattr(effect, name) != getattr(_NOTHING, name) for name in names)


def matters_in_a_fight(entry: PowerEntry) -> bool:
    paths = (path.partition(".") for path in entry.asks)
    return any(name not in _IDLE_IN_FIGHTS and key not in OTHER_SKILLS for name, _, key in paths)


@cache
def _ids_by_name() -> dict[tuple[bool, str], str]:
    """Conditions are apart. Of two powers of one name, that of the first table wins."""
    return {
        (each.table == "condition", fold(name)): key
        for key, each in reversed(shipped("powers").items())
        for name in (each.name.en, each.name.fr)
    }


def _entry_of(power: Power, entries: Entries) -> PowerEntry | None:
    return entries.get(power.entry or _ids_by_name().get((False, fold(power.name)), ""))


def _condition_entry(power: Power, entries: Entries) -> PowerEntry | None:
    """That of a condition which has no limits yet."""
    held = power.condition
    if held is None or held != Condition(name=held.name, rebate=held.rebate):
        return None
    return entries.get(_ids_by_name().get((True, fold(held.name)), ""))


def bound(power: Power, condition: Condition, limits: Limits) -> Power:
    """Under these limits. A permanent power that they ration has to be called on."""
    was = Effect(kind=power.kind, uses=power.uses, rounds=power.rounds)
    is_called = limits.uses or limits.rounds or limits.life
    acts_by_itself = power.drains or power.hinders or power.spends_on_a_roll
    now = Effect(
        kind=power.kind or ("utility" if is_called and not acts_by_itself else None),
        uses=min(filter(None, (power.uses, limits.uses)), default=0),
        rounds=min(filter(None, (power.rounds, limits.rounds)), default=0),
    )
    condition = replace(condition, **asdict(limits), unbound=None if now == was else was)
    return replace(power, kind=now.kind, uses=now.uses, rounds=now.rounds, condition=condition)


def unbound(power: Power) -> Power:
    was = (power.condition and power.condition.unbound) or power
    return replace(power, kind=was.kind, uses=was.uses, rounds=was.rounds, condition=None)


def _is_untouched(power: Power, entry: PowerEntry) -> bool:
    """Whether it has no figure of its own: none, or only those that the program ships."""
    first = shipped("powers").get(entry.id, entry).effect
    own, names = unbound(power), Effect.__struct_fields__
    return all(
        getattr(own, name) in (getattr(_NOTHING, name), getattr(first, name)) for name in names
    )


def _with_known_figures(power: Power, entries: Entries) -> Power:
    entry, condition = _entry_of(power, entries), power.condition
    of_condition = _condition_entry(power, entries)
    plain = unbound(power)
    if (
        entry
        and _is_untouched(power, entry)
        and (entry.origin == "user" or not does_something(plain))
    ):
        is_new = entry.origin == "user" or (does_something(entry.effect) and not entry.asks)
        plain = replace(plain, **asdict(entry.effect)) if is_new else plain
    if condition is None:
        return plain
    held = Limits(**{name: getattr(condition, name) for name in Limits.__struct_fields__})
    return bound(plain, condition, of_condition.limits if of_condition else held)


def with_known_figures(god: GodWeapon, entries: Entries) -> GodWeapon:
    """Each power and condition that has no figure takes those that the tables now have."""
    return replace(god, powers=tuple(_with_known_figures(each, entries) for each in god.powers))


def completed_bearer(bearer: Bearer, entries: Entries) -> Bearer:
    god = bearer.god_weapon
    return replace(bearer, god_weapon=god and with_known_figures(god, entries))


def figures_wanted(powers: Iterable[Power], entries: Entries) -> list[PowerEntry]:
    """The entries that these powers wait for."""
    wanted = {}
    for power in powers:
        own = _entry_of(power, entries)
        for entry in (
            own if own and _is_untouched(power, own) else None,
            _condition_entry(power, entries),
        ):
            if entry and entry.asks:
                wanted[entry.id] = entry
    return list(wanted.values())
