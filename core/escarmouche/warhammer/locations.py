"""The six hit locations."""

from typing import Literal, get_args

Location = Literal["head", "right-arm", "left-arm", "body", "right-leg", "left-leg"]
ALL_LOCATIONS: tuple[Location, ...] = get_args(Location)

LOCATION_ROLLS: dict[Location, range] = {
    "head": range(1, 16),
    "right-arm": range(16, 36),
    "left-arm": range(36, 56),
    "body": range(56, 81),
    "right-leg": range(81, 91),
    "left-leg": range(91, 101),
}


def rolls_text(location: Location) -> str:
    rolls = LOCATION_ROLLS[location]
    return f"{rolls[0]:02}–{rolls[-1] % 100:02}"
