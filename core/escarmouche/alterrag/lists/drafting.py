"""From the lines of a typed list or a roster to an army, with a faction's profiles."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.cards import CARD_FIELDS
from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.profiles import Faction, Option, Profile, Role
from escarmouche.alterrag.lists.allies import as_allies
from escarmouche.alterrag.lists.army import Army, Formation, Member, Rulings, Unit
from escarmouche.alterrag.lists.army_wide import with_choices_lifted
from escarmouche.alterrag.lists.editing import comes_in_ranks
from escarmouche.alterrag.lists.grouping import grouped, undeclared
from escarmouche.alterrag.lists.matching import Profiles, indexed, member_of, prices_of
from escarmouche.alterrag.lists.reconciling import reconciled
from escarmouche.alterrag.lists.unit_totals import muster, muster_unit
from escarmouche.alterrag.lists.weighing import unit_rule
from escarmouche.alterrag.lists.written import WrittenLine, WrittenList, WrittenUnit
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, some_of, tr
from escarmouche.common.text import bare, fold

_MOST_SUGGESTED = 200


@dataclass(slots=True)
class Draft:
    """`names` gives each name's profile, and `unmatched` the near ones where it has none."""

    army: Army
    names: dict[str, Profile | None] = field(default_factory=dict)
    unmatched: dict[str, list[Profile]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    faults: list[InputError] = field(default_factory=list)
    # Those of the warnings with which it may not be the list that its sender meant.
    doubts: list[str] = field(default_factory=list)
    # The units that its sender did not declare, as `grouping.undeclared` gives them.
    undeclared: dict[int, int] = field(default_factory=dict)


def _unshared(line: WrittenLine) -> list[Option]:
    """A roster's priced options that its figures cannot all have. They go to the first."""
    return [
        Option(each.name or "?", each.cost)
        for each in line.tree
        if each.cost and ((each.count or 1) % line.count or each.cost % line.count)
    ]


def _with_options_placed(line: WrittenLine, profile: Profile | None) -> list[WrittenLine]:
    """Options are per figure, unless the line's cost shows that they were bought once."""
    if line.card and (lone := _unshared(line)):
        price = sum(each.cost for each in lone)
        each = ((line.cost or 0) - price) // line.count
        first = replace(line, count=1, cost=each + price, options=(*line.options, *lone))
        return [first, replace(line, count=line.count - 1, cost=each * (line.count - 1))]
    bought = sum(option.cost for option in line.options)
    if line.count == 1 or line.cost is None or line.card or not bought:
        return [line]
    if profile:
        plain = prices_of(line, profile)[1]
        is_once = line.cost - plain in (0, bought)
    else:
        plain = line.cost - bought
        is_once = plain >= 0 and plain % line.count == 0 and line.cost % line.count != 0
    if not is_once:
        return [line]
    each = plain // line.count
    others = replace(line, count=line.count - 1, cost=plain - each, options=())
    return [others, replace(line, count=1, cost=each + bought)]


def _with_stated_values(line: WrittenLine, profile: Profile) -> Profile:
    stated = {name: getattr(line.card, name, None) for name in CARD_FIELDS.values()}
    return replace(profile, **{name: value for name, value in stated.items() if value is not None})


def _priced_as_stated(line: WrittenLine, profile: Profile) -> Profile:
    if line.cost is None or line.cost in prices_of(line, profile):
        return profile
    missing = line.cost - prices_of(line, profile)[0]
    return replace(profile, cost=min(1_000_000, max(0, profile.cost + missing // line.count)))


_BLANK = Army(name="?", budget=1, army_type="regimental", profiles=(), units=())


def likeliest_faction(source: WrittenList, factions: Mapping[str, Faction]) -> str:
    def score(key: str) -> tuple[int, bool]:
        profiles = indexed(factions[key].profiles)
        lines = [line for unit in source.units[:30] for line in profiles.read(unit).lines][:30]
        found = sum(
            2 if profiles.named(each.name) else bool(profiles.near(each.name)) for each in lines
        )
        return found, factions[key].name == source.faction

    scores = {key: score(key) for key in factions}
    best = max(scores, key=scores.__getitem__, default="")
    return best if best and any(scores[best]) else ""


def with_named_allies(source: WrittenList, own: Faction, others: Sequence[Faction]) -> Faction:
    """With the profiles of other factions that the list names, and that its own lacks."""
    for other in sorted(others, key=lambda each: each.name not in source.allied):
        known, theirs = indexed(own.profiles), indexed(other.profiles)
        lines = (each for each in source.lines if not known.named(known.regrouped(each).name))
        named = {
            card.id: card for each in lines for card in theirs.named(theirs.regrouped(each).name)
        }
        own = replace(
            own, profiles=(*own.profiles, *as_allies(named.values(), other.name, known.by_id))
        )
    return own


def drafted(
    source: WrittenList,
    faction: Faction | None,
    *,
    as_stated: bool = False,
    rulings: Rulings = _BLANK.rulings,
) -> Draft:
    """Prices are the faction's. With `as_stated` they are the list's own, to be checked."""
    profiles, draft = indexed(faction.profiles if faction else ()), Draft(_BLANK)
    held: dict[str, Profile] = {}

    def profile_of(line: WrittenLine) -> Profile | None:
        return profiles.by_id.get(source.matches.get(line.name, "")) or profiles.exact(line)

    def members_of(line: WrittenLine) -> list[Member]:
        profile = profile_of(line)
        lines = _with_options_placed(line, profile)
        if len(lines) > 1 and not line.card:
            text = tr("Its cost does not pay the options for every figure, so one figure has them.")
            draft.warnings.append(labelled(f"{line.count} × {line.name}", text))
        return [member(each, profile) for each in lines]

    def member(line: WrittenLine, profile: Profile | None) -> Member:
        draft.names[line.name] = profile
        if profile is None:
            profile = _stand_in(line, profiles, draft)
        else:
            if as_stated:
                profile = _priced_as_stated(line, _with_stated_values(line, profile))
            elif line.cost is not None and line.cost not in (prices := prices_of(line, profile)):
                text = tr(
                    "The list says {stated} AP, and the profile gives {cost}.",
                    stated=line.cost,
                    cost=prices[0],
                )
                draft.warnings.append(labelled(f"{line.count} × {line.name}", text))
        if as_stated and profile.id in profiles.by_id:  # one wrong line makes the profile wrong
            if profile.id not in held or profile != profiles.by_id[profile.id]:
                held[profile.id] = profile
            return member_of(line, profile)
        if held.get(profile.id, profile) != profile:  # one name at several prices
            profile = replace(profile, id=f"{profile.id}+{profile.cost}")
        while held.setdefault(profile.id, profile) != profile:
            profile = replace(profile, id=f"{profile.id}+")
        return member_of(line, profile)

    read = replace(source, units=tuple(map(profiles.read, source.units)))
    found = reconciled(
        read, profile_of, source.budget or source.total or 0, profiles.by_id.values()
    )
    written = replace(found.written, units=tuple(grouped(found.written.units, profile_of)))
    draft.doubts = [*found.doubts, *_title_doubts(source, profiles)]
    draft.undeclared = undeclared(written.units)
    draft.warnings += (*draft.doubts, *found.remarks)
    members = [
        _merged([each for line in group.lines for each in members_of(line)])
        for group in written.units
    ]
    army = replace(
        _BLANK,
        name=source.name.strip() or tr("New list"),
        notes=source.notes,
        rulings=rulings,
        allies=source.allies,
        choices=found.choices,
        player=source.player,
        faction=faction.name if faction else source.faction,
        faction_key=faction.key if faction else "",
        army_type=source.army_type or (faction.army_type if faction else "regimental"),
        profiles=tuple(held.values()),
    )
    if faction and source.faction not in ("", faction.name) and not source.player:
        army = replace(army, player=source.faction if source.army_type else "")
    cards = {key: examined(each) for key, each in held.items()}
    units = (_unit(army, cards, *pair) for pair in zip(written.units, members, strict=True))
    # Prices may follow the budget.
    army = with_choices_lifted(
        replace(army, units=tuple(units), budget=source.budget or source.total or 1)
    )
    total = sum(unit.cost for unit in muster(army))
    draft.army = replace(
        army, budget=source.budget or min(1_000_000, max(1, -(-total // 100) * 100))
    )
    draft.warnings += _remarks(source, draft, total)
    return draft


def _title_doubts(source: WrittenList, profiles: Profiles) -> list[str]:
    """A first line such as "General: Dragan" is taken for a title, but may be a figure."""
    name = source.name.rpartition(":")[2]
    has_a_title = any(each.number > 1 and not each.choices_may_cost for each in source.lines[:1])
    is_fielded = any(bare(each.name) == bare(name) for each in source.lines)
    if not (has_a_title and profiles.named(name)) or is_fielded:
        return []
    text = tr("It is taken as the list's name. If it is a figure, write “1 ×” before it.")
    return [labelled(source.name, text)]


def _stand_in(line: WrittenLine, profiles: Profiles, draft: Draft) -> Profile:
    if line.name not in draft.unmatched:
        is_few = len(draft.unmatched) < _MOST_SUGGESTED
        draft.unmatched[line.name] = profiles.near(line.name) if is_few else []
    if line.card:
        return line.card
    if line.cost is None:
        message = Message(
            "No profile has the name “{name}”, and the line gives no cost. Pick one.",
            name=line.name,
        )
        draft.faults.append(InputError(message, Message("line {line}", line=line.number)))
    blank = Profile(
        id=fold(line.name) or "?", name=line.name, cost=0, assumed=("size", "rank", "status")
    )
    while blank.id in profiles.by_id:
        blank = replace(blank, id=f"{blank.id}+")
    priced = _priced_as_stated(line, blank)
    if line.cost is not None and line.cost not in (prices := prices_of(line, priced)):
        text = tr(
            "{stated} AP cannot be shared evenly among its figures, so it counts {cost}. "
            "If that is the price of one figure, write the whole line's.",
            stated=line.cost,
            cost=prices[0],
        )
        draft.warnings.append(labelled(f"{line.count} × {line.name}", text))
    return priced


def _merged(members: list[Member]) -> tuple[Member, ...]:
    counts: dict[tuple[str, bool, tuple[Option, ...]], int] = defaultdict(int)
    for each in members:
        counts[each.profile, each.leader, each.options] += each.count
    if max(counts.values(), default=0) > 9_999:
        return tuple(members)
    return tuple(
        Member(profile=profile, count=count, leader=leader, options=options)
        for (profile, leader, options), count in counts.items()
    )


def _unit(
    army: Army, held: dict[str, Profile], group: WrittenUnit, members: tuple[Member, ...]
) -> Unit:
    """Where the source gives no role or formation, the first that suits the unit is taken."""
    troops = [held[each.profile] for each in members if comes_in_ranks(held[each.profile])]
    roles: tuple[Role, ...] = get_args(Role) if troops else get_args(Role)[::-1]
    formations: tuple[Formation, ...] = ("standard", "dispersed", "compact")
    units = [
        Unit(role=role, formation=formation, members=members)
        for role in ([group.role] if group.role else roles)
        for formation in ([group.formation] if group.formation else formations)
    ]

    def faults(unit: Unit) -> tuple[bool, int, int, bool]:
        """A role that only an open value could rule out is kept, so that the question is asked."""
        rule = unit_rule(army, muster_unit(0, unit, held, army.rulings))
        outcomes = rule.outcomes.values() or [rule.found]
        is_misplaced = any(each.code == "role-not-allowed" for each in rule.certain)
        return is_misplaced, min(map(len, outcomes)), roles.index(unit.role), any(outcomes)

    first = units[0]
    best = first if not any(faults(first)) else min(units, key=faults)
    is_default = group.name == muster_unit(0, best, held, army.rulings).name
    return best if is_default else replace(best, name=group.name)


def _remarks(source: WrittenList, draft: Draft, total: int) -> list[str]:
    remarks = []
    if source.unread:
        remarks.append(tr("Lines that were not understood: {lines}.", lines=some_of(source.unread)))
    if source.courtesies:
        remarks.append(
            tr("Taken as a greeting or a signature: {lines}.", lines=some_of(source.courtesies))
        )
    own_cards = {line.name for line in source.lines if line.card}
    for name, near in draft.unmatched.items():
        if near:
            text = tr(
                "No profile has exactly this name. Is it {names}?",
                names=some_of([card.name for card in near]),
            )
            remarks.append(labelled(name, text))
    if bare_names := [name for name in draft.unmatched if name not in own_cards]:
        remarks.append(
            tr("Kept as typed, with a cost but no values: {names}.", names=some_of(bare_names))
        )
    if any(group.role is None or group.formation is None for group in source.units):
        remarks.append(
            tr("The source gives no roles or formations, so likely ones were chosen. Check them.")
        )
    if not source.budget:
        remarks.append(
            tr("The source gives no budget, so {budget} AP is assumed.", budget=draft.army.budget)
        )
    if source.total not in (None, total):
        remarks.append(
            tr(
                "The source's total is {stated} AP, and its lines come to {cost}.",
                stated=source.total,
                cost=total,
            )
        )
    return remarks
