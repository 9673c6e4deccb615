"""What a file says of its document's past: its `uid`, and the states that it comes from.

A state is named by random hexadecimal figures. The first of a file's `ancestors` is the state that
was written, followed by a dot and a checksum, which shows whether the file was edited since.
A "p" after a name means that the writer had only the players' copy of that state.
"""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec

from escarmouche.common.values import Document, Many, Value
from escarmouche.documents.schema import convert

PLAYERS_MARK = "p"


class Ancestry(Value, frozen=True):
    """The newest state comes first."""

    uid: Annotated[str, msgspec.Meta(pattern=r"^[\w.:-]{0,100}$")] = ""
    ancestors: Many[Annotated[str, msgspec.Meta(pattern=r"^[0-9a-z.]{1,64}$")]] = ()


@dataclass(frozen=True, slots=True)
class Arrival:
    """A state that comes from elsewhere. One that `was_edited` by hand gets a name of its own."""

    uid: str
    state: str
    ancestors: tuple[str, ...]
    document: Document
    is_players_copy: bool = False
    was_edited: bool = False
    is_binned: bool = False


def bare_state(name: str) -> str:
    """Without its marks."""
    return name.rstrip("p~")


def _checksum(data: dict[str, Any], seed: str = "") -> str:
    """The same whatever the order of the keys, and whether a whole number is written "2.0"."""
    written = re.sub(rb"\.0\b", b"", msgspec.json.encode(data, order="sorted"))
    return hashlib.sha256(seed.encode() + written).hexdigest()[:16]


def with_ancestry(data: dict[str, Any], ancestry: Ancestry) -> dict[str, Any]:
    state, *older = ancestry.ancestors
    return {**data, "uid": ancestry.uid, "ancestors": [f"{state}.{_checksum(data)}", *older]}


def take_ancestry(data: dict[str, Any]) -> Callable[[Document], Arrival] | None:
    """Takes it out of a file's data. What it gives needs only the document, once that is read."""
    given = {key: value for key in ("uid", "ancestors") if (value := data.pop(key, None))}
    if not (found := convert(given, Ancestry)).uid:
        return None
    first, *older = found.ancestors or ("",)
    state, _, checksum = first.partition(".")
    was_edited, is_players_copy = checksum != _checksum(data), state.endswith(PLAYERS_MARK)
    if was_edited:
        state, older = _checksum(data, found.uid + state), list(filter(None, (state, *older)))
    return lambda document: Arrival(
        found.uid, bare_state(state), tuple(older), document, is_players_copy, was_edited
    )


@dataclass(frozen=True, slots=True)
class Kinship:
    """How an arrival stands to a document of ours. `base` is the nearest state that both had.

    A `sibling` is the same file with other edits by hand, which we have merged before.
    One that `is_known` brings nothing that we have not already taken or refused.
    """

    document_id: str
    base: Document | None = None
    sibling: Document | None = None
    lacks_secrets: bool = False
    was_binned: bool = False
    is_known: bool = False
