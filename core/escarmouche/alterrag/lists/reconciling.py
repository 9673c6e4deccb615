"""A written list's options and prices, against those that its catalogue gives in that list."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.counting import Pick
from escarmouche.alterrag.catalogue.entries import POINTS
from escarmouche.alterrag.catalogue.offers import Offer
from escarmouche.alterrag.catalogue.option_lists import OptionList, option_list
from escarmouche.alterrag.catalogue.profiles import Option, Profile
from escarmouche.alterrag.lists.army import Member, Rulings, Unit
from escarmouche.alterrag.lists.army_wide import army_groups
from escarmouche.alterrag.lists.figures import Figure
from escarmouche.alterrag.lists.outfits import Appraisal
from escarmouche.alterrag.lists.written import WrittenLine, WrittenList, WrittenOption
from escarmouche.alterrag.lists.written_options import Named, by_figure, tree_of
from escarmouche.common.language import labelled, some_of, tr
from escarmouche.common.text import bare

_ProfileOf = Callable[[WrittenLine], Profile | None]


@dataclass(slots=True)
class Reconciled:
    """With `doubts`, the list may not be the one that its sender meant."""

    written: WrittenList
    choices: tuple[str, ...] = ()
    remarks: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def _with_extras_placed(
    source: WrittenList, profile_of: _ProfileOf, result: Reconciled
) -> WrittenList:
    """An export lists a magician's book, or his familiar, beside him as if it were a figure."""
    lines: list[WrittenLine | None] = list(source.lines)
    cards = list(map(profile_of, source.lines))
    strays = [(at, line) for at, line in enumerate(source.lines) if cards[at] is None]
    served: set[tuple[int, str]] = set()
    holders = {at: option_list(card) for at, card in enumerate(cards) if card and card.rules}
    for place, stray in (*strays[:200], *((None, each) for each in source.extras[:200])):
        found = [
            at
            for at, each in holders.items()
            if each.has_group(stray.name) or each.has_offer(stray.name)
        ]
        if not found:
            left_out = labelled(tr("Left out, as they have no profile"), stray.name)
            result.remarks += [left_out] if place is None else []
            continue
        at = min(found, key=lambda at: ((at, stray.name) in served, abs(at - (place or 0))))
        served.add((at, stray.name))
        holder = lines[at]
        assert holder is not None
        inner = (replace(each, depth=each.depth + 1) for each in tree_of(stray))
        tree = (*tree_of(holder), WrittenOption(name=stray.name, count=stray.count), *inner)
        cost = None if holder.cost is None else holder.cost + (stray.cost or 0)
        lines[at] = replace(holder, tree=tree, cost=cost)
        if place is not None:
            lines[place] = None
    revised = iter(lines)
    units = [
        replace(unit, lines=tuple(filter(None, [next(revised) for _ in unit.lines])))
        for unit in source.units
    ]
    kept = (new for new, old in zip(units, source.units, strict=True) if new.lines or not old.lines)
    return replace(source, units=tuple(kept))


def _nameable(offer: Offer, offered: OptionList) -> Offer | None:
    """The option to name to get this offer: itself, or the one that it always comes with."""
    each: Offer | None = offer
    while each and each.is_fixed:
        each = each.holder
    return each if each in offered.options else None


def _options(
    named: Sequence[Named], offered: OptionList, root: Pick | None = None
) -> tuple[Option, ...]:
    """Each at its listed price, unless the `root`'s picks show that it was given a wrong one."""
    right: dict[Offer, set[int]] = {}
    for pick in root.walk() if root else ():
        whole = sum(each.total * ceil(each.costs.get(POINTS, 0)) for each in pick.walk())
        own = max(0, ceil(pick.costs.get(POINTS, 0)))
        right.setdefault(pick.offer, set()).update((own, whole // pick.total))
    options, needed = [], []
    for each in named:
        if each.offer is None:
            options += [Option(each.name, each.price)] if each.price else []
            continue
        listed = offered.options.get(each.offer)
        if (
            listed
            and root
            and each.price is not None
            and each.price not in right.get(each.offer, ())
        ):
            options.append(Option(listed.name, each.price))
        elif listed and not each.offer.is_fixed:
            options.append(listed)
        if each.offer.is_fixed and (holder := _nameable(each.offer, offered)):
            needed.append(offered.options[holder])
    names = {each.name for each in options}
    options += (each for each in dict.fromkeys(needed) if each.name not in names)
    chosen = offered.completed(tuple(options))[len(options) :]
    return (*options, *(each for each in chosen if not each.cost))


def _army_choices(
    source: WrittenList, cards: Sequence[Profile], result: Reconciled
) -> Iterator[str]:
    groups = army_groups(cards) if source.choices else ()
    known = {bare(name): name for group in groups for name in group.choices}
    for name in source.choices:
        if bare(name) in known:
            yield known[bare(name)]
        else:
            result.doubts.append(tr("No figure of the list can take “{name}”.", name=name))


def _offers(card: Profile, name: str) -> bool:
    is_plain = any(bare(each.name) == bare(name) for each in card.options)
    return is_plain or bool(card.rules and option_list(card).has_offer(name))


def _priced(
    line: WrittenLine,
    parts: Sequence[tuple[Sequence[Named], Figure, Pick]],
    faction: Collection[Profile],
    result: Reconciled,
) -> Iterator[WrittenLine]:
    """A line whose cost is the catalogue's, with all its modifiers, gets its plain sum."""
    offered, whole = (
        option_list(parts[0][1].profile),
        sum(each.count * each.cost for _, each, _ in parts),
    )
    is_right = line.cost in (None, whole) or (len(parts) == 1 and line.cost == parts[0][1].cost)
    # Paying for another figure's option is a breach. Any other name may be a slip or a translation.
    lacking = {each.name: each.price for named, _, _ in parts for each in named if not each.offer}
    unknown = [
        name
        for name, price in lacking.items()
        if not (price and any(_offers(card, name) for card in faction))
    ]
    if unknown:
        text = tr("{profile} has no option “{name}”.", profile=line.name, name=some_of(unknown))
        result.doubts.append(text)
    surplus = 0 if is_right else (line.cost or 0) - whole
    for named, figure, root in parts:
        options = _options(named, offered, root)
        plain = Figure(replace(figure.member, options=options), figure.profile, Rulings())
        cost = (
            line.cost if len(parts) == 1 and not is_right else figure.count * plain.cost + surplus
        )
        yield replace(line, count=figure.count, options=options, cost=cost, tree=(), choices=())
        surplus = 0


def reconciled(
    source: WrittenList, profile_of: _ProfileOf, budget: int, faction: Collection[Profile]
) -> Reconciled:
    result = Reconciled(source)
    source = result.written = _with_extras_placed(source, profile_of, result)
    known = {at: card for at, line in enumerate(source.lines) if (card := profile_of(line))}
    if not any(card.rules for card in known.values()):
        result.choices = source.choices
        return result
    result.choices = tuple(_army_choices(source, list(known.values()), result))
    lines = source.lines
    parts: list[tuple[int, Sequence[Named], Member]] = []
    for at, card in known.items():
        line, offered = lines[at], option_list(card)
        for own, count in by_figure(line, offered).items() if card.rules else [((), line.count)]:
            options = _options(own, offered) if card.rules else line.options
            member = Member(profile=card.id, count=count, leader=line.leader, options=options)
            parts.append((at, own, member))
    whole = Unit(role="core", formation="standard", members=tuple(each[2] for each in parts))
    cards = {each.id: each for each in known.values()}
    appraisal = Appraisal([whole], cards, budget, result.choices)
    priced: dict[int, list[tuple[Sequence[Named], Figure, Pick]]] = {}
    for number, (at, named, member) in enumerate(parts):
        if outfit := appraisal.outfit((0, number)):
            figure = Figure(member, known[at], Rulings(), outfit)
            priced.setdefault(at, []).append((named, figure, appraisal.picks[0, number]))
    revised = (
        list(_priced(line, priced[at], faction, result)) if at in priced else [line]
        for at, line in enumerate(lines)
    )
    units = [
        replace(unit, lines=tuple(each for _ in unit.lines for each in next(revised)))
        for unit in source.units
    ]
    result.written = replace(source, units=tuple(units))
    return result
