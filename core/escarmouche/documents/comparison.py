"""How two copies of a document differ, field by field. Whatever differs is named."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct

from escarmouche.common.language import labelled, number_text, some_of, tr
from escarmouche.common.text import DASH, one_line, shortened, signed
from escarmouche.common.values import Document
from escarmouche.documents.deltas import shared_start
from escarmouche.documents.field_words import changed_scores, field_name, value_name
from escarmouche.documents.kinds import kind_of
from escarmouche.documents.matching import identity_of, paired

# The record of play, which cannot be made again. Nothing is dropped from it unasked.
PLAYED = ("players", "rounds", "journal", "turns", "heirlooms")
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


def compared(old: Document, new: Document, *, is_past: bool = False) -> list[Difference]:
    """What would change if the new one replaced the old. What it would drop comes first."""
    top = Place.at_top(old, is_past=is_past)
    found = [
        Difference(key, text, removes)
        for key, before, after in _differing_fields(old, new)
        for text, removes in top.at_field(key).changes(before, after)
    ]
    scores = (Difference("profile", text) for text in changed_scores(old, new))
    lost = () if is_past else Counter(old.heirlooms) - Counter(new.heirlooms)
    found += [
        Difference("heirlooms", tr("The god-weapon “{name}” would go.", name=e), True) for e in lost
    ]
    return sorted((*scores, *found), key=lambda each: (not each.drops_play, not each.removes))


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


def is_whole(value: object) -> bool:
    """A struct that says itself in words, as a name or a purse does, is one value to the user."""
    return isinstance(value, Struct) and type(value).__str__ is not object.__str__


def _unshared(items: Sequence[Any], others: Sequence[Any]) -> list[tuple[int, Any]]:
    """The items that the others do not have just the same, each with its place."""
    left = Counter(map(msgspec.json.encode, others))
    found = []
    for place, each in enumerate(items):
        left[written := msgspec.json.encode(each)] -= 1
        if left[written] < 0:
            found.append((place, each))
    return found


@dataclass(frozen=True, slots=True)
class Place:
    """Where a value is: the `key` of the nearest field, and the words that lead to it."""

    game: str
    key: str
    path: tuple[str, ...]
    # Whether it tells of a change that somebody has made, and not of one that would be.
    is_past: bool

    @staticmethod
    def at_top(document: Document, *, is_past: bool) -> "Place":
        return Place(kind_of(document).game, "", (), is_past)

    def within(self, key: str, word: str) -> "Place":
        return Place(self.game, key, (*self.path, word) if word else self.path, self.is_past)

    def at_field(self, key: str) -> "Place":
        return self.within(key, field_name(self.game, key))

    def going(self, count: int) -> str:
        return (
            tr("{count} fewer", count=count)
            if self.is_past
            else tr("{count} would go", count=count)
        )

    def coming(self, count: int) -> str:
        if self.is_past:
            return tr("{count} more", count=count)
        return tr("{count} would be added", count=count)

    def says(self, text: str) -> str:
        return labelled(", ".join(self.path), text)

    def changes(self, old: Any, new: Any) -> Iterator[tuple[str, bool]]:
        """Each in words, and whether a value goes."""
        if isinstance(old, Struct) and type(old) is type(new) and not is_whole(old):
            for key, before, after in _differing_fields(old, new):
                yield from self.at_field(key).changes(before, after)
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
            yield self.says(f"{self.word(old)} → {self.word(new)}"), is_gone

    def _turns(self, old: Sequence[object], new: Sequence[object]) -> Iterator[tuple[str, bool]]:
        """Once two fights have parted, none of their later turns is the same."""
        shared = shared_start(old, new)
        if gone := len(old) - shared:
            yield self.says(self.going(gone)), True
        if come := len(new) - shared:
            yield self.says(self.coming(come)), False

    def _items(self, old: Sequence[Any], new: Sequence[Any]) -> Iterator[tuple[str, bool]]:
        gone, come = _unshared(old, new), _unshared(new, old)
        if not (gone or come):
            yield self.says(tr("another order")), False
        pairs = paired(
            [each for _, each in gone], [each for _, each in come], adds=self.key == "experience"
        )
        if self.key in PLAYED and not self.is_past:
            # A line that gives way to another is lost, however alike the two are.
            pairs = {
                at: other
                for at, other in pairs.items()
                if identity_of(gone[at][1]) == identity_of(come[other][1])
            }
        for at, other in sorted(pairs.items()):
            place, item = gone[at]
            yield from self.within(self.key, self.word(item, place)).changes(item, come[other][1])
        if lost := [each for at, each in enumerate(gone) if at not in pairs]:
            yield self.listed(lost, are_new=False), True
        taken = set(pairs.values())
        if added := [each for at, each in enumerate(come) if at not in taken]:
            yield self.listed(added, are_new=True), False

    def listed(self, items: Sequence[tuple[int, Any]], *, are_new: bool) -> str:
        head = self.coming(len(items)) if are_new else self.going(len(items))
        if self.key in ("walls", "fog", "obstacles"):
            return self.says(head)
        names = some_of([self.word(item, place) for place, item in items], _MOST_NAMED)
        if not self.is_past:
            return self.says(f"{head} ({names})")
        return self.says(
            tr("added {names}", names=names) if are_new else tr("removed {names}", names=names)
        )

    def word(self, value: Any, place: int | None = None) -> str:
        match value:
            case bool():
                return tr("yes") if value else tr("no")
            case None | "" | b"":
                return DASH
            case int() | float():
                return number_text(value)
            case str():
                return shortened(one_line(value_name(self.game, self.key, value)))
            case _ if is_whole(value) or isinstance(value, datetime.date):
                return shortened(str(value))
            case bytes():
                return tr("a picture")
            case tuple():
                return " / ".join(map(self.word, value))
        for name in ("label", "name", "text", "file", "players", "profile", "picture"):
            if (own := getattr(value, name, None)) and not isinstance(own, dict):
                return self.word(own)
        if hasattr(value, "amount") and hasattr(value, "subject"):  # a line of a ledger
            return f"{signed(value.amount)} {self.word(value.note or value.subject or ' ')}".strip()
        return tr("yes") if place is None else tr("no. {number}", number=place + 1)
