"""What follows from a Warhammer character."""

from escarmouche.warhammer.character.careers import balance
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.scores import ALL_SCORES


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
