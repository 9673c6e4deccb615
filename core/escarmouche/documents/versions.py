"""The format version that a file needs: that of the newest field or struct that it uses.

An older program then refuses the files that it would lose something of, and opens all the others.
"""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from escarmouche.common.values import Document, Value, default_of, mark_of

_NESTED = (Struct, tuple, list, dict)


@cache
def _fields(struct: type[Struct]) -> list[tuple[msgspec.structs.FieldInfo, int, object]]:
    """Each with the version that brought it, and its default."""
    return [
        (each, mark_of(each, "since") or 1, default_of(each))
        for each in msgspec.structs.fields(struct)
    ]


def _stamp(value: Any, data: Any, *, is_inner: bool) -> int:
    needed, children = 1, []
    if isinstance(value, Struct):
        needed = value.SINCE if isinstance(value, Value) else 1
        for field, since, default in _fields(type(value)):
            own = getattr(value, field.name)
            if since > 1 and own == default:
                data.pop(field.encode_name, None)
            elif field.encode_name in data:
                needed = max(needed, since)
                children.append((own, data[field.encode_name]))
    elif isinstance(value, dict):
        children = list(zip(value.values(), data.values(), strict=True))
    else:
        children = list(zip(value, data, strict=True))
    is_document = isinstance(value, Document)
    for own, written in children:
        if own and isinstance(own, _NESTED):
            needed = max(needed, _stamp(own, written, is_inner=is_inner or is_document))
    if is_document and not is_inner:
        data["version"] = needed
    return needed


def as_written(value: object) -> object:
    """Plain data, where each document has its version and none of the newer fields left unused."""
    data = msgspec.to_builtins(value)
    if isinstance(value, _NESTED):
        _stamp(value, data, is_inner=False)
    return data
