"""A list's members as their catalogue sees them: what each has, and at what price."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from escarmouche.alterrag.catalogue.counting import Pick
from escarmouche.alterrag.catalogue.entries import POINTS, Text, Weapon
from escarmouche.alterrag.catalogue.evaluator import Evaluation
from escarmouche.alterrag.catalogue.offers import Exact
from escarmouche.alterrag.catalogue.option_lists import OptionList, option_label, option_list
from escarmouche.alterrag.catalogue.profiles import Option, Profile
from escarmouche.alterrag.lists.army import Army, Member, Unit
from escarmouche.common.caching import cached_by_identity

# A unit's number, and a member's within it.
Place = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Outfit:
    """For one figure. `cost` is its profile's, and `options` hold those that it need not name."""

    cost: int
    options: tuple[Option, ...]
    weapons: tuple[Weapon, ...] = ()
    texts: tuple[Text, ...] = ()


def allowances(root: Pick) -> dict[str, tuple[Exact, Exact]]:
    """What a figure spends and what it has, in each currency that it has some of."""
    amounts: dict[str, list[Exact]] = {}
    for pick in root.walk():
        for key, cost in pick.costs.items():
            if key != POINTS:
                amounts.setdefault(key, []).append(cost * (pick.total // root.total))
    return {
        key: (sum(each for each in own if each > 0), has)
        for key, own in amounts.items()
        if (has := -sum(each for each in own if each < 0))
    }


def _is_worth_naming(pick: Pick, price: int) -> bool:
    is_default = any(group.entry.default in pick.offer.ids for group in pick.offer.groups)
    return bool(price) or not (pick.offer.is_fixed or (pick.is_implied and is_default))


class Appraisal:
    """`places` gives the member of each of the evaluation's roots."""

    def __init__(
        self,
        units: Sequence[Unit],
        profiles: Mapping[str, Profile],
        budget: int,
        *,
        as_chosen: bool = False,
    ) -> None:
        self._lines = {
            (at, line): (member, profiles[member.profile])
            for at, unit in enumerate(units)
            for line, member in enumerate(unit.members)
        }
        if not any(profile.rules for _, profile in self._lines.values()):
            self._lines = {}
        choices = (
            option_list(profile).choice(member.options, member.count)
            for member, profile in self._lines.values()
        )
        self.evaluation = Evaluation(choices, budget, as_chosen=as_chosen)
        self.picks = dict(zip(self._lines, self.evaluation.roots, strict=True))
        self.places = {pick: place for place, pick in self.picks.items()}
        self._outfits: dict[Place, Outfit] = {}

    def line(self, place: Place) -> tuple[Member, Profile]:
        return self._lines[place]

    def outfit(self, place: Place) -> Outfit | None:
        """None for a profile without rules, whose member says all that there is."""
        if place not in self._outfits and place in self._lines and self._lines[place][1].rules:
            member, profile = self._lines[place]
            self._outfits[place] = self._outfit(self.picks[place], member, option_list(profile))
        return self._outfits.get(place)

    def _outfit(self, root: Pick, member: Member, offered: OptionList) -> Outfit:
        options: list[Option] = []
        weapons: list[Weapon] = []
        texts: list[Text] = []
        for pick in root.walk():
            entry = pick.offer.entry
            weapons += [entry.weapon] if entry.weapon else []
            texts += entry.texts
            price = ceil(pick.costs.get(POINTS, 0))
            if pick is not root and _is_worth_naming(pick, price):
                option = Option(option_label(pick.offer, self.evaluation.name_of(pick)), price)
                options += [option] * min(pick.total // root.total, 9_999)
        options += offered.read(member.options)[1]
        return Outfit(ceil(root.costs[POINTS]), tuple(options), tuple(weapons), tuple(texts))


@cached_by_identity(4)
def _appraised(units: tuple[Unit, ...], profiles: tuple[Profile, ...], budget: int) -> Appraisal:
    return Appraisal(units, {profile.id: profile for profile in profiles}, budget)


def appraise(army: Army, *, bench: bool = False) -> Appraisal:
    """The bench is priced by itself."""
    return _appraised(army.bench if bench else army.units, army.profiles, army.budget)
