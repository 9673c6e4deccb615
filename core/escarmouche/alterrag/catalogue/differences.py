"""How two versions of a profile differ, in words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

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


def _only_in(items: Sequence[Any], others: Sequence[Any]) -> str:
    kept = [item for item in items if item not in others]
    names = [item if isinstance(item, str) else f"{item.name} (+{item.cost})" for item in kept]
    return some_of(names, 4) or DASH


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
