"""What follows from an Alter'Rag list, and from a faction."""

from collections.abc import Iterator

from escarmouche.alterrag.catalogue.cards import (
    CARD_FIELDS,
    card_values,
    line_name,
    options_summary,
)
from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.figures import (
    Figure,
    attack_dice,
    figure_might,
    line_cost,
    wound_levels,
)
from escarmouche.alterrag.lists.legality import Judgement, judge
from escarmouche.alterrag.terms import ARMY_TYPES, CARD_VALUES, FORMATIONS, ROLES
from escarmouche.common.language import labelled, tr
from escarmouche.reports.plain import aligned, section


def verdict_facts(judgement: Judgement) -> dict[str, object]:
    return {
        "verdict": judgement.status,
        "total": judgement.total,
        "violations": [
            {"code": finding.code, "unit": finding.unit, "message": str(finding.message)}
            for finding in judgement.violations
        ],
        "questions": [each.facts for each in judgement.deciding_questions],
    }


def _figure_facts(figure: Figure) -> dict[str, int]:
    return {
        "cost": figure.cost,
        "attack_dice": attack_dice(figure).value,
        "wound_levels": wound_levels(figure).value,
    }


def army_facts(army: Army) -> dict[str, object]:
    judgement = judge(army)
    units = [
        {"cost": unit.cost, "might": unit.might, "members": list(map(_figure_facts, unit.figures))}
        for unit in judgement.units
    ]
    return {**verdict_facts(judgement), "units": units}


def army_lines(army: Army) -> Iterator[str]:
    judgement = judge(army)
    yield ", ".join(filter(None, (army.player, army.faction, ARMY_TYPES[army.army_type])))
    yield from (labelled(tr("Army choice"), name) for name in army.choices)
    for limit in judgement.standing.limits:
        yield labelled(limit.label, f"{limit.value} ({limit.bounds})")
    for unit in judgement.units:
        title = tr(
            "{number}. {name} ({role}, {formation}): Might {might}, {cost} AP",
            number=unit.index + 1,
            name=unit.name,
            role=ROLES[unit.unit.role],
            formation=FORMATIONS[unit.unit.formation],
            might=unit.might,
            cost=unit.cost,
        )
        rows: list[list[object]] = [["", tr("Dice"), tr("Wounds"), tr("AP")]]
        for line in unit.figures:
            name = f"{line.count} × {line_name(line)}  {options_summary(line)}".strip()
            figures = (attack_dice(line), wound_levels(line), line_cost(line))
            rows.append([name, *(figure.value for figure in figures)])
        yield from section(title, aligned(rows))
    yield from section(tr("Breaches"), map(judgement.describe, judgement.violations))
    yield from section(tr("To confirm"), (str(each.message) for each in judgement.questions))
    yield from section(tr("Warnings"), map(judgement.describe, judgement.warnings))


def faction_facts(faction: Faction) -> dict[str, object]:
    return {
        "profiles": [
            {"name": profile.name, "cost": profile.cost, "might": figure_might(profile)}
            for profile in faction.profiles
        ]
    }


def faction_lines(faction: Faction) -> Iterator[str]:
    header = ["", tr("AP"), *(CARD_VALUES[key] for key in CARD_FIELDS)]
    rows = [[card.name, str(card.cost), *card_values(card).values()] for card in faction.profiles]
    return aligned([header, *rows])
