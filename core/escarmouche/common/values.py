"""The base of all stored values, and the limits of their fields."""

import uuid
from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, Self, TypeVar

from msgspec import NODEFAULT, Meta, Struct, field
from msgspec.structs import FieldInfo, fields, replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message

T = TypeVar("T")
MOST_ITEMS = 20_000

Name = Annotated[str, Meta(pattern=r"\S", max_length=2_000)]
Line = Annotated[str, Meta(max_length=2_000)]
Prose = Annotated[str, Meta(max_length=1_000_000)]
Count = Annotated[int, Meta(ge=0, le=9_999)]
Modifier = Annotated[int, Meta(ge=-999, le=999)]
Measure = Annotated[int, Meta(ge=0, le=1_000_000)] | Annotated[float, Meta(ge=0, le=1_000_000)]
Many = Annotated[tuple[T, ...], Meta(max_length=MOST_ITEMS)]
# Marks a field that came with format 2. A file that uses none is still written as format 1.
SINCE_2 = Meta(extra={"since": 2})
SINCE_3 = Meta(extra={"since": 3})
# The newest format, which every kind reads.
FORMAT_VERSION = 3

# Each new field takes one of these two marks. A players' copy has a private one at its default.
PRIVATE = Meta(extra={"private": True})
PUBLIC = Meta(extra={"private": False})
# In a merge, a number takes both sides' changes, and a list takes both sides' new lines even if
# they are alike. On a dict, this holds for each of its numbers.
ADDS = Meta(extra={"adds": True})


class Value(Struct, frozen=True, gc=False):
    """Never changes: an edit makes a new one with `msgspec.structs.replace`.

    It can therefore be in no cycle, and Python's collector need not pause to look at it.
    """

    # The format that brought it, for one that joins an older union.
    SINCE: ClassVar[int] = 1

    def without_secrets(self) -> Self:
        """Takes out the secrets that are less than a whole field, such as one line of a journal.

        Only `players_copy` calls it, which then empties the private fields.
        """
        return self


class Document(Value, frozen=True, kw_only=True, tag_field="kind"):
    """What the library keeps and an exchange file holds.

    Its `version` is always 1 here: the codec gives each file the version that it needs.
    """

    version: int = 1
    name: Name
    notes: Annotated[Prose, PRIVATE] = ""

    @property
    def campaign_key(self) -> str:
        """The campaign that it belongs to, if any."""
        return ""

    @property
    def is_for_players(self) -> bool:
        """Whether its players' copy goes out with an export of the library for the players."""
        return False

    @property
    def frozen_reason(self) -> Message | None:
        """Why the stored document must never change, if so."""
        return None

    @property
    def heirlooms(self) -> Sequence[str]:
        """The names of what has a life of its own in it. Nothing drops one without asking."""
        return ()

    def with_secrets_of(self, old: Self) -> Self:
        """A players' copy comes back with its private fields empty, which must not erase ours."""
        private = (each.name for each in fields(type(self)) if mark_of(each, "private"))
        return replace(self, **{key: getattr(self, key) or getattr(old, key) for key in private})

    def contradictions(self) -> Iterator[InputError]:
        """Faults between fields that are each valid alone. Such a document is never stored."""
        return iter(())

    def broken_links(self) -> Iterator[InputError]:
        """The contradictions that only show in the whole document, never in a part of it."""
        return iter(())


def mark_of(field: FieldInfo, name: str) -> int | None:
    """What its annotation says under "since", "private" or "adds", or None."""
    extras = (each.extra or {} for each in getattr(field.type, "__metadata__", ()))
    return next((each[name] for each in extras if name in each), None)


def default_of(field: FieldInfo) -> object:
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


def fresh_key() -> str:
    return uuid.uuid4().hex


class CampaignDocument(Document, frozen=True, kw_only=True):
    """A document that groups others. They hold its `key` in their `campaign` field."""

    key: Name = field(default_factory=fresh_key)

    @property
    def campaign_key(self) -> str:
        return self.key

    @property
    def is_for_players(self) -> bool:
        return True


class KeyedDocument(Document, frozen=True, kw_only=True):
    """One that others refer to, whatever it is renamed to. Until it has a key, its name serves."""

    key: Annotated[Line, SINCE_2] = ""

    def first_key(self) -> str:
        """The key that it takes when it is first renamed."""
        return self.name


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def removed(items: tuple[T, ...], *indexes: int) -> tuple[T, ...]:
    gone = set(indexes)
    return tuple(item for index, item in enumerate(items) if index not in gone)


def inserted(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index:])


def moved(items: tuple[T, ...], index: int, before: int) -> tuple[T, ...]:
    """Move an item in front of the one now at `before`."""
    return inserted(removed(items, index), before - (before > index), items[index])
