"""How two versions of a profile differ, in words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from escarmouche.alterrag.catalogue.entries import Entry
from escarmouche.alterrag.catalogue.profiles import Option, Profile
from escarmouche.alterrag.catalogue.updates import FIELDS, differing_keys
from escarmouche.alterrag.terms import BASES, CARD_VALUES, RANKS, ROLES, SIZES, STATUSES, TRAITS
from escarmouche.common.language import Message, labelled, number_text, some_of, tr
from escarmouche.common.text import DASH

_LABELS = {
    "name": Message("Name"),
    "status": Message("Status"),
    "size": Message("Size"),
    "might": Message("Might"),
    "base": Message("Base (mm)"),
    "role": Message("Role"),
    "type": Message("Troop type"),
    "rank": Message("Rank"),
    "abilities": Message("Abilities"),
    "options": Message("Options"),
    "rules": Message("Limits and texts"),
    "category": Message("Category"),
}
_VOCABULARIES = {"status": STATUSES, "size": SIZES, "base": BASES, "role": ROLES, "rank": RANKS}


def key_label(key: str) -> str:
    return str(_LABELS.get(key) or (TRAITS[key] if key in TRAITS else CARD_VALUES[key]))


def _value_text(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if value is None or value == "":
        return DASH
    if isinstance(value, str):
        return _VOCABULARIES[key][value] if key in _VOCABULARIES else value
    return number_text(value)


def _item_text(item: str | Option | Entry) -> str:
    if isinstance(item, Option):
        return f"{item.name} (+{item.cost})"
    return item if isinstance(item, str) else item.name


def _only_in(items: Sequence[Any], others: Sequence[Any]) -> str:
    by_text: dict[str, list[Any]] = {}
    for other in others:
        by_text.setdefault(_item_text(other), []).append(other)
    names = (
        name for item in items if (name := _item_text(item)) and item not in by_text.get(name, ())
    )
    return some_of(list(names), 4) or DASH


def differences(old: Profile, new: Profile, keys: Iterable[str] | None = None) -> list[str]:
    """ "AP: 15 → 16". Of a list, only the items that differ are given."""
    texts = []
    for key in differing_keys(old, new) if keys is None else keys:
        one, other = getattr(old, FIELDS[key]), getattr(new, FIELDS[key])
        if isinstance(one, tuple):
            pair = _only_in(one, other), _only_in(other, one)
        else:
            pair = _value_text(key, one), _value_text(key, other)
        texts.append(labelled(key_label(key), " → ".join(pair)))
    return texts


@dataclass(frozen=True, slots=True)
class Differences:
    """Worded only when shown. `options` pairs the old and the new of those that were picked."""

    old: Profile
    new: Profile
    keys: tuple[str, ...] | None = None
    options: tuple[tuple[Option, Option], ...] = ()

    def __str__(self) -> str:
        prices = (labelled(old.name, f"{old.cost} → {new.cost}") for old, new in self.options)
        return " · ".join((*differences(self.old, self.new, self.keys), *prices))
