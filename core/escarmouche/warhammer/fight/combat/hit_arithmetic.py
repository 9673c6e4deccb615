"""The arithmetic of one blow, from the faces of its dice."""

from typing import Literal

from escarmouche.common.dice import Dice
from escarmouche.warhammer.character.armour import Protection
from escarmouche.warhammer.character.wounds import critical_band, fifths_lost
from escarmouche.warhammer.locations import LOCATION_ROLLS, Location
from escarmouche.warhammer.rulings import Rulings

D4, D8, D100 = Dice(1, 4), Dice(1, 8), Dice(1, 100)
PARRY_DICE = {"d6": Dice(1, 6), "d8": D8}

Situation = Literal["charge", "winning", "high-ground", "obstacle", "off-hand", "fleeing"]
SITUATION_MODIFIERS: dict[Situation, int] = {
    "charge": 10,
    "winning": 10,
    "high-ground": 10,
    "obstacle": -10,
    "off-hand": -10,
    "fleeing": 10,
}
SHIELD_PARRY = 20
STUN_HIT, STUN_A_POINT, STUN_SKILL = -20, 5, 20
SIXTH_SENSE_TEST, SIXTH_SENSE_DEFENCE = -20, -10
FIRST_MADDENING_CRITICAL = 13
_LOCATIONS = {roll: location for location, rolls in LOCATION_ROLLS.items() for roll in rolls}


def location_at(roll: int) -> Location:
    return _LOCATIONS[roll]


def wounds_dealt(
    gross: int,
    toughness: int,
    cover: Protection,
    rulings: Rulings,
    *,
    doubled: bool,
    unarmed: bool,
    pierced: int,
) -> tuple[int, int]:
    """The wounds, and the armour that counted. `gross` is after any parry."""
    margin = gross * (2 if doubled and rulings.double_damage == "gross" else 1) - toughness
    armour = max(0, cover.against(margin) + (cover.metal if unarmed else 0) - pierced)
    wounds = max(0, margin - armour)
    return wounds * (2 if doubled and rulings.double_damage == "net" else 1), armour


def critical_due(full: int, lost: int, wounds: int, rulings: Rulings) -> range | None:
    """The band of the one critical that a hit gives, to someone who had already lost `lost`."""
    before, after = fifths_lost(full, lost, rulings), fifths_lost(full, lost + wounds, rulings)
    is_due = after > before or before == 5 or rulings.criticals == "every-hit"
    return critical_band(after) if wounds and is_due else None
