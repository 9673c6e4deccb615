"""A list's members as their catalogue sees them: what each has, and at what price."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from escarmouche.alterrag.catalogue.counting import Pick
from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.entries import POINTS, Text, Weapon
from escarmouche.alterrag.catalogue.evaluator import Evaluation
from escarmouche.alterrag.catalogue.offers import Exact, Offer
from escarmouche.alterrag.catalogue.option_lists import option_label, option_list
from escarmouche.alterrag.catalogue.profiles import Option, Profile
from escarmouche.alterrag.lists.army import Army, Member, Unit
from escarmouche.common.caching import cached_by_identity

# A unit's number, and a member's within it.
Place = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Outfit:
    """For one figure. `cost` is its profile's, and `options` hold those that it need not name.

    `shared` are the options that come with the army's choices. `gear` names its free compulsory
    items that are no weapon, and `items` all that it has.
    """

    cost: int
    options: tuple[Option, ...]
    weapons: tuple[Weapon, ...] = ()
    texts: tuple[Text, ...] = ()
    shared: tuple[Option, ...] = ()
    gear: tuple[str, ...] = ()
    items: tuple[str, ...] = ()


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


def is_a_list_rule(name: str) -> bool:
    """The Confrontation catalogues mark so the entries that only serve to build a list."""
    return name.startswith(("Rule:", "["))


def _is_worth_naming(pick: Pick, price: int) -> bool:
    is_default = any(group.entry.default in pick.offer.ids for group in pick.offer.groups)
    return bool(price) or not (pick.offer.is_fixed or (pick.is_implied and is_default))


def _unmarked_missiles(figure: Offer) -> list[Weapon]:
    """A catalogue may forget to make a shooter's own weapon compulsory."""
    plain = (
        each
        for each in figure.children
        if not (each.costs or each.entry.constraints or each.entry.hidden)
    )
    return [each.weapon for each in plain if each.weapon and each.weapon.ranges]


class Appraisal:
    """`places` gives the member of each of the evaluation's roots."""

    def __init__(
        self,
        units: Sequence[Unit],
        profiles: Mapping[str, Profile],
        budget: int,
        army_choices: Collection[str] = (),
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
        self.evaluation = Evaluation(choices, budget, army_choices, as_chosen=as_chosen)
        self.picks = dict(zip(self._lines, self.evaluation.roots, strict=True))
        self.places = {pick: place for place, pick in self.picks.items()}
        self._outfits: dict[Place, Outfit] = {}

    def line(self, place: Place) -> tuple[Member, Profile]:
        return self._lines[place]

    def outfit(self, place: Place) -> Outfit | None:
        """None for a profile without rules, whose member says all that there is."""
        if place not in self._outfits and place in self._lines and self._lines[place][1].rules:
            member, profile = self._lines[place]
            self._outfits[place] = self._outfit(self.picks[place], member, profile)
        return self._outfits.get(place)

    def _outfit(self, root: Pick, member: Member, profile: Profile) -> Outfit:
        offered = option_list(profile)
        options: list[Option] = []
        shared, gear, items = [], [], []
        picks = list(root.walk())
        for pick in picks[1:]:
            offer, name = pick.offer, self.evaluation.name_of(pick)
            price, number = ceil(pick.costs.get(POINTS, 0)), min(pick.total // root.total, 9_999)
            if _is_worth_naming(pick, price):
                option = Option(option_label(offer, name), price)
                options += [option] * number
                if offer.comes_with_the_army:
                    shared.append(option)
            elif pick.parent is root and not (
                offer.weapon or offer.army_group or is_a_list_rule(name)
            ):
                gear.append(name)
            items += [] if is_a_list_rule(name) else [name] * number
        others = offered.read(member.options)[1]
        weapons = [each.offer.weapon for each in picks if each.offer.weapon]
        if profile.aim is not None and not any(each.ranges for each in weapons):
            weapons += _unmarked_missiles(root.offer)
        return Outfit(
            ceil(root.costs[POINTS]),
            (*options, *others),
            tuple(weapons),
            tuple(text for each in picks for text in each.offer.entry.texts),
            tuple(shared),
            tuple(gear),
            (*items, *(each.name for each in others)),
        )


@cached_by_identity(8)
def _appraised(
    units: tuple[Unit, ...], profiles: tuple[Profile, ...], budget: int, choices: tuple[str, ...]
) -> Appraisal:
    return Appraisal(units, {each.id: examined(each) for each in profiles}, budget, choices)


def appraise(army: Army, *, bench: bool = False) -> Appraisal:
    """The bench is priced by itself."""
    return _appraised(army.bench if bench else army.units, army.profiles, army.budget, army.choices)
