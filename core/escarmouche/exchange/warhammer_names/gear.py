"""Trappings as they are printed: "2 daggers", "Mail Shirt (1 AP body)", "12 gold crowns"."""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.text import fold, split_list
from escarmouche.common.vocabulary import Term, shipped_table
from escarmouche.exchange.warhammer_names.index import NameIndex, is_uncertain
from escarmouche.warhammer.character.ammunition import in_pieces
from escarmouche.warhammer.content.entries import GearEntry
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import read_money

_I = re.IGNORECASE
_NUMBERS = {
    word: number
    for words in ("one two three four five six", "un deux trois quatre cinq six")
    for number, word in enumerate(words.split(), 1)
} | dict.fromkeys(("pair", "a pair", "brace", "a brace", "paire", "une paire"), 2)
_LENGTH = r"(?: ?(?:yards?|yds?|m|m[eè]tres?|meters?)\b\.?)?"
_COUNT = rf"(?P<count>[1-9][0-9]{{0,3}}|{'|'.join(reversed(_NUMBERS))})"
_COUNTED = (
    re.compile(rf"{_COUNT}{_LENGTH}(?: ?[x×])? (?P<name>.+)", _I),
    re.compile(rf"(?P<name>.+?) (?:[x×] ?|[-–] ){_COUNT}{_LENGTH}", _I),
    re.compile(rf"(?P<name>.+?) ?\((?:[x×] ?)?{_COUNT}{_LENGTH}\)", _I),
)
_REMARK = re.compile(
    r"(.+?)(?: ?\((.+)\)| (?:[-–—] |(?=\+[0-9]))(.+)| ([0-9](?:/[0-9])? ?(?:PA|AP)\b.*))"
)
_POWDER = r"(?:(?:gun)?powder (?:and|&) (?:shot|balls?|ammunition)|poudre et (?:balles?|munitions))"
_CHARGES = re.compile(
    rf"{_POWDER} (?:(?:for|pour) ([0-9]{{1,3}}) \w+|\(([0-9]{{1,3}})(?: \w+)?\))", _I
)
_PURSE = re.compile(r"^(?:an? |une )?(?:purse|bourse)\b\D{0,16}|\)$| (?:in|dans) .*")
_COINS_BY_METAL = re.compile(r"(?<=[0-9]) ?(?:(gold|gcs)|silver)$")
_METALS = re.compile(r" ?(?:gold|silver|brass|d.or|d.argent|de cuivre|,|\band\b|\bet\b)")


def with_charges_apart(cell: str) -> str:
    """ "Powder and shot for 8 shots" is eight of each."""
    return _CHARGES.sub(lambda found: "{0} powder + {0} bullets".format(found[1] or found[2]), cell)


def coins_in(text: str) -> int | None:
    """In sous. A bare number is no money here."""
    if is_uncertain(text):
        return None
    sums = re.sub(r"(?<=[0-9])[ ,](?=[0-9]{3}\b)", "", _PURSE.sub("", fold(text)))
    sums = _METALS.sub("", _COINS_BY_METAL.sub(lambda coin: " gc" if coin[1] else " ss", sums))
    with suppress(InputError):
        return read_money(sums) if re.fullmatch(r"[0-9].*(?:[a-z]|/[0-9-]+)", sums) else None
    return None


def _several(item: Item, count: int) -> Item:
    """An entry such as "Arrows (5)" stands for a bundle, and a stat block counts the pieces."""
    return replace(in_pieces(item), count=count)


def _suits() -> dict[str, list[str]]:
    suits: dict[str, list[str]] = shipped_table("columns.toml")["suits"]
    return suits


class GearFinder:
    def __init__(self, gear: Mapping[str, GearEntry], language: str) -> None:
        self._gear = gear
        self._names = NameIndex({key: each.name for key, each in gear.items()}, language, "gear")
        self._suits = NameIndex(dict.fromkeys(_suits(), Term()), language, "suits")
        others = shipped_table("columns.toml")["spellings"]["gear"].values()
        self._other_names = {fold(name) for names in others for name in split_list(names)}

    def find(self, text: str) -> list[Item]:
        if suit := self._suits.find(text.partition(" (")[0]):
            return [self._gear[key].as_item() for key in _suits()[suit]]
        if found := self._counted(text):
            return [found]
        remarked = None if is_uncertain(text) else _REMARK.fullmatch(text)
        if remarked and (found := self._counted(remarked[1])):
            return [replace(found, note=(remarked[2] or remarked[3] or remarked[4])[:2_000])]
        return []

    def _counted(self, text: str) -> Item | None:
        counted = next(filter(None, (each.fullmatch(text) for each in _COUNTED)), None)
        key = self._names.find(text)
        if key and not (counted and text[0].isdigit()):
            item = self._gear[key].as_item()
            # A knife has the dagger's figures, and is still a knife.
            return replace(item, name=text) if fold(text) in self._other_names else item
        if counted and (key := self._names.find(counted["name"])):
            count = _NUMBERS.get(counted["count"].lower()) or int(counted["count"])
            return _several(self._gear[key].as_item(), count)
        return None
