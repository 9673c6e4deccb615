"""Which items of two copies of a list are the same ones, and the order that joins both."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from itertools import product
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from escarmouche.common.values import default_of
from escarmouche.documents.deltas import are_alike, fields_of

# An item is known by the first of these that it has, whatever else changes in it.
_IDENTITIES = ("label", "id", "name", "text", "file", "players", "profile")
_MOST_COMPARED = 10_000
# An item of a list: "base", "ours" or "theirs" for where it first stood, and its place there.
Token = tuple[str, int]


def identity_of(item: object) -> Hashable:
    if not isinstance(item, Struct):
        return item
    names = (getattr(item, name, None) for name in _IDENTITIES)
    return next((each for each in names if each and isinstance(each, Hashable)), None)


def paired(base: Sequence[Any], side: Sequence[Any], *, adds: bool) -> dict[int, int]:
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
    gone, come = set(range(len(base))) - pairs.keys(), set(range(len(side))) - set(pairs.values())
    if len(gone) * len(come) <= _MOST_COMPARED:
        candidates = (
            (one, other)
            for one, other in product(sorted(gone), sorted(come))
            if are_alike(base[one], side[other]) and _may_be_one(base[one], side[other], adds)
        )
        for one, other in sorted(
            candidates, key=lambda pair: -_likeness(base[pair[0]], side[pair[1]])
        ):
            if one not in pairs and other in come:
                pairs[one] = other
                come.remove(other)
    return pairs


def _may_be_one(old: Struct, new: Struct, adds: bool) -> bool:
    """An item that was only renamed, or a line that was corrected in one place, is still itself."""
    is_nameless = identity_of(old) is None and identity_of(new) is None
    if is_nameless and not adds:
        return True
    differing, shares_a_value = [], False
    for field in fields_of(old.__class__).values():
        if (value := getattr(old, field.name)) != getattr(new, field.name):
            differing.append(field.name)
        elif field.required or value != default_of(field):
            shares_a_value = True
    is_small = len(differing) == 1 and (is_nameless or differing[0] in ("name", "text"))
    return is_small and shares_a_value


def _likeness(one: Any, other: Any) -> int:
    """Units are told apart above all by what they hold."""
    score = 0
    for left, right in zip(astuple(one), astuple(other), strict=True):
        score += left == right
        if isinstance(left, tuple) and isinstance(right, tuple):
            score += 10 * len({*map(identity_of, left)} & {*map(identity_of, right)} - {None})
    return score


def woven(first: list[Token], second: list[Token]) -> list[Token]:
    """The first in its order, with each that only the second has after its neighbour there."""
    known, in_second = set(first), set(second)
    after: dict[Token | None, list[Token]] = defaultdict(list)
    last = None
    for token in second:
        if token in known:
            last = token
        else:
            after[last].append(token)
    order, waiting = [], after[None]
    for token in first:
        if token in in_second:
            order += waiting
            waiting = after[token]
        order.append(token)
    return order + waiting
