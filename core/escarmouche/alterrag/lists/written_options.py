"""A written line's options, as the offers of its profile and the figures that have each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from escarmouche.alterrag.catalogue.offers import Offer
from escarmouche.alterrag.catalogue.option_lists import OptionList
from escarmouche.alterrag.catalogue.profiles import Option
from escarmouche.alterrag.lists.written import WrittenLine, WrittenOption

# An export cuts a name at each comma, colon and bracket in it.
_MOST_PIECES = 8
_MOST_OF_ONE = 999


@dataclass(frozen=True, slots=True)
class Named:
    """One of an option. Without an `offer` the profile lacks it. `price` is the one stated."""

    name: str
    offer: Offer | None
    price: int | None


def tree_of(line: WrittenLine) -> tuple[WrittenOption, ...]:
    if line.tree:
        return line.tree
    free = None if line.choices_may_cost else 0
    return (
        *(WrittenOption(name=name, cost=free) for name in line.choices),
        *(WrittenOption(name=each.name, cost=each.cost * line.count) for each in line.options),
    )


def _mended(tree: Sequence[WrittenOption], offered: OptionList) -> Iterator[WrittenOption]:
    """Neighbours that together spell an offer's name are that offer."""
    at = 0
    while at < len(tree):
        ends = range(min(len(tree), at + _MOST_PIECES), at + 1, -1)
        names = {end: ", ".join(each.name for each in tree[at:end]) for end in ends}
        end = next((end for end, name in names.items() if offered.has_offer(name)), at + 1)
        first = tree[at]
        cost = next((each.cost for each in tree[at:end] if each.cost), first.cost)
        yield WrittenOption(
            name=names.get(end, first.name), count=first.count, cost=cost, depth=first.depth
        )
        at = end


def by_figure(line: WrittenLine, offered: OptionList) -> dict[tuple[Named, ...], int]:
    """How many figures have each set of options. "6x Sword, 4x Mace" shares out one group."""
    own: list[list[Named]] = [[] for _ in range(line.count)]
    taken: dict[Offer, int] = {}
    above: list[tuple[int, Offer | None]] = []
    next_free: dict[object, int] = {}
    starts: dict[Offer | None, int] = {}
    for each in _mended(tree_of(line), offered):
        while above and above[-1][0] >= each.depth:
            above.pop()
        holder = next((offer for _, offer in reversed(above) if offer), None)
        total = min(each.count or line.count, _MOST_OF_ONE * line.count)
        price = None if each.cost is None else max(0, -(-each.cost // total))
        option = Option(each.name or "?", price or 0)
        offer = None if option in offered.plain else offered.offer_for(option, taken, holder)
        above.append((each.depth, offer))
        if offer is None and offered.has_group(each.name):
            continue
        if offer and offer.army_group:
            total = max(total, line.count)
        group = offer.groups[-1] if offer and offer.groups else offer
        start = next_free.get(group, starts.get(offer and offer.holder, 0))
        for figure in range(start, start + total):
            own[figure % line.count].append(Named(option.name, offer, price))
        next_free[group] = start + total
        if offer:
            taken[offer] = 1
            starts |= {offer: start} if total % line.count else {}
    return Counter(map(tuple, own))
