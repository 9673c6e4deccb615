"""Combining what two sides have done to a document since a state that both had.

Each of the other side's changes is a `Proposal`. It is taken unless it clashes with one of ours,
and the user may turn either default round.
"""

import dataclasses
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import FieldInfo, astuple, replace

from escarmouche.common.audience import players_copy
from escarmouche.common.errors import InputError
from escarmouche.common.language import tr
from escarmouche.common.text import DASH
from escarmouche.common.values import Document, mark_of
from escarmouche.documents.ancestry import Kinship
from escarmouche.documents.comparison import Place, identity_of, is_whole
from escarmouche.documents.deltas import fields_of, item_type
from escarmouche.documents.field_words import changed_scores, value_name
from escarmouche.documents.kinds import kind_of

# Each item of these follows from the one before, so only one side may add to them.
_SEQUELS = ("rounds", "careers")
_MOST_COMPARED = 10_000
# An item of a list: "base", "ours" or "theirs" for where it first stood, and its place there.
_Token = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Proposal:
    """`key` is its path in the file, `where` the same in words, and the values are in words too."""

    key: str
    where: str
    text: str
    ours: str
    theirs: str
    is_clash: bool
    is_taken: bool


@dataclass(frozen=True, slots=True)
class Merge:
    """Fights that `have_parted` stay two. With a `fault`, the choices give no valid document."""

    document: Document
    proposals: tuple[Proposal, ...] = ()
    has_ancestor: bool = True
    have_parted: bool = False
    fault: InputError | None = None

    @property
    def clashes(self) -> list[Proposal]:
        return [each for each in self.proposals if each.is_clash]


def merged(
    base: Document | None,
    ours: Document,
    theirs: Document,
    turned: Collection[str] = (),
    *,
    adds: bool = True,
) -> Merge:
    """`turned` holds the keys of the proposals whose default the user has turned round.

    With no `base`, every difference is a clash. Without `adds`, so is a number that both changed.
    """
    if _have_parted(base, ours, theirs):
        return Merge(ours, have_parted=True)
    # A list drops the profiles that it no longer uses, which the other side may just have used.
    ways = [(base, ""), (base, "profiles"), (None, "")] if base else [(None, "")]
    for start, kept in ways:
        merge = _Merger((), start is not None, adds, kept).run(start or ours, ours, theirs)
        if not merge.fault:
            break
        if hasattr(ours, "turns"):
            return Merge(ours, have_parted=True)
    if turned:
        merge = _Merger(turned, start is not None, adds, kept).run(start or ours, ours, theirs)
    return merge


def _have_parted(base: Any, ours: Any, theirs: Any) -> bool:
    one, other = getattr(ours, "turns", ()), getattr(theirs, "turns", ())
    shared = min(len(one), len(other))
    has_one_story = one[:shared] == other[:shared]
    return not (has_one_story or (base and base.turns in (one, other)))


def _are_alike(*values: object) -> bool:
    return isinstance(values[0], Struct) and len(set(map(type, values))) == 1


def _paired(base: Sequence[Any], side: Sequence[Any], *, by_likeness: bool) -> dict[int, int]:
    """For the places of the base's items, those of the same items on one side, changed or not."""
    pairs: dict[int, int] = {}
    keys: tuple[Callable[[Any], Hashable], ...] = (msgspec.json.encode, identity_of)
    for key_of in keys:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        taken = set(pairs.values())
        for at in (at for at in range(len(side)) if at not in taken):
            waiting[key_of(side[at])].append(at)
        for at in (at for at in range(len(base)) if at not in pairs):
            if (key := key_of(base[at])) is not None and waiting[key]:
                pairs[at] = waiting[key].popleft()

    def nameless(items: Sequence[Any], taken: Collection[int]) -> list[int]:
        structs = (at for at, each in enumerate(items) if isinstance(each, Struct))
        return [at for at in structs if at not in taken and identity_of(items[at]) is None]

    gone, come = nameless(base, pairs), nameless(side, set(pairs.values()))
    if by_likeness and len(gone) * len(come) <= _MOST_COMPARED:
        candidates = (
            (one, other) for one in gone for other in come if _are_alike(base[one], side[other])
        )
        for one, other in sorted(
            candidates, key=lambda pair: -_likeness(base[pair[0]], side[pair[1]])
        ):
            if one not in pairs and other in come:
                pairs[one] = other
                come.remove(other)
    return pairs


def _likeness(one: Any, other: Any) -> int:
    """Units are told apart above all by what they hold."""
    score = 0
    for left, right in zip(astuple(one), astuple(other), strict=True):
        score += left == right
        if isinstance(left, tuple) and isinstance(right, tuple):
            score += 10 * len({*map(identity_of, left)} & {*map(identity_of, right)} - {None})
    return score


def _woven(first: list[_Token], second: list[_Token]) -> list[_Token]:
    """The first in its order, with each that only the second has after its neighbour there."""
    known, in_second = set(first), set(second)
    after: dict[_Token | None, list[_Token]] = defaultdict(list)
    last = None
    for token in second:
        if token in known:
            last = token
        else:
            after[last].append(token)
    woven, waiting = [], after[None]
    for token in first:
        if token in in_second:
            woven += waiting
            waiting = after[token]
        woven.append(token)
    return woven + waiting


class _Merger:
    def __init__(self, turned: Collection[str], has_ancestor: bool, adds: bool, kept: str) -> None:
        """Nothing is removed from the list whose key is `kept`."""
        self._turned, self._has_ancestor, self._kept = turned, has_ancestor, kept
        self._adds = adds and has_ancestor
        self._proposals: list[Proposal] = []

    def run(self, base: Document, ours: Document, theirs: Document) -> Merge:
        self._scores = changed_scores(base, theirs)
        document = self._struct(Place.at_top(ours, is_past=True), "", base, ours, theirs)
        fault = None
        if document not in (ours, theirs):
            try:
                fault = next(chain(document.contradictions(), document.broken_links()), None)
                if not fault and hasattr(document, "turns"):
                    kind_of(document).vetted(document)
            except InputError as error:
                fault = error
        return Merge(document, tuple(self._proposals), self._has_ancestor, fault=fault)

    def _takes(
        self, place: Place, key: str, text: str, ours: str, theirs: str, *, is_clash: bool = False
    ) -> bool:
        is_clash = is_clash or not self._has_ancestor
        is_taken = is_clash == (key in self._turned)
        where = ", ".join(place.path)
        self._proposals.append(Proposal(key, where, text, ours, theirs, is_clash, is_taken))
        return is_taken

    def _struct(self, place: Place, path: str, base: Any, ours: Any, theirs: Any) -> Any:
        changes = {}
        for key, field in fields_of(ours.__class__).items():
            values = [getattr(each, field.name) for each in (base, ours, theirs)]
            if values[0] != values[2] or key == self._kept:
                inner = f"{path}.{key}" if path else key
                changes[field.name] = self._field(place.at_field(key), inner, field, *values)
        return replace(ours, **changes)

    def _field(self, place: Place, path: str, field: FieldInfo, *values: Any) -> Any:
        adds = self._adds and bool(mark_of(field, "adds"))
        if isinstance(values[0], dict):
            return self._dict(place, path, field, adds, *values)
        if item_type(field) and place.key != "turns":
            if not any(isinstance(each, int | float) for each in chain(*values)):
                return self._list(place, path, adds, *values)
        elif adds and None not in values and values[0] != values[1]:
            return self._sum(place, path, lambda total: msgspec.convert(total, field.type), *values)
        return self._value(place, path, *values)

    def _value(self, place: Place, path: str, base: Any, ours: Any, theirs: Any) -> Any:
        if theirs in (base, ours) and not (_are_alike(base, ours, theirs) and theirs != base):
            return ours
        if _are_alike(base, ours, theirs) and not (
            is_whole(ours) or ours.__struct_config__.array_like
        ):
            return self._struct(place, path, base, ours, theirs)
        result, is_clash = theirs, ours != base
        if theirs == ours or (is_clash and place.key == "turns" and _extends(ours, base, theirs)):
            return ours
        if is_clash and place.key == "turns" and _extends(theirs, base, ours):
            is_clash = False
        elif is_clash and _both_wrote_on(base, ours, theirs):
            result, is_clash = ours + "\n" + theirs[len(base) :].lstrip("\n"), False
        return self._proposed(place, path, ours, theirs, result, is_clash=is_clash)

    def _proposed(
        self,
        place: Place,
        path: str,
        ours: Any,
        theirs: Any,
        result: Any,
        *,
        is_clash: bool = False,
    ) -> Any:
        texts = [text for text, _ in place.changes(ours, result)]
        if path.startswith("advances."):
            texts += (f"({each})" for each in self._scores if each.startswith(f"{place.path[-1]} "))
        words = (
            str(len(each)) if place.key == "turns" else place.word(each) for each in (ours, theirs)
        )
        return (
            result if self._takes(place, path, " ".join(texts), *words, is_clash=is_clash) else ours
        )

    def _sum(
        self,
        place: Place,
        path: str,
        check: Callable[[Any], object],
        base: Any,
        ours: Any,
        theirs: Any,
    ) -> Any:
        total = ours + (theirs - base)
        try:
            check(msgspec.to_builtins(total))
        except msgspec.ValidationError:  # as when both sides used the last arrow
            return self._value(place, path, base, ours, theirs)
        return self._proposed(place, path, ours, theirs, total)

    def _dict(
        self, place: Place, path: str, field: FieldInfo, adds: bool, *values: dict[str, Any]
    ) -> dict[str, Any]:
        result = dict(values[1])
        for key in {**values[0], **values[2]}:
            base, ours, theirs = (each.get(key) for each in values)
            inner = place.within(place.key, value_name(place.game, place.key, key)), f"{path}.{key}"
            if adds and base not in (ours, theirs):
                numbers = (each or 0 for each in (base, ours, theirs))
                value = self._sum(*inner, partial(_check_entry, field, key), *numbers) or None
            else:
                value = self._value(*inner, base, ours, theirs)
            if value is None:
                result.pop(key, None)
            else:
                result[key] = value
        return result

    def _list(
        self, place: Place, path: str, adds: bool, base: Any, ours: Any, theirs: Any
    ) -> tuple[Any, ...]:
        pairs = [_paired(base, side, by_likeness=not adds) for side in (ours, theirs)]
        orders = []
        for name, side, paired in zip(("ours", "theirs"), (ours, theirs), pairs, strict=True):
            origins = {at: ("base", origin) for origin, at in paired.items()}
            orders.append([origins.get(at, (name, at)) for at in range(len(side))])
        items = dict(zip(orders[0], ours, strict=True))
        for at, old in enumerate(base):
            own, other = (
                side[paired[at]] if at in paired else None
                for side, paired in zip((ours, theirs), pairs, strict=True)
            )
            item = self._old_item(place, f"{path}[{at}]", at, old, own, other)
            items.pop(("base", at), None)
            if item is not None:
                items["base", at] = item
        rivals: dict[Hashable, deque[_Token]] = defaultdict(deque)
        for token in (each for each in orders[0] if each[0] == "ours" and not adds):
            rivals[self._rivalry(place, items[token])].append(token)
        for token in (each for each in orders[1] if each[0] == "theirs"):
            new, key = theirs[token[1]], f"{path}[+{token[1]}]"
            if waiting := rivals[self._rivalry(place, new)]:
                rival = waiting.popleft()
                if items[rival] != new:
                    inner = place.within(place.key, place.word(new, token[1]))
                    items[rival] = self._proposed(inner, key, items[rival], new, new, is_clash=True)
            elif self._takes(
                place,
                key,
                place.listed(place.coming(1), [(token[1], new)]),
                DASH,
                place.word(new, token[1]),
            ):
                items[token] = new
        kept = [[at for origin, at in order if origin == "base"] for order in orders]
        if kept[0] == sorted(kept[0]) and kept[1] != sorted(kept[1]):
            text = tr("another order")
            if self._takes(place, f"{path}[order]", place.says(text), DASH, text):
                orders.reverse()
        return tuple(items[token] for token in _woven(*orders) if token in items)

    @staticmethod
    def _rivalry(place: Place, item: Any) -> Hashable:
        """Two new items that agree in this are the same one, made twice."""
        if place.key in _SEQUELS:
            return None
        return identity_of(item) or msgspec.json.encode(item)

    def _old_item(self, place: Place, path: str, at: int, base: Any, ours: Any, theirs: Any) -> Any:
        """What becomes of it. None stands for an item that is removed."""
        word = place.word(base, at)
        if ours is not None and theirs is not None:
            return self._value(place.within(place.key, word), path, base, ours, theirs)
        if place.key == self._kept:
            return ours or theirs
        if theirs in (base, ours):
            return ours
        removed, changed = tr("removed"), tr("changed")
        if theirs is None:
            text = place.listed(place.going(1), [(at, base)])
            words = word if ours == base else changed, removed
        else:
            text = " ".join(each for each, _ in place.within(place.key, word).changes(base, theirs))
            words = removed, changed
        named = place.within(place.key, word)
        return theirs if self._takes(named, path, text, *words, is_clash=ours != base) else ours


def _extends(turns: Any, base: Any, other: Any) -> bool:
    """Whether these go on from the other side's, which themselves go on from the base's."""
    return bool(turns[: len(other)] == other and other[: len(base)] == base)


def _both_wrote_on(base: object, ours: object, theirs: object) -> bool:
    """At the end of a text of several lines, such as notes."""
    if not (isinstance(base, str) and isinstance(ours, str) and isinstance(theirs, str)):
        return False
    return all(
        each.startswith(f"{base.rstrip()}\n") and each.startswith(base) for each in (ours, theirs)
    )


def _check_entry(field: FieldInfo, key: str, value: object) -> None:
    msgspec.convert({key: value}, field.type)


def merged_with(
    ours: Document, theirs: Document, kinship: Kinship, turned: Collection[str] = ()
) -> Merge:
    if kinship.is_known:
        return Merge(ours)
    if kinship.lacks_secrets:
        theirs = players_copy(theirs)
    base, sibling = kinship.base, kinship.sibling
    if base is None:
        return merged(None, ours, theirs.with_secrets_of(ours), turned)
    if sibling is None:
        return merged(base, ours, theirs, turned)
    # What the sibling brought is already ours, and must not be counted a second time.
    asked = {each.key for each in merged(base, sibling, theirs, adds=False).clashes}
    both = merged(base, sibling, theirs, asked & set(turned), adds=False)
    merge = merged(sibling, ours, both.document, set(turned) - asked)
    others = (each for each in merge.proposals if each.key not in asked)
    return dataclasses.replace(merge, proposals=(*both.clashes, *others))
