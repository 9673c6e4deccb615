"""A profile's options by name, as lists hold them, and the offer that each name stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from math import ceil

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.counting import Pick
from escarmouche.alterrag.catalogue.entries import POINTS, Entry
from escarmouche.alterrag.catalogue.evaluator import Choice, Evaluation
from escarmouche.alterrag.catalogue.offers import Offer
from escarmouche.alterrag.catalogue.profiles import Option, Profile
from escarmouche.common.caching import cached_by_identity
from escarmouche.common.text import bare

WITHIN = " › "
# An option, and the name of its group.
_Named = tuple[Option, str]
Listings = dict[int, tuple[Entry, list[_Named]]]


def is_bookkeeping(offer: Offer) -> bool:
    """Catalogues count things with compulsory entries that mean nothing to a player."""
    entry = offer.entry
    says_something = entry.texts or entry.weapon or POINTS in entry.costs or offer.modified_costs
    return offer.is_fixed and not says_something


def _listed(top: Offer) -> list[Offer]:
    return [
        each
        for each in top.walk()
        if not each.is_group and (each.costs.get(POINTS, 0) > 0 or not each.is_fixed)
    ]


def _path_names(offer: Offer) -> list[str]:
    if offer.above is None or offer.above.above is None:
        return [offer.name]
    above = (each for each in offer.line[1:-1] if not (each.is_group or is_bookkeeping(each)))
    return [each.name for each in (*above, offer)]


def _named(offer: Offer) -> _Named:
    name = WITHIN.join(_path_names(offer))[-500:].strip()
    group = offer.groups[-1].name if offer.groups else ""
    return Option(name, max(0, ceil(offer.costs.get(POINTS, 0)))), group


def _distinct(named: Iterable[_Named]) -> Iterator[Option]:
    """A name that is taken gets that of its group too, and then a number."""
    seen: dict[str, int] = {}
    for option, group in named:
        if option.name in seen and group:
            option = Option(f"{group}{WITHIN}{option.name}", option.cost)
        seen[option.name] = count = seen.get(option.name, 0) + 1
        yield option if count == 1 else Option(f"{option.name} #{count}", option.cost)


def options_in(rules: tuple[Entry, ...], known: Listings | None = None) -> tuple[Option, ...]:
    """All that can be picked, at its base price. `known` spares work on what profiles share."""
    known, named = {} if known is None else known, []
    for top in Offer.of(rules).children:
        if id(top.entry) not in known:
            known[id(top.entry)] = top.entry, list(map(_named, _listed(top)))
        named += known[id(top.entry)][1]
    return tuple(_distinct(named))


def option_label(offer: Offer, name: str) -> str:
    """One word, such as "Minor", says little without its group."""
    *above, _ = _path_names(offer)
    group = [offer.groups[-1].name] if offer.groups and " " not in name else []
    return WITHIN.join((*above, *group, name))


class OptionList:
    """The profile's cost and the prices in its `options` replace those of its entries."""

    def __init__(
        self, key: str, name: str, cost: int, rules: tuple[Entry, ...], options: tuple[Option, ...]
    ) -> None:
        self.root = Offer.of(rules or (Entry(id=key, kind="model"),))
        self.root.entry = replace(self.root.entry, name=name)
        self.root.costs[POINTS] = cost
        self.root.ids |= {key}
        self._options = options
        self.has_magic = any(each.assumed or each.costs.keys() - {POINTS} for each in rules)
        self.has_unread = any(each.unread for each in rules)
        # Most figures name no option, and so never need the whole tree.
        self._read: dict[tuple[Option, ...], tuple[dict[Offer, int], tuple[Option, ...]]] = {
            (): ({}, ())
        }

    @cached_property
    def options(self) -> dict[Offer, Option]:
        offers = [each for top in self.root.children for each in _listed(top)]
        prices, options = {each.name: each for each in self._options}, {}
        for offer, option in zip(offers, _distinct(map(_named, offers)), strict=True):
            options[offer] = prices.get(option.name, option)
            if options[offer] != option:
                offer.costs[POINTS] = options[offer].cost
        return options

    @cached_property
    def plain(self) -> list[Option]:
        """The profile's options that no entry stands for."""
        names = {each.name for each in self.options.values()}
        return [each for each in self._options if each.name not in names]

    @cached_property
    def _by_name(self) -> dict[str, list[Offer]]:
        offers = defaultdict(list)
        for offer in list(self.root.walk())[1:]:
            names = (offer.name, self.options.get(offer, offer).name)
            for name in () if offer.is_group else {bare(each) or each for each in names}:
                offers[name].append(offer)
        return offers

    @cached_property
    def _group_names(self) -> set[str]:
        return {bare(each.name) for each in self.root.walk() if each.is_group}

    def has_offer(self, name: str) -> bool:
        return any(bare(each.name) == bare(name) for each in self._by_name.get(bare(name), ()))

    def has_group(self, name: str) -> bool:
        return bare(name) in self._group_names

    def offer_for(
        self, option: Option, taken: Mapping[Offer, int], within: Offer | None = None
    ) -> Offer | None:
        """By its listed name, or by its own name after any of those above it."""
        *above, own = (bare(part) or part.strip() for part in option.name.split(WITHIN.strip()))
        found = self._by_name.get(bare(option.name)) or [
            each
            for each in self._by_name.get(own, ())
            if set(above) <= {bare(offer.name) for offer in each.line}
        ]

        def distance(offer: Offer) -> tuple[bool, ...]:
            listed = self.options.get(offer) or _named(offer)[0]
            is_reached = offer.holder is self.root or offer.holder in taken
            is_elsewhere = within is not None and offer.holder is not within
            return is_elsewhere, listed != option, not is_reached, listed.cost != option.cost

        return min(found, key=distance, default=None)

    def read(self, options: tuple[Option, ...]) -> tuple[dict[Offer, int], tuple[Option, ...]]:
        """How many of each offer a member names, and its options that are no offer."""
        if options not in self._read:
            taken, others = Counter[Offer](), []
            plain = self.plain
            for option in options:
                offer = None if option in plain else self.offer_for(option, taken)
                if offer is None:
                    others.append(option)
                else:
                    taken[offer] += 1
            self._read[options] = dict(taken), tuple(others)
        return self._read[options]

    def written(self, taken: Mapping[Offer, int]) -> tuple[Option, ...]:
        listed = self.options.items() if taken else ()
        return tuple(option for offer, option in listed for _ in range(taken.get(offer, 0)))

    def choice(self, options: tuple[Option, ...], count: int) -> Choice:
        """An option within another implies that one."""
        taken = self.read(options)[0]
        reached = {above for offer in taken for above in offer.line}

        def within(holder: Offer) -> tuple[Choice, ...]:
            return tuple(
                Choice(
                    each,
                    each.written_bound("min") if each.is_fixed else taken.get(each, 1),
                    within(each),
                )
                for each in holder.choices
                if each in reached
            )

        return Choice(self.root, count, within(self.root) if taken else ())

    def completed(self, options: tuple[Option, ...]) -> tuple[Option, ...]:
        """With the cheapest of each compulsory choice that is still open, and has no default."""
        evaluation = Evaluation([self.choice(options, 1)], budget=1_000_000)
        added: dict[Offer, int] = {}
        for pick in evaluation.all:
            held = {child.offer for child in pick.children}
            for group in pick.offer.required:
                wanted = Pick(group, pick)
                if group.is_group and not (group.is_army_wide or evaluation.is_hidden(wanted)):
                    free = [each for each in group.choices if each not in held]
                    free = [each for each in free if not evaluation.is_barred(Pick(each, pick))]
                    free.sort(key=lambda each: each.costs.get(POINTS, 0))
                    added |= dict.fromkeys(free[: evaluation.lacking(wanted)], 1)
        return options + self.written(added)

    @cached_property
    def first_options(self) -> tuple[Option, ...]:
        return self.completed(())


_option_list = cached_by_identity(4_096)(OptionList)


def option_list(profile: Profile) -> OptionList:
    return _option_list(profile.id, profile.name, profile.cost, profile.rules, profile.options)


def carried_over(options: tuple[Option, ...], old: Profile, new: Profile) -> tuple[Option, ...]:
    """Each as the newer profile lists it, since an entry keeps its id when it is renamed."""
    before, listed = option_list(old), option_list(new).options
    by_path = {offer.path: option for offer, option in listed.items()}
    paths = {option: offer.path for offer, option in before.options.items()}
    return tuple(by_path.get(paths.get(each, ""), each) for each in options)
