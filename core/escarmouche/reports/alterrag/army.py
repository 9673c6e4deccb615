"""What follows from an Alter'Rag list, and from a faction."""

from collections.abc import Iterator

from escarmouche.alterrag.catalogue.cards import (
    CARD_FIELDS,
    card_values,
)
from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.figures import (
    Figure,
    attack_dice,
    figure_might,
    wound_levels,
)
from escarmouche.alterrag.lists.legality import Judgement, judge
from escarmouche.alterrag.terms import CARD_VALUES
from escarmouche.common.language import tr
from escarmouche.reports.plain import aligned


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
