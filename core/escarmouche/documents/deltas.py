"""The parts in which two states of a document differ, as plain data that turns one into the other.

A delta maps a field's key to one of: `["=", value]`, `["in", delta]` for a struct,
`["at", {place: delta}]` for some items of a list, and `["cut", start, stop, value]` for a stretch
of a list or of a text.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, count
from operator import is_not
from typing import Annotated, Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import FieldInfo, fields, replace

S = TypeVar("S", bound=Struct)
Delta = dict[str, list[Any]]
_SHORT_TEXT = 80


@cache
def fields_of(struct: type[Struct]) -> dict[str, FieldInfo]:
    """By their keys in files."""
    return {each.encode_name: each for each in fields(struct)}


def item_type(field: FieldInfo) -> Any:
    """That of a list's items. None for any other field, such as a pair."""
    kind = get_args(field.type)[0] if get_origin(field.type) is Annotated else field.type
    return get_args(kind)[0] if get_origin(kind) is tuple and ... in get_args(kind) else None


def delta(start: S, goal: S) -> Delta:
    found = {}
    for key, field in fields_of(type(start)).items():
        old, new = getattr(start, field.name), getattr(goal, field.name)
        if old is not new and old != new:
            found[key] = _step(field, old, new)
    return found


def are_alike(*values: object) -> bool:
    return isinstance(values[0], Struct) and len(set(map(type, values))) == 1


def differing_places(one: Sequence[object], other: Sequence[object]) -> Iterator[int]:
    """An edit leaves most items the very same objects, which is far quicker to tell."""
    return (at for at in compress(count(), map(is_not, one, other)) if one[at] != other[at])


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    return next(differing_places(one, other), min(len(one), len(other)))


def _step(field: FieldInfo, old: Any, new: Any) -> list[Any]:
    if are_alike(old, new):
        return ["in", delta(old, new)]
    is_list = item_type(field) is not None
    if is_list and len(old) == len(new):
        places = list(differing_places(old, new))
        if all(are_alike(old[at], new[at]) for at in places):
            return ["at", {str(at): delta(old[at], new[at]) for at in places}]
    if is_list or (isinstance(old, str) and isinstance(new, str) and len(new) > _SHORT_TEXT):
        start = shared_start(old, new)
        tail = shared_start(old[start:][::-1], new[start:][::-1])
        return ["cut", start, len(old) - tail, new[start : len(new) - tail]]
    return ["=", new]


def patched(start: S, steps: Delta) -> S:
    """`steps` are as JSON gives them back."""
    changes = {}
    for key, (kind, *values) in steps.items():
        field = fields_of(type(start))[key]
        old = getattr(start, field.name)
        if kind == "in":
            new: Any = patched(old, values[0])
        elif kind == "at":
            items = list(old)
            for place, inner in values[0].items():
                items[int(place)] = patched(items[int(place)], inner)
            new = tuple(items)
        elif kind == "cut":
            first, stop, part = values
            if not isinstance(old, str):
                part = tuple(msgspec.convert(each, item_type(field)) for each in part)
            new = old[:first] + part + old[stop:]
        else:
            new = msgspec.convert(values[0], field.type)
        changes[field.name] = new
    return replace(start, **changes)
