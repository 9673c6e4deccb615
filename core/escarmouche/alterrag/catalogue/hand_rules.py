"""Writing a profile's limits, groups, options, weapons and texts by hand."""

import uuid
from typing import Literal

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.entries import (
    BUDGET,
    NO_LIMIT,
    POINTS,
    SELECTIONS,
    Condition,
    Constraint,
    Entry,
    Modifier,
    Repeat,
    Text,
    Weapon,
    reached_from,
)
from escarmouche.alterrag.catalogue.offers import Offer
from escarmouche.alterrag.catalogue.option_lists import option_list, options_in
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message

Bound = Literal["min", "max"]
_BOUNDS: tuple[Bound, ...] = ("min", "max")


def _new_id() -> str:
    return uuid.uuid4().hex[:12]


def new_entry(name: str, kind: Literal["upgrade", "group"] = "upgrade") -> Entry:
    return with_bound(Entry(id=_new_id(), name=name, kind=kind), "max", "parent", 1)


def _holding(profile: Profile, entries: dict[str, Entry]) -> Profile:
    rules = reached_from(entries[profile.rules[0].id], entries.get)
    return replace(profile, rules=rules, options=options_in(rules))


def as_entries(profile: Profile) -> Profile:
    """With an entry for each plain option, and its prices in its entries."""
    offered = option_list(profile)
    root = next(iter(profile.rules), Entry(id=profile.id, name=profile.name, kind="model"))
    root = root if root.name == profile.name else renamed(root, profile.name)
    entries = {each.id: each for each in profile.rules}
    for offer in offered.options:
        if offer.costs.get(POINTS, 0) != offer.entry.costs.get(POINTS, 0):
            source = entries[offer.source.id]
            entries[source.id] = replace(source, costs=source.costs | {POINTS: offer.costs[POINTS]})
    added = [replace(new_entry(each.name), costs={POINTS: each.cost}) for each in offered.plain]
    entries |= {each.id: each for each in added}
    entries[root.id] = replace(root, children=(*root.children, *(each.id for each in added)))
    return _holding(replace(profile, rules=(root,)), entries)


def revised(profile: Profile, offer: Offer, entry: Entry) -> Profile:
    """A link that adds something of its own is merged with its target, for this profile alone."""
    entries = {each.id: each for each in profile.rules}
    is_plain = offer.source.id == offer.entry.id or offer.entry is entries[offer.entry.id]
    key = offer.entry.id if is_plain else offer.source.id
    return _holding(profile, entries | {key: replace(entry, id=key)})


def with_entry(profile: Profile, beside: Offer, entry: Entry) -> Profile:
    """An option or a weapon joins the group at `beside`, as a choice. Others go to the figure."""
    groups = [each for each in beside.line if each.is_group]
    holder = groups[-1] if groups and entry.kind != "group" and not entry.texts else beside.line[0]
    if holder.is_group:
        entry = with_bound(entry, "min", "parent", None)
    children = (*holder.entry.children, entry.id)
    profile = replace(profile, rules=(*profile.rules, entry))
    return revised(profile, holder, replace(holder.entry, children=children))


def without(profile: Profile, offer: Offer) -> Profile:
    if (above := offer.above) is None:
        return profile
    children = tuple(key for key in above.entry.children if key != offer.source.id)
    return revised(profile, above, replace(above.entry, children=children))


def _limit(entry: Entry, kind: Bound, scope: str) -> Constraint | None:
    for each in entry.constraints:
        if (each.type, each.field, each.scope, each.percent) == (kind, SELECTIONS, scope, False):
            return each
    return None


def bound_of(entry: Entry, kind: Bound, scope: str) -> int | None:
    limit = _limit(entry, kind, scope)
    return None if limit is None or limit.value == NO_LIMIT else int(limit.value)


def with_bound(entry: Entry, kind: Bound, scope: str, value: int | None) -> Entry:
    old = _limit(entry, kind, scope)
    others = tuple(each for each in entry.constraints if each is not old)
    if value is None:
        kept = tuple(each for each in entry.modifiers if old is None or each.field != old.id)
        return replace(entry, constraints=others, modifiers=kept)
    least, most = (value if each == kind else bound_of(entry, each, scope) for each in _BOUNDS)
    if most is not None and (least or 0) > most:
        message = Message(
            "The minimum ({least}) cannot exceed the maximum ({most}).", least=least, most=most
        )
        raise InputError(message)
    new = old or Constraint(type=kind, id=f"{kind}-{scope}", scope=scope, deep=scope != "parent")
    return replace(entry, constraints=(*others, replace(new, value=value)))


def _allowance(entry: Entry) -> Modifier | None:
    limit = _limit(entry, "max", "roster")
    for each in entry.modifiers if limit else ():
        is_by_budget = len(each.repeats) == 1 and each.repeats[0].field == BUDGET
        if limit and each.field == limit.id and is_by_budget and not each.conditions:
            return each
    return None


def list_limit(entry: Entry) -> tuple[int | None, int | None]:
    """The most in a list, and the slice of the budget that this is for, if any."""
    if allowance := _allowance(entry):
        return int(allowance.value), int(allowance.repeats[0].value)
    return bound_of(entry, "max", "roster"), None


def with_list_limit(entry: Entry, most: int | None, per: int | None) -> Entry:
    """A slice counts as soon as it is started."""
    old = _allowance(entry)
    entry = replace(entry, modifiers=tuple(each for each in entry.modifiers if each is not old))
    if not per:
        return with_bound(entry, "max", "roster", most)
    entry = with_bound(entry, "max", "roster", 0)
    repeat = Repeat(field=BUDGET, scope="roster", value=per, round_up=True)
    value = 1 if most is None else most
    step = Modifier(
        type="increment", field=entry.constraints[-1].id, value=value, repeats=(repeat,)
    )
    return replace(entry, modifiers=(step, *entry.modifiers))


def _dependence(entry: Entry, *, needs: bool) -> Modifier | None:
    kind = "less-than" if needs else "at-least"
    for each in entry.modifiers:
        is_a_hiding = (each.field, each.value) == ("hidden", 1) and len(each.conditions) == 1
        if is_a_hiding and (each.conditions[0].type, each.conditions[0].scope) == (kind, "roster"):
            return each
    return None


def dependence(entry: Entry, *, needs: bool) -> str:
    """The id of the profile that it is only on offer with or, unless `needs`, without."""
    found = _dependence(entry, needs=needs)
    return found.conditions[0].of if found else ""


def depended_on(profile: Profile) -> dict[str, str]:
    """By id, the names of what its entries need or exclude, which may since have been deleted."""
    found = (_dependence(each, needs=needs) for each in profile.rules for needs in (True, False))
    return {each.conditions[0].of: each.conditions[0].name or "?" for each in found if each}


def with_dependence(entry: Entry, key: str | None, name: str, *, needs: bool) -> Entry:
    old = _dependence(entry, needs=needs)
    modifiers = [each for each in entry.modifiers if each is not old]
    if key:
        kind: Literal["less-than", "at-least"] = "less-than" if needs else "at-least"
        condition = Condition(type=kind, scope="roster", of=key, name=name, value=1)
        modifiers.append(Modifier(type="set", field="hidden", value=1, conditions=(condition,)))
    return replace(entry, modifiers=tuple(modifiers))


def new_weapon(name: str) -> Entry:
    return replace(with_bound(new_entry(name), "min", "parent", 1), weapon=Weapon(name=name))


def new_rule(name: str) -> Entry:
    return replace(with_bound(new_entry(name), "min", "parent", 1), texts=(Text(name=name),))


def renamed(entry: Entry, name: str) -> Entry:
    """Its weapon and its text follow, if they bore its name."""
    weapon = entry.weapon
    if weapon and weapon.name == entry.name:
        weapon = replace(weapon, name=name)
    texts = (replace(each, name=name) if each.name == entry.name else each for each in entry.texts)
    return replace(entry, name=name, weapon=weapon, texts=tuple(texts))


def with_price(entry: Entry, price: int) -> Entry:
    return replace(entry, costs=entry.costs | {POINTS: price})


def with_weapon_values(entry: Entry, **values: object) -> Entry:
    """An entry stops being a weapon when it has no value left."""
    weapon = replace(entry.weapon or Weapon(name=entry.name or "?"), **values)
    return replace(entry, weapon=None if weapon == Weapon(name=weapon.name) else weapon)


def with_text(entry: Entry, text: str) -> Entry:
    """The wording of its first text."""
    first = replace(next(iter(entry.texts), Text(name=entry.name or "?")), text=text)
    kept = (first,) if text or first.values else ()
    return replace(entry, texts=kept + entry.texts[1:])


def duplicated(profile: Profile, name: str) -> Profile:
    """Under an id of its own, so that limits count it apart."""
    key = _new_id()
    rules = tuple(replace(each, id=key) for each in profile.rules[:1]) + profile.rules[1:]
    return replace(profile, id=key, name=name, rules=rules)
