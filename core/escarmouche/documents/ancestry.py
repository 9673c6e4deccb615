"""What a file says of its document's past: its `uid`, and the states that it comes from.

A state is named by random hexadecimal figures. The first of a file's `ancestors` is the state that
was written, followed by a dot and a checksum, which shows whether the file was edited since.
A "p" after a name means that the writer had only the players' copy of that state. A file that was
edited by hand is named after the state that was written, with an "h" and its new checksum.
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
    """A state that comes from elsewhere."""

    uid: str
    state: str
    ancestors: tuple[str, ...]
    document: Document
    is_players_copy: bool = False
    is_binned: bool = False


def bare_state(name: str) -> str:
    """Without its marks."""
    return name.rstrip("p~")


def edited_from(name: str) -> str:
    """The state whose file was edited by hand to give this one, if any."""
    return name.rpartition("h")[0]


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
    is_players_copy = state.endswith(PLAYERS_MARK)
    if checksum != _checksum(data):
        older = list(filter(None, (state, *older)))
        state = f"{bare_state(state)[:40]}h{_checksum(data, found.uid + state)}"
    return lambda document: Arrival(
        found.uid, bare_state(state), tuple(older), document, is_players_copy
    )


@dataclass(frozen=True, slots=True)
class Kinship:
    """How an arrival stands to a document of ours. `base` is the nearest state that both had.

    `siblings` are edits by hand that we have merged, and whose changes it may hold too. If we lack
    one of them, it `may_repeat` changes that we cannot tell. One that `is_known` brings nothing
    that we have not already taken or refused.
    """

    document_id: str
    base: Document | None = None
    siblings: tuple[Document, ...] = ()
    may_repeat: bool = False
    lacks_secrets: bool = False
    was_binned: bool = False
    is_known: bool = False
