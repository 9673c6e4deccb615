"""How two copies of a document differ, field by field. Whatever differs is named."""

import datetime
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct

from escarmouche.common.language import labelled, number_text, some_of, tr
from escarmouche.common.text import DASH, one_line, shortened, signed
from escarmouche.common.values import Document
from escarmouche.common.vocabulary import Term
from escarmouche.documents.field_words import field_name, value_name

# The record of play, which cannot be made again. Nothing is dropped from it unasked.
PLAYED = ("players", "rounds", "journal", "turns")
# An item is known by the first of these that it has, whatever else changes in it.
_IDENTITIES = ("label", "id", "name", "text", "file", "players", "profile")
_MOST_NAMED = 8


@dataclass(frozen=True, slots=True)
class Difference:
    """`field` is the document's own, by its key in files. `removes` is for a value that goes."""

    field: str
    text: str
    removes: bool = False

    @property
    def drops_play(self) -> bool:
        return self.removes and self.field in PLAYED


def compared(old: Document, new: Document) -> list[Difference]:
    """What would change if the new one replaced the old. What it would drop comes first."""
    game = str(old.__struct_config__.tag).partition("-")[0]
    found = [
        Difference(key, text, removes)
        for key, before, after in _differing_fields(old, new)
        for text, removes in _Place(game, key, (field_name(game, key),)).changes(before, after)
    ]
    return sorted(found, key=lambda each: (not each.drops_play, not each.removes))


def summary(differences: Sequence[Difference]) -> list[str]:
    """At most a few lines for each field, so that every field is named."""
    by_field: dict[str, list[str]] = {}
    for each in differences:
        by_field.setdefault(each.field, []).append(each.text)
    lines = []
    for texts in by_field.values():
        lines += texts[:_MOST_NAMED]
        if len(texts) > _MOST_NAMED:
            lines[-1] += f" ({tr('and {count} more', count=len(texts) - _MOST_NAMED)})"
    return lines


def _differing_fields(old: Struct, new: Struct) -> Iterator[tuple[str, Any, Any]]:
    for name, key in zip(old.__struct_fields__, old.__struct_encode_fields__, strict=True):
        if key != "version" and getattr(old, name) != getattr(new, name):
            yield key, getattr(old, name), getattr(new, name)


def _identity(item: object, place: int) -> Hashable:
    if not isinstance(item, Struct):
        return item
    names = (getattr(item, name, None) for name in _IDENTITIES)
    return next((each for each in names if each and isinstance(each, Hashable)), place)


def _unshared(items: Sequence[Any], others: Sequence[Any]) -> list[tuple[int, Any]]:
    """The items that the others do not have just the same, each with its place."""
    left: dict[bytes, int] = defaultdict(int)
    for each in others:
        left[msgspec.json.encode(each)] += 1
    found = []
    for place, each in enumerate(items):
        left[written := msgspec.json.encode(each)] -= 1
        if left[written] < 0:
            found.append((place, each))
    return found


@dataclass(frozen=True, slots=True)
class _Place:
    """Where a value is: the `key` of the nearest field, and the words that lead to it."""

    game: str
    key: str
    path: tuple[str, ...]

    def within(self, key: str, word: str) -> "_Place":
        return _Place(self.game, key, (*self.path, word) if word else self.path)

    def says(self, text: str) -> str:
        return labelled(", ".join(self.path), text)

    def changes(self, old: Any, new: Any) -> Iterator[tuple[str, bool]]:
        """Each in words, and whether a value goes."""
        if isinstance(old, Struct) and type(old) is type(new) and not isinstance(old, Term):
            for key, before, after in _differing_fields(old, new):
                yield from self.within(key, field_name(self.game, key)).changes(before, after)
        elif isinstance(old, dict):
            for key in {**old, **new}:
                if old.get(key) != new.get(key):
                    inner = self.within(self.key, value_name(self.game, self.key, key))
                    yield from inner.changes(old.get(key), new.get(key))
        elif self.key == "turns":
            yield from self._turns(old, new)
        elif isinstance(old, tuple) and isinstance(new, tuple) and self.key != "scores":
            yield from self._items(old, new)
        elif isinstance(old, bytes) and old and new:
            yield self.says(tr("another picture")), True
        elif isinstance(old, str) and isinstance(new, str) and "\n" in old + new:
            yield from self._items(tuple(old.splitlines()), tuple(new.splitlines()))
        else:
            is_gone = bool(old) and new in (None, "", b"")
            yield self.says(f"{self._word(old)} → {self._word(new)}"), is_gone

    def _turns(self, old: Sequence[object], new: Sequence[object]) -> Iterator[tuple[str, bool]]:
        """Once two fights have parted, none of their later turns is the same."""
        pairs = enumerate(zip(old, new, strict=False))
        shared = next((at for at, (one, other) in pairs if one != other), min(len(old), len(new)))
        if gone := len(old) - shared:
            yield self.says(tr("{count} would go", count=gone)), True
        if come := len(new) - shared:
            yield self.says(tr("{count} would be added", count=come)), False

    def _items(self, old: Sequence[Any], new: Sequence[Any]) -> Iterator[tuple[str, bool]]:
        gone, come = _unshared(old, new), _unshared(new, old)
        if not (gone or come):
            yield self.says(tr("another order")), False
        waiting: dict[Hashable, deque[tuple[int, Any]]] = defaultdict(deque)
        for place, item in come:
            waiting[_identity(item, place)].append((place, item))
        lost = []
        for place, item in gone:
            if partners := waiting[_identity(item, place)]:
                inner = self.within(self.key, self._word(item, place))
                yield from inner.changes(item, partners.popleft()[1])
            else:
                lost.append((place, item))
        if lost:
            yield self._listed(tr("{count} would go", count=len(lost)), lost), True
        if added := sorted(
            (each for rest in waiting.values() for each in rest), key=lambda each: each[0]
        ):
            yield self._listed(tr("{count} would be added", count=len(added)), added), False

    def _listed(self, head: str, items: Sequence[tuple[int, Any]]) -> str:
        if self.key in ("walls", "fog", "obstacles"):
            return self.says(head)
        names = [self._word(item, place) for place, item in items]
        return self.says(f"{head} ({some_of(names, _MOST_NAMED)})")

    def _word(self, value: Any, place: int | None = None) -> str:
        match value:
            case bool():
                return tr("yes") if value else tr("no")
            case None | "" | b"":
                return DASH
            case int() | float():
                return number_text(value)
            case str():
                return shortened(one_line(value_name(self.game, self.key, value)))
            case Term() | datetime.date():
                return shortened(str(value))
            case bytes():
                return tr("a picture")
            case tuple():
                return " / ".join(map(self._word, value))
        for name in ("label", "name", "text", "file", "players", "profile", "picture"):
            if (own := getattr(value, name, None)) and not isinstance(own, dict):
                return self._word(own)
        if hasattr(value, "amount") and hasattr(value, "subject"):  # a line of a ledger
            return f"{signed(value.amount)} {self._word(value.note or value.subject)}"
        return tr("yes") if place is None else tr("no. {number}", number=place + 1)
