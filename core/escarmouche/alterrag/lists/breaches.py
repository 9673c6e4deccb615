"""Alter'Rag's rules on a unit and on an army, for figures whose values are all known."""

from collections.abc import Iterator, Sequence

from escarmouche.alterrag.catalogue.entries import SELECTIONS
from escarmouche.alterrag.catalogue.profiles import Profile, Role
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.findings import Finding
from escarmouche.alterrag.lists.formations import compact_cap, might_bounds, undisciplined
from escarmouche.alterrag.lists.limits import Standing
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, head_count, total_might
from escarmouche.alterrag.terms import ARMY_TYPES, FORMATIONS, ROLES
from escarmouche.common.language import Message

MOST_INDEPENDENTS = 4

_Breaches = Iterator[tuple[str, Message]]


def unit_violations(army: Army, unit: MusteredUnit) -> list[Finding]:
    breaches = (
        *_role(unit),
        *formation_breaches(army, unit),
        *_independents(unit),
        *_leaders(unit),
    )
    return _findings(unit, sorted(breaches, key=lambda breach: breach[0]))


def may_serve_as(profile: Profile, role: Role) -> bool:
    """Only troops are bound to a role, and core troops may also serve as support."""
    if profile.is_war_machine and role == "core":
        return False
    if profile.status != "troop" or profile.role is None:
        return True
    return profile.role == role or (profile.role, role) == ("core", "support")


def _findings(unit: MusteredUnit, breaches: list[tuple[str, Message]]) -> list[Finding]:
    return [Finding(code, message, unit.index, (unit.index,)) for code, message in breaches]


def army_violations(stands: Standing) -> Iterator[Finding]:
    for code, limit in stands.breaches:
        message = Message(
            "{label}: {value} ({bounds}). {rule}",
            label=limit.label,
            value=limit.value,
            bounds=limit.bounds,
            rule=limit.rule,
        )
        yield Finding(code, message, involved=limit.units, gap=limit.gap)


def _has_its_own_limit(profile: Profile) -> bool:
    limits = profile.rules[0].constraints if profile.rules else ()
    return any(
        (each.type, each.field) == ("max", SELECTIONS) and each.scope != "self" for each in limits
    )


def repeated_characters(army: Army, units: Sequence[MusteredUnit]) -> Iterator[Finding]:
    """A character is unique, whatever his incarnation, unless his profile has its own limit."""
    lines: dict[str, list[tuple[int, int]]] = {}
    for unit in units if army.rulings.catalogue_limits != "none" else ():
        for line, figure in enumerate(unit.figures):
            card = figure.profile
            if card.status == "character" and not _has_its_own_limit(card):
                lines.setdefault(card.type_name if card.rules else card.id, []).append(
                    (unit.index, line)
                )
    for places in lines.values():
        figures = [units[at].figures[line] for at, line in places]
        if (count := sum(each.count for each in figures)) > 1:
            message = Message(
                "{name}: {count} in the list, but a character is unique unless his profile "
                "says otherwise.",
                name=figures[0].profile.name,
                count=count,
            )
            involved = tuple(dict.fromkeys(at for at, _ in places))
            yield Finding("catalogue-limit", message, None, involved, count - 1, tuple(places))


def _role(unit: MusteredUnit) -> _Breaches:
    role = unit.unit.role
    cards = [line.profile for line in unit.figures if not may_serve_as(line.profile, role)]
    names = ", ".join(dict.fromkeys(each.name for each in cards))
    if cards and role == "core" and all(each.is_war_machine for each in cards):
        yield "role-not-allowed", Message("{names}: a war machine is never core.", names=names)
    elif cards:
        message = Message(
            "{names} cannot serve in this role ({role}). "
            "Troops keep their profile's role, though core troops may serve as support.",
            names=names,
            role=ROLES.term(role),
        )
        yield "role-not-allowed", message


def formation_breaches(army: Army, unit: MusteredUnit) -> _Breaches:
    role, formation = ROLES.term(unit.unit.role), FORMATIONS.term(unit.unit.formation)
    bounds = might_bounds(army.army_type, unit)
    is_compact = unit.unit.formation == "compact"
    if bounds is None:
        message = Message(
            "“{formation}” is not a formation for the role “{role}” in this army ({army_type}).",
            formation=formation,
            role=role,
            army_type=ARMY_TYPES.term(army.army_type),
        )
        yield "formation-not-allowed", message
    elif is_compact and (culprits := undisciplined(unit)):
        message = Message(
            "{names}: no Discipline. A compact unit needs DIS 1 or more from its head and its "
            "troops, constructs excepted.",
            names=", ".join(culprits),
        )
        yield "compact-discipline", message
    elif is_compact:
        yield from _compact_size(army, unit, bounds[0])
    elif not bounds[0] <= unit.might <= bounds[1]:
        message = Message(
            "Might {might}, but needs {least} to {most} ({role}, {formation}).",
            might=unit.might,
            least=bounds[0],
            most=bounds[1],
            role=role,
            formation=formation,
        )
        yield "might-range", message


def _compact_size(army: Army, unit: MusteredUnit, least: int) -> _Breaches:
    cap, fighters = compact_cap(unit), head_count(unit.figures)
    if unit.might < least:
        message = Message(
            "Might {might}, but a compact unit needs at least {least}.",
            might=unit.might,
            least=least,
        )
    elif army.rulings.compact_cap == "both" and unit.might > cap.value:
        message = Message(
            "Might {might}, above the compact cap ({cap}).", might=unit.might, cap=cap.steps[0]
        )
    elif fighters > cap.value:
        message = Message(
            "{count} fighters, above the compact cap ({cap}).", count=fighters, cap=cap.steps[0]
        )
    else:
        return
    yield "might-range", message


def _independents(unit: MusteredUnit) -> _Breaches:
    count, might = head_count(unit.independents), total_might(unit.independents)
    if count > MOST_INDEPENDENTS:
        message = Message(
            "{count} independents, but a unit takes at most {most}, its leader included.",
            count=count,
            most=MOST_INDEPENDENTS,
        )
        yield "too-many-independents", message
    if unit.troops and might > unit.might // 2:
        message = Message(
            "The independents have Might {might}, but may have at most {half}: "
            "half of the unit's {total}, rounded down.",
            might=might,
            half=unit.might // 2,
            total=unit.might,
        )
        yield "independents-might", message


def _leaders(unit: MusteredUnit) -> _Breaches:
    creatures = [
        line.profile.name for line in unit.heads if line.member.leader and line.profile.is_creature
    ]
    if creatures:
        message = Message(
            "{names}: a fighter of creature rank cannot be a leader.", names=", ".join(creatures)
        )
        yield "leader-creature", message
    if (count := head_count(unit.heads)) > 1:
        message = Message("{count} leaders or commanders, but a unit takes only one.", count=count)
        yield "several-leaders", message


def unit_notes(army: Army, unit: MusteredUnit) -> list[Finding]:
    bounds = might_bounds(army.army_type, unit)
    if unit.unit.formation != "compact" or not (bounds and unit.figures) or undisciplined(unit):
        return []
    if bounds[1] < bounds[0] and army.rulings.compact_cap == "both":
        message = Message(
            "No size is legal: the compact cap ({cap}) is under the minimum of {least}.",
            cap=compact_cap(unit).steps[0],
            least=bounds[0],
        )
        return _findings(unit, [("compact-impossible", message)])
    if not unit.heads:
        message = Message("With no leader or commander, the compact cap uses the unit's best DIS.")
        return _findings(unit, [("compact-without-head", message)])
    return []


def core_notes(units: tuple[MusteredUnit, ...], stands: Standing) -> Iterator[Finding]:
    core = stands["core-share"]
    with_troops = sum(units[at].cost for at in core.units if units[at].troops)
    if core.is_met and with_troops < (core.least or 0):
        message = Message("The core share is only met by counting units that have no troops.")
        involved = tuple(at for at in core.units if not units[at].troops)
        yield Finding("core-without-troops", message, involved=involved)
