"""The fields of a profile card."""

from dataclasses import replace
from typing import Any

import msgspec

from escarmouche.alterrag.catalogue.cards import CARD_FIELDS
from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.terms import BASES, CARD_VALUES, RANKS, ROLES, SIZES, STATUSES, TRAITS
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import DASH
from escarmouche.exchange.spreadsheets.profile_columns import read_options, show_options
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Choice, Listed, Number, Parsed, Suggested, Text

_NEW = Profile(id="new", name="new", cost=0)


def _field(
    name: str, label: str, input: Text | None = None, key: str = "", **options: Any
) -> Field[Profile]:
    """Setting a value, even to what it was, settles what an import assumed or could not read."""
    key = key or name

    def put(profile: Profile, value: object) -> Profile:
        profile = examined(profile)
        return msgspec.structs.replace(
            profile,
            assumed=tuple(each for each in profile.assumed if each != key),
            unread={each: text for each, text in profile.unread.items() if each != key},
            **{name: getattr(_NEW, name) if value == "" else value},
        )

    def doubt(profile: Profile) -> str:
        if key in profile.unread:
            return tr("The source says “{text}”. Type the right value.", text=profile.unread[key])
        if key in profile.assumed:
            return tr("The source does not say. Pick a value to confirm it.")
        return ""

    def remark(profile: Profile) -> str:
        return profile.unread.get(key, "")[:8] or (tr("open") if key in profile.assumed else "")

    marks = {
        "tip": doubt,
        "detail": remark,
        "tone": lambda row: "warning" if doubt(row) else "text",
    }
    return replace(attribute(Profile, name, label, input, **{**marks, **options}), put=put)


def _options(text: str) -> object:
    if (values := read_options(text)) is None:
        raise InputError(Message("Type options such as “Banner (+10); Horn (+5)”."))
    return values["options"]


def profile_fields() -> dict[str, Field[Profile]]:
    def number(name: str, key: str, width: int = 37) -> Field[Profile]:
        return _field(name, CARD_VALUES[key], Number(blank=DASH), key, width=width)

    return {
        "name": _field("name", tr("Profile"), tip=lambda row: ", ".join(row.abilities), width=170),
        "cost": _field("cost", tr("AP"), Number(), width=42, bold=True),
        **{key: number(name, key) for key, name in CARD_FIELDS.items()},
        "status": _field("status", tr("Status"), Choice.of(STATUSES), width=100),
        "size": _field("size", tr("Size"), Choice.of(SIZES), width=122),
        "rank": _field("rank", tr("Rank"), Suggested(vocabulary=RANKS), width=100),
        "role": _field("role", tr("Role"), Choice.of(ROLES, none=tr("Any")), width=112),
        "base": _field("base", tr("Base (mm)"), Choice.of(BASES, none=tr("By size"))),
        "might": _field("might", tr("Might"), Number(), hint=tr("Leave empty to follow the size.")),
        "type": _field(
            "troop_type",
            tr("Troop type"),
            hint=tr("Variants that share a type count together in the limits. Empty: the name."),
        ),
        "flight": number("flight", "flight"),
        "pow": number("power", "pow"),
        "faith": _field("faith", CARD_VALUES["faith"]),
        "abilities": _field(
            "abilities", tr("Abilities"), Listed(), hint=tr("Separate with semicolons.")
        ),
        "options": _field(
            "options",
            tr("Options to pick"),
            Parsed(
                format=lambda options: show_options(msgspec.to_builtins(options or ())),
                parse=_options,
            ),
            hint=tr("Type options such as “Banner (+10); Horn (+5)”."),
        ),
        **{trait: _field(trait, TRAITS[trait]) for trait in TRAITS},
    }
