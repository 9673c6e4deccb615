"""A catalogue's rules applied to what was chosen: compulsory picks, prices, and breaches."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from math import ceil

from escarmouche.alterrag.catalogue.counting import Pick, Picks, counted_as, holder_of
from escarmouche.alterrag.catalogue.entries import NO_LIMIT, POINTS, SELECTIONS, Constraint
from escarmouche.alterrag.catalogue.offers import Exact, Offer, exact

_MOST_PASSES = 20
_MOST_APPENDED = 50


@dataclass(frozen=True, slots=True)
class Choice:
    offer: Offer
    number: int = 1
    children: tuple["Choice", ...] = ()


@dataclass(frozen=True, slots=True)
class Breach:
    """Without a `constraint`, the pick is not on offer."""

    pick: Pick
    constraint: Constraint | None = None
    count: Exact = 0
    bound: Exact = 0


class Evaluation(Picks):
    """A pure evaluation. `circle` holds the picks whose prices depend on each other.

    Unless `as_chosen`, what is compulsory or chosen by default is added, and each figure takes
    those of the `army_choices` that it is offered.
    """

    def __init__(
        self,
        choices: Iterable[Choice],
        budget: Exact,
        army_choices: Collection[str] = (),
        *,
        as_chosen: bool = False,
    ) -> None:
        super().__init__(budget)
        self.circle: list[Pick] = []
        self._take(choices, None)
        if not as_chosen:
            for root in self.roots if army_choices else ():
                self._follow_the_army(root, army_choices)
            # What one pick implies may make another's option compulsory, hence a second round.
            for pick in self._complete(self.all):
                start = len(self.all)
                self._complete([pick])
                while added := self.all[start:]:
                    start = len(self.all)
                    self._complete(added)
        self._price()

    def _take(self, choices: Iterable[Choice], parent: Pick | None) -> None:
        for choice in choices:
            self._take(choice.children, self.add(choice.offer, parent, choice.number))

    def _follow_the_army(self, root: Pick, names: Collection[str]) -> None:
        for group in root.offer.army_groups:
            if not any(each.offer.army_group is group for each in root.children):
                offer = next((each for each in group.choices if each.name in names), None)
                if offer and not self.is_hidden(Pick(offer, root)):
                    self.add(offer, root, 1).is_implied = True

    def _complete(self, picks: list[Pick]) -> list[Pick]:
        """Add what is compulsory. Return the picks whose needs depend on the rest of the list."""
        unsure: dict[Pick, None] = {}
        for pick in picks:
            for offer in pick.offer.required:
                wanted = Pick(offer, pick)
                if offer.modifiers:
                    unsure[pick] = None
                if (number := self.lacking(wanted)) and not self.is_hidden(wanted):
                    filler = self._default(wanted) if offer.is_group else offer
                    if filler:
                        self.add(filler, pick, number).is_implied = True
        return list(unsure)

    def _default(self, group: Pick) -> Offer | None:
        """A default that the list rules out gives way to the choice that the list has made."""
        choices = group.offer.choices
        default = next((each for each in choices if group.offer.entry.default in each.ids), None)
        if default is None and group.offer.is_army_wide:
            default = min(choices, key=lambda each: (len(each.required), each.costs.get(POINTS, 0)))
        if default is None:
            return choices[0] if len(choices) == 1 else None
        made = (each for each in choices if self.number_of(each.entry.id))
        if self.is_barred(Pick(default, group.parent)):
            allowed = (each for each in made if not self.is_barred(Pick(each, group.parent)))
            return next(allowed, default)
        return default

    def _price(self) -> None:
        """Prices that follow other prices settle in passes. Those of a circle get only one."""
        modified = dict.fromkeys(pick for pick in self.all if pick.offer.modified_costs)
        for _ in range(_MOST_PASSES):
            needs: dict[object, Sequence[object]] = {}
            prices = {}
            for pick in modified:
                self.asked = []
                prices[pick] = self.costs_of(pick)
                if self.asked:
                    needs[pick] = self.asked
            for key, (_amount, picks) in self.sums.items():
                needs[key] = [each for each in picks if each in modified]
            is_settled = not needs or all(pick.costs == prices[pick] for pick in modified)
            for pick, costs in prices.items():
                pick.costs = costs
            self.sums.clear()
            try:
                TopologicalSorter(needs).prepare()
            except CycleError as error:
                self.circle = [each for each in error.args[1] if isinstance(each, Pick)]
            if is_settled or self.circle:
                return

    def costs_of(self, pick: Pick) -> dict[str, Exact]:
        costs = pick.offer.costs
        keys = pick.offer.modified_costs
        return costs | {key: self.modified(pick, key, costs.get(key, 0)) for key in keys}

    def name_of(self, pick: Pick) -> str:
        name = pick.offer.name
        for modifier in pick.offer.modifiers.get("name", ()):
            if times := min(self.times(modifier, pick), _MOST_APPENDED):
                is_set = modifier.type == "set"
                name = modifier.text if is_set else name + f" {modifier.text}" * times
        return name

    def hider(self, pick: Pick) -> Pick | None:
        """The pick itself or the group around it that is hidden, if any."""
        for offer in (pick.offer, *pick.offer.groups):
            if offer.entry.hidden or "hidden" in offer.modifiers:
                each = pick if offer is pick.offer else Pick(offer, pick.parent)
                if self.modified(each, "hidden", int(offer.entry.hidden)):
                    return each
        return None

    def is_hidden(self, pick: Pick) -> bool:
        return self.hider(pick) is not None

    def bound(self, pick: Pick, constraint: Constraint) -> Exact:
        return self.modified(pick, constraint.id, exact(constraint.value))

    def lacking(self, pick: Pick) -> int:
        """How many more of it are compulsory in its parent."""
        number = 0
        for each in pick.offer.minimums:
            is_here = each.scope == "parent" or pick.parent is None
            if is_here and each.field == SELECTIONS and not each.percent:
                number = max(number, ceil(self.bound(pick, each) - self.measure(each, pick)))
        return number

    def maximums(self, pick: Pick) -> Iterator[Breach]:
        """Where it stands against each limit on its number, whether broken or not."""
        for each in pick.offer.entry.constraints:
            is_a_count = each.type == "max" and each.field == SELECTIONS and not each.percent
            if is_a_count and (bound := self.bound(pick, each)) != NO_LIMIT:
                yield Breach(pick, each, self.measure(each, pick), bound)

    def is_barred(self, pick: Pick) -> bool:
        return self.is_hidden(pick) or any(each.bound < 1 for each in self.maximums(pick))

    def _judged(self, roots: Iterable[Offer]) -> Iterator[Pick]:
        """The picks, the groups that they are in, and what should have been picked."""
        taken = {pick.offer for pick in self.roots}
        absent = [Pick(offer, None) for offer in roots if offer not in taken]
        for pick in self.all:
            yield pick
            taken = {child.offer for child in pick.children}
            groups = (group for child in pick.children for group in child.offer.groups)
            for offer in dict.fromkeys((*groups, *pick.offer.required)):
                if offer not in taken and offer.entry.constraints:
                    absent.append(Pick(offer, pick))
        yield from (each for each in absent if not self.is_hidden(each))

    def breaches(self, roots: Iterable[Offer] = ()) -> list[Breach]:
        """A limit that several picks break counts once. `roots` may be compulsory, if absent."""
        found: dict[object, Breach] = {}
        for pick in self._judged(roots):
            if pick.number and self.is_hidden(pick):
                found[pick] = Breach(pick)
            for each in pick.offer.entry.constraints:
                if (bound := self.bound(pick, each)) == NO_LIMIT:
                    continue
                count = self.measure(each, pick)
                if count > bound if each.type == "max" else count < bound:
                    key = holder_of(pick, each.scope), counted_as(each, pick), each
                    found.setdefault(key, Breach(pick, each, count, bound))
        return list(found.values())

    def culprits(self, breach: Breach) -> list[Pick]:
        pick, constraint = breach.pick, breach.constraint
        found = constraint and self.matches(constraint, pick, counted_as(constraint, pick))
        return found or [pick]
