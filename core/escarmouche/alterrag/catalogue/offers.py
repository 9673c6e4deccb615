"""Entries in their place: the tree of what a profile offers, with its links followed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.entries import (
    ANY,
    MOST_ENTRIES,
    NO_LIMIT,
    SELECTIONS,
    Condition,
    Constraint,
    Entry,
    Modifier,
    Tally,
    Weapon,
)
from escarmouche.alterrag.catalogue.weapons import weapon_of

Exact = int | Fraction
_DEEPEST = 100


def exact(amount: float) -> Exact:
    """So that three times 0.1 is 0.3."""
    return amount if isinstance(amount, int) else Fraction(str(amount))


def followed(link: Entry, target: Entry) -> Entry:
    if link == Entry(id=link.id, target=link.target):
        return target
    return replace(
        target,
        hidden=link.hidden or target.hidden,
        collective=link.collective or target.collective,
        costs=target.costs | link.costs,
        categories=link.categories + target.categories,
        constraints=target.constraints + link.constraints,
        modifiers=target.modifiers + link.modifiers,
        children=target.children + link.children,
        texts=target.texts + link.texts,
        unread=target.unread + link.unread,
    )


class _Tree:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self.size = 0

    @cached_property
    def by_id(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in reversed(self._entries)}


class Offer:
    """`source` is the entry or the link as written, and `entry` what it comes to.

    `groups` lie between it and its `holder`, which is the nearest entry above that is no group.
    """

    def __init__(self, source: Entry, above: "Offer | None", tree: _Tree) -> None:
        target = tree.by_id.get(source.target) if source.target else None
        self.source, self.above, self._tree = source, above, tree
        self.entry = source if target is None else followed(source, target)
        self.is_group = self.entry.kind == "group"
        self.path: str = f"{above.path if above else ''}\n{source.id}"
        self.holder: Offer | None = above.holder if above and above.is_group else above
        self.groups: tuple[Offer, ...] = (*above.groups, above) if above and above.is_group else ()
        self.costs = {key: exact(amount) for key, amount in self.entry.costs.items()}
        tree.size += 1

    @staticmethod
    def of(entries: Sequence[Entry]) -> "Offer":
        return Offer(entries[0], None, _Tree(entries))

    @property
    def name(self) -> str:
        return self.entry.name or "?"

    @cached_property
    def line(self) -> tuple["Offer", ...]:
        """From the root down to this one."""
        return (*self.above.line, self) if self.above else (self,)

    @cached_property
    def children(self) -> list["Offer"]:
        """Without those that lead nowhere, back up the tree, or beyond its limits."""
        tree, keys = self._tree, self.entry.children
        if not keys:
            return []
        met = {each.entry.id for each in self.line}
        fits = len(self.line) < _DEEPEST and tree.size + len(keys) <= MOST_ENTRIES
        sources = filter(None, map(tree.by_id.get, keys if fits else ()))
        return [
            Offer(each, self, tree)
            for each in sources
            if (key := each.target or each.id) not in met and key in tree.by_id
        ]

    @cached_property
    def has_cut_links(self) -> bool:
        groups = (each for each in self.inner if each.is_group)
        return any(len(each.children) < len(each.entry.children) for each in (self, *groups))

    @cached_property
    def inner(self) -> list["Offer"]:
        """Its children, and those of its groups. A group comes after what it holds."""
        return [
            each
            for child in self.children
            for each in (*(child.inner if child.is_group else ()), child)
        ]

    @cached_property
    def choices(self) -> list["Offer"]:
        return [each for each in self.inner if not each.is_group]

    def walk(self) -> Iterator["Offer"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset((self.source.id, self.entry.id, self.path))

    @cached_property
    def keys(self) -> frozenset[str]:
        """All that a tally may count it as."""
        own = self.ids.union((ANY, self.entry.kind), self.entry.categories)
        return own.union(*((*group.ids, *group.entry.categories) for group in self.groups))

    @cached_property
    def group_ids(self) -> frozenset[str]:
        return frozenset(key for each in self.inner if each.is_group for key in each.ids)

    @cached_property
    def modifiers(self) -> dict[str, list[Modifier]]:
        by_field: dict[str, list[Modifier]] = {}
        for modifier in self.entry.modifiers:
            by_field.setdefault(modifier.field, []).append(modifier)
        return by_field

    @cached_property
    def modified_costs(self) -> list[str]:
        others = {"name", "hidden", *(each.id for each in self.entry.constraints)}
        return [key for key in self.modifiers if key not in others]

    @cached_property
    def minimums(self) -> list[Constraint]:
        """Those that may ask for more than nothing."""
        return [
            each
            for each in self.entry.constraints
            if each.type == "min" and (each.value > 0 or each.id in self.modifiers)
        ]

    @cached_property
    def required(self) -> list["Offer"]:
        return [each for each in self.inner if each.minimums]

    def written_bound(self, kind: str) -> int:
        """Its "min" or "max" for each one of its holder, if no modifier changes that."""
        for each in self.entry.constraints:
            is_wanted = (each.type, each.field, each.scope) == (kind, SELECTIONS, "parent")
            if is_wanted and not (each.percent or each.id in self.modifiers):
                return int(each.value)
        return NO_LIMIT

    @cached_property
    def is_fixed(self) -> bool:
        """Whether it always comes with its holder, and leaves nothing to choose."""
        return not self.is_group and 0 < self.written_bound("min") == self.written_bound("max")

    @cached_property
    def weapon(self) -> Weapon | None:
        return weapon_of(self.entry)

    @cached_property
    def is_army_wide(self) -> bool:
        """Whether it is a figure's group of choices that rule each other out in the whole list."""
        if not (self.is_group and self.holder and self.holder.above is None):
            return False
        ids = {each.entry.id for each in self.choices}
        rivals = sum(
            any(key in ids and key != each.entry.id for key in _counted_in_list(each.entry))
            for each in self.choices
        )
        return rivals >= max(2, len(ids) - 1) and self.written_bound("max") == 1

    @cached_property
    def army_group(self) -> "Offer | None":
        """The army-wide group, such as the crusades, that it is a choice of."""
        return next((each for each in self.groups if each.is_army_wide), None)

    @cached_property
    def army_groups(self) -> list["Offer"]:
        return [each for each in self.inner if each.is_army_wide]

    @cached_property
    def comes_with_the_army(self) -> bool:
        """An army-wide choice, or what always comes with one."""
        if self.army_group or not (self.is_fixed and self.holder):
            return self.army_group is not None
        return self.holder.comes_with_the_army


def _counted_in_list(entry: Entry) -> Iterator[str]:
    """What its modifiers count in the whole list."""
    tallies: list[Tally] = [
        each for modifier in entry.modifiers for each in (*modifier.conditions, *modifier.repeats)
    ]
    for tally in tallies:  # which grows
        tallies += tally.conditions if isinstance(tally, Condition) else ()
        if tally.scope in ("roster", "force"):
            yield tally.of
