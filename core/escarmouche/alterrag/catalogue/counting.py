"""What has been picked in a list, and what a catalogue's tallies and conditions make of it."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction

from escarmouche.alterrag.catalogue.entries import (
    ANY,
    BUDGET,
    FIGURE_SCOPES,
    POINTS,
    SELECTIONS,
    Condition,
    Constraint,
    Modifier,
    Tally,
)
from escarmouche.alterrag.catalogue.offers import Exact, Offer, exact

_COMPARISONS: dict[str, Callable[[Exact, Exact], bool]] = {
    "at-least": operator.ge,
    "at-most": operator.le,
    "greater-than": operator.gt,
    "less-than": operator.lt,
    "equal-to": operator.eq,
    "not-equal-to": operator.ne,
}
_WHOLE_LIST = ("roster", "force")


class Pick:
    """An offer taken `number` times by each one of its parent. `costs` are for one.

    With a number of 0 it stands for an offer that is only looked at.
    """

    __slots__ = ("children", "costs", "is_implied", "number", "offer", "parent", "root", "total")

    def __init__(self, offer: Offer, parent: "Pick | None", number: int = 0) -> None:
        self.offer, self.parent, self.number = offer, parent, number
        self.root: Pick = parent.root if parent else self
        self.total: int = number * parent.total if parent else number
        self.children: list[Pick] = []
        self.costs = offer.costs
        self.is_implied = False

    def walk(self) -> Iterator["Pick"]:
        yield self
        for child in self.children:
            yield from child.walk()


def holder_of(pick: Pick, scope: str) -> Pick | None:
    """The pick within which a scope counts, or None for the whole list."""
    if scope in _WHOLE_LIST or scope == "primary-category":
        return None
    if scope == "parent" or (scope == "self" and pick.offer.is_group):
        return pick.parent
    if scope in ("self", "ancestor", *FIGURE_SCOPES):
        return pick if scope == "self" else pick.root
    each = pick.parent if pick.offer.is_group else pick
    while each and scope not in each.offer.ids and scope not in each.offer.group_ids:
        each = each.parent
    is_a_category = scope in pick.root.offer.entry.categories
    return each or (None if is_a_category else Pick(pick.offer, None))


def counted_as(tally: Tally, pick: Pick) -> str:
    if tally.of or not isinstance(tally, Constraint):
        return tally.of or ANY
    return pick.offer.entry.id if tally.shared else pick.offer.path


def _is_instance(condition: Condition, pick: Pick) -> bool:
    if condition.scope == "primary-category":
        return pick.root.offer.entry.categories[:1] == (condition.of,)
    each = pick.parent if condition.scope == "ancestor" else holder_of(pick, condition.scope)
    while each and condition.scope == "ancestor" and condition.of not in each.offer.keys:
        each = each.parent
    return each is not None and condition.of in each.offer.keys


class Picks:
    def __init__(self, budget: Exact) -> None:
        self.budget = budget
        self.roots: list[Pick] = []
        self.all: list[Pick] = []
        self._by_key: dict[str, list[Pick]] = defaultdict(list)
        self._numbers = {False: Counter[str](), True: Counter[str]()}  # without and with `deep`
        # Each sum of costs that was worked out, with the picks in it; and those asked for last.
        self.sums: dict[object, tuple[Exact, list[Pick]]] = {}
        self.asked: list[object] = []

    def add(self, offer: Offer, parent: Pick | None, number: int) -> Pick:
        pick = Pick(offer, parent, number)
        (parent.children if parent else self.roots).append(pick)
        self.all.append(pick)
        deep, top = self._numbers[True], self._numbers[False]
        for key in offer.keys:
            self._by_key[key].append(pick)
            deep[key] = deep.get(key, 0) + pick.total
            if parent is None:
                top[key] = top.get(key, 0) + number
        self.sums.clear()
        return pick

    def number_of(self, key: str) -> int:
        return self._numbers[True].get(key, 0)

    def matches(self, tally: Tally, pick: Pick, key: str) -> list[Pick]:
        """The picks that a tally counts."""
        if holder := holder_of(pick, tally.scope):
            is_deep = tally.deep or (tally.scope in FIGURE_SCOPES and isinstance(tally, Constraint))
            within = list(holder.walk())[1:] if is_deep else holder.children
            # Only a limit counts the pick that it is about.
            is_own = holder is pick and (tally.scope != "self" or isinstance(tally, Constraint))
            own = [holder] if is_own and key != ANY else []
            return [each for each in (*own, *within) if key in each.offer.keys]
        found = self._by_key.get(key, [])
        if tally.scope == "primary-category":
            primary = pick.root.offer.entry.categories[:1]
            found = [each for each in found if each.root.offer.entry.categories[:1] == primary]
        is_deep = tally.deep or (isinstance(tally, Constraint) and pick.parent is not None)
        return found if is_deep else [each for each in found if each.parent is None]

    def _amount(self, tally: Tally, pick: Pick, key: str) -> Exact:
        if tally.field == SELECTIONS and tally.scope in _WHOLE_LIST:
            is_deep = tally.deep or (isinstance(tally, Constraint) and pick.parent is not None)
            return self._numbers[is_deep].get(key, 0)
        holder = holder_of(pick, tally.scope)
        share = (holder.total or 1) if holder else 1
        if tally.field == SELECTIONS:
            return sum(each.total for each in self.matches(tally, pick, key)) // share
        currency = POINTS if tally.field == BUDGET else tally.field
        known = (
            currency,
            key,
            tally.deep,
            type(tally),
            tally.scope in _WHOLE_LIST or (pick, tally),
        )
        if known not in self.sums:
            found = self.matches(tally, pick, key)
            if tally.deep:
                found = list(dict.fromkeys(each for top in found for each in top.walk()))
            amount = sum(each.total * each.costs.get(currency, 0) for each in found)
            self.sums[known] = Fraction(amount, share) if share > 1 else amount, found
        self.asked.append(known)
        return self.sums[known][0]

    def measure(self, tally: Tally, pick: Pick) -> Exact:
        if tally.field == BUDGET and not isinstance(tally, Constraint):
            return 100 if tally.percent else self.budget
        amount = self._amount(tally, pick, counted_as(tally, pick))
        if not tally.percent:
            return amount
        whole = self.budget if tally.field == BUDGET else self._amount(tally, pick, ANY)
        return Fraction(100 * amount, whole) if whole > 0 else 0

    def holds(self, condition: Condition, pick: Pick) -> bool:
        if compare := _COMPARISONS.get(condition.type):
            return compare(self.measure(condition, pick), exact(condition.value))
        if condition.type in ("and", "or"):
            parts = (self.holds(each, pick) for each in condition.conditions)
            return all(parts) if condition.type == "and" or not condition.conditions else any(parts)
        return _is_instance(condition, pick) == (condition.type == "instance-of")

    def times(self, modifier: Modifier, pick: Pick) -> int:
        """How often a modifier applies."""
        for condition in modifier.conditions:
            if not self.holds(condition, pick):
                return 0
        times = 0 if modifier.repeats else 1
        for repeat in modifier.repeats:
            if repeat.value > 0:
                steps, rest = divmod(self.measure(repeat, pick), exact(repeat.value))
                times += repeat.times * max(0, steps + bool(rest and repeat.round_up))
        return times

    def modified(self, pick: Pick, field: str, value: Exact) -> Exact:
        for modifier in pick.offer.modifiers.get(field, ()):
            if times := self.times(modifier, pick):
                amount = exact(modifier.value)
                step = -amount if modifier.type == "decrement" else amount
                value = amount if modifier.type == "set" else value + times * step
        return value
