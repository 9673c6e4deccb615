"""Figures that a source lists one by one, without saying which unit each is in."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.catalogue.signs import is_staff
from escarmouche.alterrag.lists.findings import Finding
from escarmouche.alterrag.lists.written import WrittenLine, WrittenUnit

_ProfileOf = Callable[[WrittenLine], Profile | None]
_TOO_MANY = ("too-many-units", "shock-support-outnumber-core")
_OF_ONE_TYPE = ("infantry-type-limit", "cavalry-type-limit")


def _lone_card(unit: WrittenUnit, profile_of: _ProfileOf) -> Profile | None:
    if unit.name or len(unit.lines) != 1 or unit.lines[0].count != 1:
        return None
    card = profile_of(unit.lines[0]) or unit.lines[0].card
    return card and examined(card)


def _is_exported(unit: WrittenUnit) -> bool:
    return all(each.card or each.choices_may_cost for each in unit.lines)


def grouped(units: Sequence[WrittenUnit], profile_of: _ProfileOf) -> list[WrittenUnit]:
    """An export's single troops make a unit with their neighbours, or else with earlier ones.

    In a typed list, a musician or a standard-bearer joins the troops above him.
    """

    def troop_of(unit: WrittenUnit) -> object:
        card = _lone_card(unit, profile_of)
        is_a_troop = card and card.status == "troop" and not card.is_war_machine
        return (card.id, unit.role) if card and is_a_troop and _is_exported(unit) else None

    def joins_the_last(unit: WrittenUnit) -> bool:
        card = _lone_card(unit, profile_of)
        if not (made and card and is_staff(card)) or _is_exported(unit) or unit.formation:
            return False
        return unit.role in (None, made[-1].role) and any(each.count > 1 for each in made[-1].lines)

    made: list[WrittenUnit] = []
    places: dict[object, int] = {}
    for troop, neighbours in groupby(units, troop_of):
        run = list(neighbours)
        if troop is None:
            for unit in run:
                if joins_the_last(unit):
                    made[-1] = replace(made[-1], lines=made[-1].lines + unit.lines)
                else:
                    made.append(unit)
            continue
        lines = tuple(each.lines[0] for each in run)
        if made and made[-1].lines and made[-1].lines[-1].name == lines[0].name:
            places[troop] = len(made) - 1
        elif len(run) > 1 or troop not in places:
            places[troop] = len(made)
            made.append(replace(run[0], lines=()))
        host = made[places[troop]]
        made[places[troop]] = replace(host, lines=host.lines + lines)
    return made


def undeclared(units: Sequence[WrittenUnit]) -> dict[int, int]:
    """By place, the number of figures in each unit that is only single figures under no name."""
    return {
        at: len(unit.lines)
        for at, unit in enumerate(units)
        if not (unit.name or unit.formation)
        and all(each.count == 1 for each in unit.lines)
        and (_is_exported(unit) or (len(unit.lines) == 1 and not unit.role))
    }


def may_come_from_grouping(violations: Iterable[Finding], sizes: dict[int, int]) -> bool:
    """Whether each might end if the `undeclared` units were split, or joined others."""

    def may_end(finding: Finding) -> bool:
        if finding.code == "too-few-units":
            return sum(sizes.values()) - len(sizes) >= finding.gap
        if finding.code in (*_TOO_MANY, *_OF_ONE_TYPE):
            return len(sizes.keys() & (finding.involved or sizes)) >= finding.gap
        return finding.code == "might-range" and sizes.get(finding.unit or 0, 0) > 1

    return all(map(may_end, violations))
