"""What a card shows without saying it. What it does not show stays open."""

import re
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.option_lists import option_list
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.catalogue.signs import ability_of, hints, is_named, is_staff
from escarmouche.common.caching import cached_by_identity

_VARIANT = re.compile(r"(?: ?(?:\([^()]*\)|\[[^\[\]]*\])){1,4}$")


def _is_fast(card: Profile) -> bool:
    return bool((card.movement or 0) >= hints("figure")["fast"])


def _is_mounted(card: Profile) -> bool:
    if ability_of(card, "mounted") or is_named(card, "mounted"):
        return True
    if not _is_fast(card):
        return False
    own = (each.weapon for each in option_list(card).root.choices if each.is_fixed)
    return is_named(card, "knight") or any(each and each.charge for each in own)


def _with_structure(card: Profile) -> Profile:
    found = re.search("[0-9]{1,3}", ability_of(card, "structure"))
    return replace(card, structure=int(found[0])) if found and card.structure is None else card


class _Examination:
    def __init__(self, card: Profile, settled: Collection[str]) -> None:
        self.card, self._settled = card, settled
        self.open = {key for key in card.assumed if key not in settled}

    def conclude(self, key: str, **values: Any) -> None:
        """Set what the card suggests, unless a source or the user has set that value."""
        if key not in self._settled:
            self.card = replace(self.card, **values)
            self.open.discard(key)

    @property
    def is_cheap(self) -> bool:
        return "cost" not in self.open and self.card.cost < hints("figure")["costly"]

    def status(self) -> None:
        card, is_unknown = self.card, "status" in self.open
        leads = bool(ability_of(card, "leadership"))
        is_apart = is_staff(card) or bool(card.power or card.faith)
        if card.status == "troop" and not card.is_war_machine and "status" not in self._settled:
            if is_apart and (is_staff(card) or self.is_cheap or not is_unknown):
                self.conclude("status", status="independent")
            elif leads and not card.examined:
                self.open.add("status")
            elif self.is_cheap and not (leads or is_apart):
                self.open.discard("status")
        elif card.is_war_machine:
            self.open.discard("status")
        if self.card.status == "character" and leads:
            self.conclude("commander", commander=True)

    def body(self) -> None:
        sizes = (each for each in hints("size") if ability_of(self.card, each, "size"))
        if size := next(sizes, None):
            self.conclude("size", size=size)
        if self.card.size != "normal":
            self.open.discard("size")
        if not self.card.is_creature and _is_mounted(self.card):
            self.conclude("cavalry", cavalry=True)
        card = self.card
        is_slow = card.movement is not None and not (_is_fast(card) or is_named(card, "mount"))
        if card.cavalry and "size" in self.open:
            self.conclude("size", size="large")
        if card.cavalry or card.is_war_machine or card.is_creature:
            self.open -= {"cavalry", "rank"}
        elif is_slow:
            self.open.discard("cavalry")
            if card.size in ("small", "normal"):  # a larger one may be a creature
                self.open.discard("rank")
        if is_slow and not card.is_creature and (self.is_cheap or card.status == "character"):
            self.open.discard("size")


def deduced(card: Profile, settled: Collection[str] = (), *, is_new: bool = False) -> Profile:
    """With what its card shows. `settled` are the keys that a source or a user has set."""
    found = _Examination(_with_structure(card), settled)
    if not card.examined:
        if (is_new or {"size", "rank"} & found.open) and "cavalry" not in settled:
            found.open.add("cavalry")
        if card.rules and not card.cost and "cost" not in settled:
            found.open.add("cost")
    if card.cost:
        found.open.discard("cost")
    if found.card.structure is not None and "rank" in found.open:
        found.conclude("rank", rank="war-machine")
    if card.troop_type is None and (stem := _VARIANT.sub("", card.name)) not in ("", card.name):
        found.conclude("type", troop_type=stem)
    found.status()
    found.body()
    order = ("size", "rank", "status", "cavalry", "cost")
    return replace(
        found.card,
        assumed=tuple(key for key in order if key in found.open),
        examined=card.examined or bool(found.open) or bool(card.rules and not card.cost),
    )


@cached_by_identity(4_096)
def examined(card: Profile) -> Profile:
    """A file may hold a profile whose import deduced nothing. It is judged like the others."""
    if not card.examined and (card.assumed or (card.rules and not card.cost)):
        return deduced(card)
    return _with_structure(card)
