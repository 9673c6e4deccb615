"""A god-weapon on a page of its own."""

from collections.abc import Iterable, Iterator
from functools import partial

from reportlab.platypus import Flowable

from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.bloodlust.god_weapon import GodWeapon
from escarmouche.printing.blocks import Page, Part
from escarmouche.printing.drawings import PencilLines
from escarmouche.printing.sections import outline_blocks
from escarmouche.reports.bloodlust.weapon_outline import weapon_outline


def _blocks(god: GodWeapon, bearer: Bearer | None, page: Page) -> Iterator[Flowable]:
    yield from outline_blocks(weapon_outline(god, bearer), page)
    yield PencilLines()


def weapon_parts(holders: Iterable[Bearer | Campaign]) -> list[Part]:
    """Those that these bearers hold, and those that lie loose in these campaigns."""
    held: list[tuple[GodWeapon, Bearer | None]] = []
    for each in holders:
        if isinstance(each, Campaign):
            held += [(god, None) for god in each.loose_weapons]
        elif each.god_weapon:
            held.append((each.god_weapon, each))
    return [Part(god.name, partial(_blocks, god, bearer)) for god, bearer in held]
