"""Combining what two sides have done to a document since a state that both had.

Each of the other side's changes is a `Proposal`. It is taken unless it clashes with one of ours,
and the user may turn either default round.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from functools import partial, reduce
from itertools import chain
from typing import Any

import msgspec
from msgspec.structs import FieldInfo, replace

from escarmouche.common.audience import players_copy
from escarmouche.common.errors import InputError
from escarmouche.common.language import tr
from escarmouche.common.text import DASH
from escarmouche.common.values import Document, mark_of
from escarmouche.documents.ancestry import Kinship
from escarmouche.documents.comparison import Place, is_whole
from escarmouche.documents.deltas import are_alike, fields_of, item_type, shared_start
from escarmouche.documents.field_words import changed_scores, value_name
from escarmouche.documents.kinds import kind_of
from escarmouche.documents.matching import Token, identity_of, paired, woven

# Each item of these follows from the one before, so only one side may add to them.
_SEQUELS = ("rounds", "careers")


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
    doubted: Collection[str] = (),
) -> Merge:
    """`turned` holds the keys of the proposals whose default the user has turned round.

    With no `base`, every difference is a clash. Without `adds`, so is a number that both changed.
    The proposals whose keys are `doubted` are clashes too.
    """
    if _have_parted(base, ours, theirs):
        return Merge(ours, have_parted=True)
    # A list drops the profiles that it no longer uses, which the other side may just have used.
    ways = [(base, ""), (base, "profiles"), (None, "")] if base else [(None, "")]
    for start, kept in ways:
        merge = _Merger((), doubted, start is not None, adds, kept).run(start or ours, ours, theirs)
        if not merge.fault:
            break
        if hasattr(ours, "turns"):
            return Merge(ours, have_parted=True)
    if turned:
        merge = _Merger(turned, doubted, start is not None, adds, kept).run(
            start or ours, ours, theirs
        )
    return merge


def _have_parted(base: Any, ours: Any, theirs: Any) -> bool:
    one, other = getattr(ours, "turns", ()), getattr(theirs, "turns", ())
    shared = min(len(one), len(other))
    has_one_story = one[:shared] == other[:shared]
    return not (has_one_story or (base and base.turns in (one, other)))


class _Merger:
    def __init__(
        self,
        turned: Collection[str],
        doubted: Collection[str],
        has_ancestor: bool,
        adds: bool,
        kept: str,
    ) -> None:
        """Nothing is removed from the list whose key is `kept`."""
        self._turned, self._has_ancestor, self._kept = turned, has_ancestor, kept
        self._adds, self._doubted = adds and has_ancestor, doubted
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
        is_clash = is_clash or not self._has_ancestor or key in self._doubted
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
        if theirs in (base, ours) and not (are_alike(base, ours, theirs) and theirs != base):
            return ours
        # What was done to one god-weapon must not be done to the one that has taken its place.
        is_swapped = hasattr(base, "is_another") and any(
            e and base.is_another(e) for e in (ours, theirs)
        )
        if are_alike(base, ours, theirs) and not (
            is_swapped or is_whole(ours) or ours.__struct_config__.array_like
        ):
            return self._struct(place, path, base, ours, theirs)
        result, is_clash = theirs, ours != base
        if theirs == ours or (is_clash and place.key == "turns" and _extends(ours, base, theirs)):
            return ours
        if is_clash and place.key == "turns" and _extends(theirs, base, ours):
            is_clash = False
        elif is_clash and _both_wrote_on(place, base, ours, theirs):
            result, is_clash = _with_both_endings(ours, theirs), False
            if result == ours:
                return ours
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
        texts = [" · ".join(text for text, _ in place.changes(ours, result))]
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
        pairs = [paired(base, side, adds=adds) for side in (ours, theirs)]
        orders = []
        for name, side, places in zip(("ours", "theirs"), (ours, theirs), pairs, strict=True):
            origins = {at: ("base", origin) for origin, at in places.items()}
            orders.append([origins.get(at, (name, at)) for at in range(len(side))])
        items = dict(zip(orders[0], ours, strict=True))
        for at, old in enumerate(base):
            own, other = (
                side[places[at]] if at in places else None
                for side, places in zip((ours, theirs), pairs, strict=True)
            )
            item = self._old_item(place, f"{path}[{at}]", at, old, own, other)
            items.pop(("base", at), None)
            if item is not None:
                items["base", at] = item
        rivals: dict[Hashable, deque[Token]] = defaultdict(deque)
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
                place.listed([(token[1], new)], are_new=True),
                DASH,
                place.word(new, token[1]),
            ):
                items[token] = new
        kept = [[at for origin, at in order if origin == "base"] for order in orders]
        if kept[0] == sorted(kept[0]) and kept[1] != sorted(kept[1]):
            text = tr("another order")
            if self._takes(place, f"{path}[order]", place.says(text), DASH, text):
                orders.reverse()
        return tuple(items[token] for token in woven(*orders) if token in items)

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
            text = place.listed([(at, base)], are_new=False)
            words = word if ours == base else changed, removed
        else:
            text = " · ".join(
                each for each, _ in place.within(place.key, word).changes(base, theirs)
            )
            words = removed, changed
        named = place.within(place.key, word)
        return theirs if self._takes(named, path, text, *words, is_clash=ours != base) else ours


def _extends(turns: Any, base: Any, other: Any) -> bool:
    """Whether these go on from the other side's, which themselves go on from the base's."""
    return bool(turns[: len(other)] == other and other[: len(base)] == base)


def _both_wrote_on(place: Place, base: object, ours: object, theirs: object) -> bool:
    """At the end of a text of several lines, or in notes that were empty."""
    if not (isinstance(base, str) and isinstance(ours, str) and isinstance(theirs, str)):
        return False
    if not base:
        return place.key.endswith("notes")
    return all(
        each.startswith(f"{base.rstrip()}\n") and each.startswith(base) for each in (ours, theirs)
    )


def _with_both_endings(ours: str, theirs: str) -> str:
    """The lines with which both begin stand once."""
    own, other = ours.split("\n"), theirs.split("\n")
    return "\n".join((*own, *other[shared_start(own, other) :]))


def _check_entry(field: FieldInfo, key: str, value: object) -> None:
    msgspec.convert({key: value}, field.type)


def _with_later_edits(base: Document, earlier: Document, later: Document) -> Document:
    clashes = {each.key for each in merged(base, earlier, later, adds=False).clashes}
    return merged(base, earlier, later, clashes, adds=False).document


def merged_with(
    ours: Document, theirs: Document, kinship: Kinship, turned: Collection[str] = ()
) -> Merge:
    if kinship.is_known:
        return Merge(ours)
    if kinship.lacks_secrets:
        theirs = players_copy(theirs)
    if (base := kinship.base) is None:
        return merged(None, ours, theirs.with_secrets_of(ours), turned)
    if kinship.may_repeat or not kinship.siblings:
        return merged(base, ours, theirs, turned, adds=not kinship.may_repeat)
    # What the siblings brought is already ours, and must not be counted a second time. Where it
    # differs from them, it is either a later edit or another person's, and only the user knows.
    brought = reduce(partial(_with_later_edits, base), kinship.siblings)
    sure = merged(brought, ours, merged(base, brought, theirs, adds=False).document).proposals
    latest = _with_later_edits(base, brought, theirs)
    doubted = {each.key for each in set(merged(brought, ours, latest).proposals) - set(sure)}
    return merged(brought, ours, latest, turned, doubted=doubted)
