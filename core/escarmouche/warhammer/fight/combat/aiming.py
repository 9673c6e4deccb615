"""Aiming a blow."""

from escarmouche.warhammer.locations import Location

# The house text lists chest and trunk but no legs, whose −10 is inferred.
AIM_MODIFIERS: dict[Location, int] = {
    "head": -20,
    "right-arm": -20,
    "left-arm": -20,
    "body": -10,
    "right-leg": -10,
    "left-leg": -10,
}
