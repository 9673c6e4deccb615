"""The fields of a profile's limits, groups, options and weapons.

Each edit gives an offer, and the entry that it should now come to.
"""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from escarmouche.alterrag.catalogue import hand_rules
from escarmouche.alterrag.catalogue.cards import weapon_values
from escarmouche.alterrag.catalogue.entries import POINTS, Entry
from escarmouche.alterrag.catalogue.offers import Offer
from escarmouche.alterrag.catalogue.profiles import Cost, Rating
from escarmouche.alterrag.terms import CARD_VALUES
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, number_text, tr
from escarmouche.common.text import read_number, shortened
from escarmouche.common.values import Many, Measure, Name
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Choice, Flag, Number, Parsed, Text

_Slice = Annotated[int, Meta(ge=1, le=1_000_000)]


def _field(
    label: str,
    get: Callable[[Entry], Any],
    put: Callable[[Entry, Any], Entry],
    input: Text,
    **options: Any,
) -> Field[Offer]:
    return Field(
        label,
        lambda offer: get(offer.entry),
        lambda offer, value: (offer, put(offer.entry, value)),
        input,
        **options,
    )


def _is_inner(offer: Offer) -> bool:
    return offer.above is not None


def _is_option(offer: Offer) -> bool:
    return _is_inner(offer) and not offer.is_group


def _glyph(offer: Offer) -> str:
    if not _is_option(offer):
        return "format-list-group" if offer.is_group else "card-account-details-outline"
    if offer.entry.weapon:
        return "bow-arrow" if offer.entry.weapon.ranges else "sword"
    return "script-text-outline" if offer.is_fixed else "checkbox-marked-outline"


def _summary(offer: Offer) -> str:
    weapon, texts = offer.entry.weapon, offer.entry.texts
    words = [weapon_values(weapon)] if weapon else []
    words += [shortened(each.text, 44) for each in texts[:1]]
    return " ".join(" · ".join(filter(None, words)).split())


def _bound(label: str, kind: hand_rules.Bound, hint: str) -> Field[Offer]:
    return _field(
        label,
        lambda entry: hand_rules.bound_of(entry, kind, "parent"),
        lambda entry, value: hand_rules.with_bound(entry, kind, "parent", value),
        Number(Rating | None),
        width=46,
        hint=hint,
        applies=_is_inner,
    )


def _as_default(offer: Offer, is_on: bool) -> tuple[Offer, Entry]:
    group = offer.groups[-1]
    return group, replace(group.entry, default=offer.source.id if is_on else "")


def rule_columns() -> list[Field[Offer]]:
    limit_of, with_limit = hand_rules.list_limit, hand_rules.with_list_limit
    return [
        _field(
            tr("Name"),
            lambda entry: entry.name,
            hand_rules.renamed,
            Text(Name),
            editable=_is_inner,
            bold=lambda offer: not _is_option(offer),
            indent=lambda offer: len(offer.line) - 1,
            glyph=_glyph,
            detail=_summary,
        ),
        _field(
            tr("AP"),
            lambda entry: entry.costs.get(POINTS, 0),
            hand_rules.with_price,
            Number(Cost, change=True),
            width=46,
            applies=_is_option,
        ),
        _bound(tr("Min."), "min", tr("The fewest that each figure must have.")),
        _bound(tr("Max."), "max", tr("The most that each figure may have.")),
        _field(
            tr("In a list"),
            lambda entry: limit_of(entry)[0],
            lambda entry, most: with_limit(entry, most, most and limit_of(entry)[1]),
            Number(Rating | None),
            width=66,
            hint=tr("The most in a whole list. 1 makes it unique."),
        ),
        _field(
            tr("Per … AP"),
            lambda entry: limit_of(entry)[1],
            lambda entry, per: with_limit(entry, limit_of(entry)[0], per),
            Number(_Slice | None),
            width=70,
            hint=tr("That limit is then for each started slice of the budget."),
        ),
        Field(
            tr("Default"),
            lambda offer: offer.groups[-1].entry.default in offer.ids,
            _as_default,
            Flag(),
            width=60,
            hint=tr("Taken while nothing else is, in a group that has a minimum."),
            applies=lambda offer: _is_option(offer) and bool(offer.groups),
        ),
    ]


def _ranges(text: str) -> list[float]:
    numbers = [read_number(each) for each in re.split(r"[-/;\s]+|cm", text) if each]
    if None in numbers:
        raise InputError(Message("Type ranges in cm, such as 20/40/60."))
    return sorted(filter(None, numbers))


def weapon_fields() -> list[Field[Offer]]:
    def value(name: str, label: str, input: Text, **options: Any) -> Field[Offer]:
        return _field(
            label,
            lambda entry: getattr(entry.weapon, name, None),
            lambda entry, new: hand_rules.with_weapon_values(entry, **{name: new}),
            input,
            applies=_is_option,
            **options,
        )

    ranges = Parsed(
        Many[Measure], format=lambda cm: "/".join(map(number_text, cm or ())), parse=_ranges
    )
    return [
        value("strength", CARD_VALUES["str"], Number(Rating | None), width=56),
        value("ranges", tr("Ranges (cm)"), ranges, hint="20/40/60"),
        value("charge", tr("Charge"), Flag(), hint=tr("This strength only serves when charging.")),
    ]


def dependence_field(others: Mapping[str, str], *, needs: bool) -> Field[Offer]:
    """`others` are the names, by id, of what a list could hold beside this profile."""
    names = {"": tr("None"), **others}
    return _field(
        tr("Only in a list with") if needs else tr("Never in a list with"),
        lambda entry: hand_rules.dependence(entry, needs=needs),
        lambda entry, key: hand_rules.with_dependence(entry, key, names[key or ""], needs=needs),
        Choice(options=names),
    )
