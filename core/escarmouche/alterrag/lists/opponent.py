"""What an opponent may know of a list: its figures, and nothing about their options."""

from dataclasses import replace as replace_fields

from msgspec.structs import replace

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.editing import with_each_member
from escarmouche.alterrag.lists.figures import Figure
from escarmouche.alterrag.lists.legality import Judgement
from escarmouche.alterrag.lists.outfits import Outfit
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, muster
from escarmouche.alterrag.terms import VIOLATIONS

_ABOUT_OPTIONS = ("option-limit", "option-unlisted")


def opponents_units(army: Army) -> list[MusteredUnit]:
    """Each figure keeps only the items that it would have with no option chosen."""
    plain = with_each_member(replace(army, choices=()), lambda each: replace(each, options=()))
    return [
        replace_fields(unit, figures=tuple(map(_with_own_items, unit.figures, bare.figures)))
        for unit, bare in zip(muster(army), muster(plain), strict=True)
    ]


def _with_own_items(figure: Figure, bare: Figure) -> Figure:
    """Its price stays, as its dice and its wounds follow from it."""
    full = figure.outfit or Outfit(figure.base_cost, figure.options)
    outfit = replace_fields(
        full,
        weapons=tuple(each for each in full.weapons if each in bare.weapons),
        gear=tuple(each for each in full.gear if each in bare.gear),
        items=tuple(each for each in full.items if each in bare.items),
    )
    return replace_fields(figure, outfit=outfit)


def opponents_breaches(judgement: Judgement) -> list[str]:
    """Their names alone, as their details give costs and options."""
    codes = dict.fromkeys(each.code for each in judgement.violations)
    return [VIOLATIONS[code] for code in codes if code not in _ABOUT_OPTIONS]
