"""Checking plain JSON data against a value's type, with faults in the user's words.

msgspec does the checking. Its messages are English only, so after a refusal this module goes down
to the field at fault and says what belongs there.
"""

import datetime
import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import repeat
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import bare, fold, is_blank, one_line, plain_number
from escarmouche.common.values import MOST_ITEMS

T = TypeVar("T")
_CONTAINERS = (dict, list)
_KNOWN: dict[int, tuple[Any, tuple[tuple[Any, Meta], ...]]] = {}


def convert(data: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError:
        raise _fault(data, kind, "") from None


def tidied(data: Any, kind: Any, unknown: list[str], path: str = "") -> Any:
    """The data as `kind` spells it, whatever its letter case, spaces or quoted numbers.

    Keys that `kind` does not have are left out, and their paths go to `unknown`.
    """
    if isinstance(data, str):
        return _tidied_text(data, kind)
    if not isinstance(data, _CONTAINERS) or (container := _container(data, kind)) is None:
        return data
    if isinstance(data, list):
        if len(data) > MOST_ITEMS:  # refused next, and without the wait
            return data
        item_kind, *_, last = container.__args__
        if last is not Ellipsis:  # a pair, which holds no object
            return data
        return [
            tidied(item, item_kind, unknown, f"{path}[{index}]") for index, item in enumerate(data)
        ]
    kept: dict[str, object] = {}
    kind_at = _field_kinds(container)
    for typed, value in data.items():
        if (field_kind := kind_at(key := typed)) is None:
            field_kind = kind_at(key := re.sub("[ -]", "_", fold(typed)))
        if field_kind is None:
            unknown.append(_joined(path, typed))
            continue
        if isinstance(value, str):
            value = _tidied_text(value, field_kind)
        elif value and isinstance(value, _CONTAINERS):
            value = tidied(value, field_kind, unknown, _joined(path, key))
        if kept.setdefault(key, value) is not value and kept[key] != value:
            message = Message("The key “{key}” is given twice, with two values.", key=key)
            raise InputError(message, path)
    return kept


def _tidied_text(text: str, kind: Any) -> object:
    for option, limits in _alternatives(kind):
        if option is str:  # notes keep their layout
            return text if (limits.max_length or 0) > 2_000 else one_line(text)
        if text in getattr(option, "__args__", ()):
            return text
    options = dict(_alternatives(kind))
    for option in options:
        for value in get_args(option) if get_origin(option) is Literal else ():
            if bare(text) and bare(str(value)) == bare(text):
                return value
    if NoneType in options and is_blank(text):
        return None
    if bool in options:
        return {"true": True, "false": False}.get(fold(text), text)
    if options.keys() & {int, float} and (number := plain_number(text)) is not None:
        return number
    return text


def _joined(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def _alternatives(kind: Any) -> tuple[tuple[Any, Meta], ...]:
    """The types that a union allows, each with its limits."""
    if id(kind) not in _KNOWN:  # by identity, as hashing an annotation is slow
        _KNOWN[id(kind)] = kind, _listed_alternatives(kind)
    return _KNOWN[id(kind)][1]


def _listed_alternatives(kind: Any) -> tuple[tuple[Any, Meta], ...]:
    if get_origin(kind) in (Union, UnionType):
        return tuple(option for member in get_args(kind) for option in _alternatives(member))
    if get_origin(kind) is Annotated:
        return ((get_args(kind)[0], get_args(kind)[1]),)
    return ((kind, Meta()),)


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _container(data: object, kind: Any) -> Any:
    """The alternative of `kind` that has the shape of this list or object, if any."""
    for option, _ in _alternatives(kind):
        origin = getattr(option, "__origin__", None)
        if isinstance(data, list) and origin is tuple:
            return option
        if isinstance(data, dict) and origin is dict:
            return option
        if isinstance(data, dict) and (config := getattr(option, "__struct_config__", None)):
            tag = config.tag
            if data.get(config.tag_field, tag) == tag:
                return option
    return None


@cache
def _struct_fields(struct: type[Struct]) -> dict[str, Any]:
    fields = {field.encode_name: field.type for field in msgspec.structs.fields(struct)}
    if tag_field := struct.__struct_config__.tag_field:
        fields[tag_field] = Literal[struct.__struct_config__.tag]
    return fields


def _field_kinds(container: Any) -> Callable[[str], Any]:
    """What gives the type at each key of this object, or None for a key that it does not have."""
    if _is_struct(container):
        return _struct_fields(container).get
    keys, values = get_args(container)
    if get_origin(keys) is Literal:
        return dict.fromkeys(get_args(keys), values).get
    return lambda _: values


def _children(data: Any, container: Any, path: str) -> Iterator[tuple[object, Any, str]]:
    if isinstance(data, list):
        kinds = get_args(container)
        each = repeat(kinds[0]) if kinds[-1] is Ellipsis else kinds
        for index, (item, kind) in enumerate(zip(data, each, strict=False)):
            yield item, kind, f"{path}[{index}]"
    else:
        for key, value in data.items():
            if (kind := _field_kinds(container)(key)) is not None:
                yield value, kind, _joined(path, key)


def _fault(data: object, kind: Any, path: str) -> InputError:
    is_too_long = isinstance(data, list) and len(data) > MOST_ITEMS
    if not is_too_long and (container := _container(data, kind)) is not None:
        for child, child_kind, child_path in _children(data, container, path):
            try:
                msgspec.convert(child, child_kind)
            except msgspec.ValidationError:
                return _fault(child, child_kind, child_path)
        if isinstance(data, dict) and _is_struct(container):
            for field in msgspec.structs.fields(container):
                if field.required and field.encode_name not in data:
                    required = Message("This field is required.")
                    return InputError(required, _joined(path, field.encode_name))
    found = json.dumps(data[:60] if isinstance(data, list) else data, ensure_ascii=False)
    found = found if len(found) <= 60 else f"{found[:60]}…"
    message = Message(
        "Expected {expected}, but found {found}.", expected=expectation(kind), found=found
    )
    return InputError(message, path)


def expectation(kind: Any) -> Message:
    """What a field of this type takes, such as "a whole number from 0 to 999"."""
    option, limits = [each for each in _alternatives(kind) if each[0] is not NoneType][-1]
    if get_origin(option) is Literal:
        return Message("one of: {values}", values=", ".join(map(str, get_args(option))))
    if option is bool:
        return Message("true or false")
    if option is int and limits.ge is None:
        return Message("a whole number")
    if option is int:
        return Message("a whole number from {low} to {high}", low=limits.ge, high=limits.le)
    if option is float:
        return Message("a number from {low} to {high}", low=limits.ge, high=limits.le)
    if option is str and limits.pattern == r"\S":
        return Message(
            "a text that is not blank, of at most {most} characters", most=limits.max_length
        )
    if option is str and limits.pattern:
        return Message("a number, or dice such as 2D6+1")
    if option is datetime.date:
        return Message("a date such as 2026-03-21")
    if option is bytes:
        return Message("a picture in base64")
    if option is str:
        return Message("a text of at most {most} characters", most=limits.max_length)
    if _is_struct(option) and (tag_field := option.__struct_config__.tag_field):
        tags = ", ".join(each.__struct_config__.tag for each, _ in _alternatives(kind))
        return Message(
            "an object whose “{field}” is one of: {values}", field=tag_field, values=tags
        )
    if get_origin(option) is tuple and limits.max_length is None:
        return Message("a pair of values")
    if get_origin(option) is tuple:
        return Message("a list of at most {most} items", most=limits.max_length)
    return Message("an object between braces")
