"""The players' copy of a document. Everything that is meant to leave the program starts from it."""

from functools import cache
from typing import Any, TypeVar, get_args

from msgspec.structs import FieldInfo, fields, replace

from escarmouche.common.values import Value, default_of, mark_of

V = TypeVar("V", bound=Value)


@cache
def private_fields(kind: type[Value]) -> list[FieldInfo]:
    return [each for each in fields(kind) if mark_of(each, "private")]


def _structs_in(annotation: Any) -> set[type[Value]]:
    if isinstance(annotation, type) and issubclass(annotation, Value):
        return {annotation}
    return {kind for each in get_args(annotation) for kind in _structs_in(each)}


@cache
def structs_under(kind: type[Value]) -> frozenset[type[Value]]:
    """It, and every struct that it may hold at any depth."""
    found, waiting = {kind}, [kind]
    while waiting:
        inner = {each for field in fields(waiting.pop()) for each in _structs_in(field.type)}
        waiting += inner - found
        found |= inner
    return frozenset(found)


@cache
def _leading_to_secrets(kind: type[Value]) -> list[str]:
    """The fields worth going into. A catalogue's rules are many, and hold no secret."""

    def has_secrets(struct: type[Value]) -> bool:
        return bool(private_fields(struct)) or struct.without_secrets is not Value.without_secrets

    return [
        field.name
        for field in fields(kind)
        if any(has_secrets(each) for own in _structs_in(field.type) for each in structs_under(own))
    ]


def _copied(value: object) -> object:
    if isinstance(value, Value):
        return players_copy(value)
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    return tuple(map(_copied, value)) if isinstance(value, tuple) else value


def players_copy(value: V) -> V:
    """Without anything private, at any depth."""
    value = value.without_secrets()
    value = replace(value, **{each.name: default_of(each) for each in private_fields(type(value))})
    inner = {name: _copied(getattr(value, name)) for name in _leading_to_secrets(type(value))}
    return replace(value, **inner)


def as_shown(value: V, *, secrets: bool) -> V:
    """The whole of it only if its owner has asked for that."""
    return value if secrets else players_copy(value)
