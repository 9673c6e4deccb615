"""What follows from a Warhammer character."""

from collections.abc import Iterator

from escarmouche.common.language import labelled, number_text, tr
from escarmouche.reports.plain import aligned, section
from escarmouche.warhammer.character.careers import balance
from escarmouche.warhammer.character.magic import as_shown
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.scores import ALL_SCORES
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.skills import skill_names
from escarmouche.warhammer.character.wording import (
    changes_text,
    gear_summary,
    identity,
    item_title,
    marks_text,
)
from escarmouche.warhammer.content.entry_wording import injury_details
from escarmouche.warhammer.content.traits import trait_name
from escarmouche.warhammer.gear.money import money_text
from escarmouche.warhammer.terms import HAZARDS, LOCATIONS, SCORES


def facts(character: Character) -> dict[str, object]:
    sheet = derive(character)
    return {
        "current": {score: sheet[score] for score in ALL_SCORES},
        "load": float(sheet.load.value),
        "capacity": sheet.capacity.value,
        "overload_slices": sheet.overload.value,
        "armour": {location: cover.points for location, cover in sheet.armour.items()},
        "phases": sheet.phases.value,
        "wound_ladder": sheet.ladder.value,
        "max_opponents": sheet.opponents.value,
        "resistance": {hazard: chance.value for hazard, chance in sheet.resistances.items()},
        "wounds": sheet.wounds,
        "experience": balance(character),
        "money": character.purse.total,
        "warnings": [str(warning) for warning in sheet.warnings()],
    }


def lines(character: Character) -> Iterator[str]:
    sheet = derive(character)
    yield from (labelled(label, value) for label, value in identity(character).values() if value)
    yield ""
    yield from aligned(
        [
            ["", *(SCORES[score] for score in ALL_SCORES)],
            [tr("Starting"), *(character.profile[score] for score in ALL_SCORES)],
            [tr("Advances"), *(character.advances.get(score) or "" for score in ALL_SCORES)],
            [tr("Current"), *(sheet[score] for score in ALL_SCORES)],
        ]
    )
    yield ""
    yield labelled(tr("Encumbrance"), f"{number_text(sheet.load.value)} / {sheet.capacity.value}")
    if sheet.overload.value:
        yield labelled(tr("Overload"), changes_text(sheet.overload_penalties))
    yield labelled(tr("Attack phases"), marks_text(sheet.phases.value))
    yield labelled(tr("Wound ladder"), marks_text(sheet.ladder.value))
    yield labelled(tr("Wounds left"), sheet.wounds)
    yield labelled(tr("Experience"), balance(character))
    yield labelled(tr("Purse"), money_text(character.purse.total))
    yield labelled(tr("Opponents faced"), sheet.opponents.value)
    for hazard, chance in sheet.resistances.items():
        yield labelled(HAZARDS[hazard], f"{chance.value} %")
    yield from section(
        tr("Armour"),
        [labelled(LOCATIONS[at], cover.notation) for at, cover in sheet.armour.items()],
    )
    yield from section(tr("Traits"), map(trait_name, character.traits))
    yield from section(tr("Skills"), skill_names(character))
    yield from section(
        tr("Gear"), [f"{item_title(item)}  {gear_summary(item)}".strip() for item in character.gear]
    )
    yield from section(
        tr("Injuries"), [labelled(each.name, injury_details(each)) for each in character.injuries]
    )
    yield from section(tr("Spells"), [as_shown(spell).name for spell in character.spells])
    yield from section(tr("Companions"), [each.name for each in character.companions])
    yield from section(tr("Warnings"), map(str, sheet.warnings()))
