"""Checking plain JSON data against a value's type, with faults in the user's words.

msgspec does the checking. Its messages are English only, so after a refusal this module goes down
to the field at fault and says what belongs there.
"""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec import inspect as types

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import bare, fold, is_blank, one_line, plain_number
from escarmouche.common.values import MOST_ITEMS

T = TypeVar("T")
# The types that a value may have: one, or those of a union.
Options = tuple[types.Type, ...]
Check = Callable[[Any], object]
_CONTAINERS = (dict, list)

_FIELDS: dict[type[Struct], dict[str, Options]] = {}


def convert(data: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError:
        options = _options(types.type_info(kind))
        raise _fault(data, options, partial(msgspec.convert, type=kind), "") from None


def tidied(data: Any, kind: Any, unknown: list[str]) -> Any:
    """The data as `kind` spells it, whatever its letter case, spaces or quoted numbers.

    Keys that `kind` does not have are left out, and their paths go to `unknown`.
    """
    return _tidied(data, _options_of(kind), unknown, "")


def expectation(kind: Any) -> Message:
    """What a field of this type takes, such as "a whole number from 0 to 999"."""
    return _expectation(_options_of(kind))


@cache
def _options_of(kind: Any) -> Options:
    return _options(types.type_info(kind))


def _options(info: types.Type) -> Options:
    if isinstance(info, types.Metadata):
        return _options(info.type)
    if isinstance(info, types.UnionType):
        return tuple(option for each in info.types for option in _options(each))
    return (info,)


def _struct_fields(info: types.StructType) -> dict[str, Options]:
    if info.cls not in _FIELDS:
        fields = {field.encode_name: _options(field.type) for field in info.fields}
        if info.tag_field and info.tag:
            fields[info.tag_field] = (types.LiteralType((str(info.tag),)),)
        _FIELDS[info.cls] = fields
    return _FIELDS[info.cls]


def _container(data: object, options: Options) -> types.Type | None:
    """The option that has the shape of this list or object, if any."""
    for option in options:
        if isinstance(data, list) and isinstance(option, types.VarTupleType):
            return option if len(data) <= MOST_ITEMS else None  # refused next, without the wait
        if isinstance(data, list) and isinstance(option, types.TupleType):
            return option if len(data) == len(option.item_types) else None
        if isinstance(data, dict) and isinstance(option, types.DictType):
            return option
        if isinstance(data, dict) and isinstance(option, types.StructType):
            tag = data.get(option.tag_field, option.tag)
            if tag == option.tag or (isinstance(tag, str) and bare(tag) == bare(str(option.tag))):
                return option
    return None


def _options_by_key(container: types.Type) -> Callable[[str], Options | None]:
    """What gives the type at each key of this object, or None for a key that it does not have."""
    if isinstance(container, types.StructType):
        return _struct_fields(container).get
    assert isinstance(container, types.DictType)
    values = _options(container.value_type)
    if isinstance(container.key_type, types.LiteralType):
        return dict.fromkeys(container.key_type.values, values).get
    return lambda _: values


def _tidied(data: Any, options: Options, unknown: list[str], path: str) -> Any:
    if isinstance(data, str):
        return _tidied_text(data, options)
    if not isinstance(data, _CONTAINERS) or (container := _container(data, options)) is None:
        return data
    if isinstance(container, types.VarTupleType):
        items = _options(container.item_type)
        return [_tidied(each, items, unknown, f"{path}[{at}]") for at, each in enumerate(data)]
    if isinstance(container, types.TupleType):
        halves = enumerate(zip(data, map(_options, container.item_types), strict=True))
        return [_tidied(*half, unknown, f"{path}[{at}]") for at, half in halves]
    assert isinstance(data, dict)
    kept: dict[str, object] = {}
    options_at = _options_by_key(container)
    for typed, value in data.items():
        if (field := options_at(key := typed)) is None:
            field = options_at(key := re.sub("[ -]", "_", fold(typed)))
        if field is None:
            unknown.append(_joined(path, typed))
            continue
        if isinstance(value, str):
            value = _tidied_text(value, field)
        elif value and isinstance(value, _CONTAINERS):
            value = _tidied(value, field, unknown, _joined(path, key))
        if kept.setdefault(key, value) is not value and kept[key] != value:
            message = Message("The key “{key}” is given twice, with two values.", key=key)
            raise InputError(message, path)
    return kept


def _tidied_text(text: str, options: Options) -> object:
    fixed: list[Any] = []
    for option in options:
        if isinstance(option, types.StrType):  # notes keep their layout
            return text if (option.max_length or 0) > 2_000 else one_line(text)
        if isinstance(option, types.LiteralType):
            if text in option.values:
                return text
            fixed += option.values
    for value in fixed:
        if bare(text) and bare(str(value)) == bare(text):
            return value
    kinds = set(map(type, options))
    if types.NoneType in kinds and is_blank(text):
        return None
    if types.BoolType in kinds:
        return {"true": True, "false": False}.get(fold(text), text)
    if kinds & {types.IntType, types.FloatType} and (number := plain_number(text)) is not None:
        return number
    return text


def _joined(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def _children(
    data: Any, container: types.Type, check: Check, path: str
) -> Iterator[tuple[object, Options, Check, str]]:
    """Each with a check of it alone."""
    if isinstance(container, types.VarTupleType):
        for at, item in enumerate(data):
            yield item, _options(container.item_type), lambda each: check([each]), f"{path}[{at}]"
    elif isinstance(container, types.StructType):
        for field in msgspec.structs.fields(container.cls):
            if (key := field.encode_name) in data:
                alone = partial(msgspec.convert, type=field.type)
                yield data[key], _struct_fields(container)[key], alone, _joined(path, key)
    else:
        for key, value in data.items():
            if options := _options_by_key(container)(key):
                alone = partial(lambda key, each: check({key: each}), key)
                yield value, options, alone, _joined(path, key)


def _faulty_half(pair: list[Any], check: Check) -> int:
    """msgspec ends its message with the place."""
    try:
        check(pair)
    except msgspec.ValidationError as error:
        return int(str(error).endswith("[1]`"))
    return 0


def _fault(data: Any, options: Options, check: Check, path: str) -> InputError:
    container = _container(data, options)
    if isinstance(container, types.TupleType):
        at = _faulty_half(data, check)
        return _fault(data[at], _options(container.item_types[at]), check, f"{path}[{at}]")
    for child in _children(data, container, check, path) if container else ():
        try:
            child[2](child[0])
        except msgspec.ValidationError:
            return _fault(*child)
    for field in container.fields if isinstance(container, types.StructType) else ():
        if field.required and field.encode_name not in data:
            return InputError(Message("This field is required."), _joined(path, field.encode_name))
    found = json.dumps(data[:60] if isinstance(data, list) else data, ensure_ascii=False)
    found = found if len(found) <= 60 else f"{found[:60]}…"
    message = Message(
        "Expected {expected}, but found {found}.", expected=_expectation(options), found=found
    )
    return InputError(message, path)


def _expectation(options: Options) -> Message:
    match [each for each in options if not isinstance(each, types.NoneType)][-1]:
        case types.LiteralType(values=values):
            return Message("one of: {values}", values=", ".join(map(str, values)))
        case types.BoolType():
            return Message("true or false")
        case types.IntType(ge=None):
            return Message("a whole number")
        case types.IntType(ge=low, le=high):
            return Message("a whole number from {low} to {high}", low=low, high=high)
        case types.FloatType(ge=low, le=high):
            return Message("a number from {low} to {high}", low=low, high=high)
        case types.StrType(pattern=r"\S", max_length=most):
            return Message("a text that is not blank, of at most {most} characters", most=most)
        case types.StrType(pattern=None, max_length=most):
            return Message("a text of at most {most} characters", most=most)
        case types.StrType():
            return Message("a number, or dice such as 2D6+1")
        case types.DateType():
            return Message("a date such as 2026-03-21")
        case types.BytesType():
            return Message("a picture in base64")
        case types.StructType(tag_field=str(field)):
            tags = (str(each.tag) for each in options if isinstance(each, types.StructType))
            return Message(
                "an object whose “{field}” is one of: {values}", field=field, values=", ".join(tags)
            )
        case types.TupleType():
            return Message("a pair of values")
        case types.VarTupleType(max_length=most):
            return Message("a list of at most {most} items", most=most)
    return Message("an object between braces")
