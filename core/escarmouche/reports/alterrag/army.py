"""What follows from an Alter'Rag list, and from a faction."""

from escarmouche.alterrag.catalogue.cards import CARD_FIELDS, card_traits, card_values
from escarmouche.alterrag.catalogue.profiles import Faction, Profile
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.figures import (
    Figure,
    attack_dice,
    figure_might,
    wound_levels,
)
from escarmouche.alterrag.lists.legality import Judgement, judge
from escarmouche.alterrag.terms import ARMY_TYPES, CARD_VALUES, ROLES
from escarmouche.common.language import tr
from escarmouche.reports.sections import Cell, Named, Outline, Rows, Section, notes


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


def faction_outline(faction: Faction) -> Outline:
    sections = {
        "profiles": Section("", profile_table(faction)),
        "notes": notes(tr("Notes"), faction.notes, is_private=True),
    }
    return Outline(faction.name, ("Alter'Rag 2", ARMY_TYPES[faction.army_type]), sections)


def profile_table(faction: Faction) -> Rows:
    headers = [tr("Profile"), tr("AP"), tr("Might"), *(CARD_VALUES[key] for key in CARD_FIELDS)]
    rows = list(map(_profile_row, faction.profiles))
    return Rows(headers, rows, (42, 5, 9, 8, *[4.8] * 9), "<" + "^" * 12)


def _profile_row(profile: Profile) -> list[Cell]:
    traits = ", ".join(filter(None, [ROLES[profile.role or ""], *card_traits(profile)]))
    details = "  ·  ".join(filter(None, [traits, ", ".join(profile.abilities)]))
    return [
        Named(profile.name, is_strong=True, below=details),
        Named(str(profile.cost), is_strong=True),
        figure_might(profile),
        *card_values(profile).values(),
    ]
