"""Every state that a document has had, written in the same commit as the change that made it.

A row's `delta` turns its state into that of the document's row before it, so any past state is
reached by walking back from the present one. A row whose `action` is "arrive" holds a state from
another library, and lists that state's `ancestors`. Any other row comes from all the rows before
it, and lists the names of the states that thinning has folded into it.
"""

import secrets
import time
import zlib
from collections.abc import Iterable, Iterator
from enum import IntFlag
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import Document
from escarmouche.documents.codec import decode, encode
from escarmouche.documents.deltas import delta, patched
from escarmouche.documents.kinds import kind_of
from escarmouche.library.assets import reference_to, store_pictures, without_pictures
from escarmouche.library.changes import Change, Gesture
from escarmouche.library.damaged import Damaged
from escarmouche.library.sql_schema import STATES

# The latest rows of the whole library can be undone after a restart, and are never thinned.
RECENT_ROWS = 2_000
_LARGEST_PLAIN = 200
_PAGE = 200
State = Row[Any]
_FACTS = [each for each in STATES.c if each.name != "delta"]
_INSERT = insert(STATES)
_OWN = STATES.c.document == bindparam("key")
_EARLIER = (
    select(STATES)
    .where(_OWN, STATES.c.position < bindparam("before"))
    .order_by(STATES.c.position.desc())
    .limit(_PAGE)
)


class Mark(IntFlag):
    # Another library has this state, or may have it. It is never thinned.
    SHARED = 1
    # We hold only the players' copy of this state.
    PLAYERS_COPY = 2
    # Its merge was undone, so its changes count as not yet taken.
    FORGOTTEN = 4
    # Its change shows in the library's list, or made the document.
    LISTED = 8
    CREATED = 16
    # It is just the state that arrived in the row before it.
    AS_ARRIVED = 32


def pictures_key(document_id: str) -> str:
    """Under which the pictures of a document's past states are kept."""
    return f"{document_id} past"


def label_text(label: object) -> str:
    """A message is stored with its values, so that it reads in the language of the moment."""
    if not isinstance(label, Message):
        label = Message("{action}", action=label)
    values = {key: str(each) for key, each in label.values.items()}
    return msgspec.json.encode((label.template, values)).decode()


def label_of(state: State) -> Message:
    template, values = msgspec.json.decode(state.label or '["{action}", {"action": ""}]')
    return Message(template, **values)


def _with_references(value: Any, pictures: dict[str, bytes]) -> Any:
    if isinstance(value, bytes):
        return reference_to(value, pictures) if value else value
    if isinstance(value, dict):
        return {key: _with_references(each, pictures) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_with_references(each, pictures) for each in value]
    return value


def way_back(
    state: Document | None, earlier: Document | None, pictures: dict[str, bytes]
) -> bytes | None:
    """The pictures that it refers to join `pictures`. None means that there is no way back."""
    if earlier is not None and earlier is state:
        return b"{}"
    if earlier is None or isinstance(earlier, Damaged):
        return None
    if type(state) is not type(earlier) or state is None:
        whole, held = without_pictures(earlier)
        pictures |= held
        return zlib.compress(b"[" + encode(whole), 1)
    steps: Any = delta(state, earlier)
    if kind_of(state).code.with_pictures:
        steps = _with_references(msgspec.to_builtins(steps, builtin_types=[bytes]), pictures)
    written = msgspec.json.encode(steps)
    return zlib.compress(written, 1) if len(written) > _LARGEST_PLAIN else written


def _gone_back(state: Document | None, way: bytes | None) -> Document | None:
    """A damaged row ends the history there, and never keeps the document from opening."""
    try:
        written = way if way is None or way.startswith(b"{") else zlib.decompress(way)
        if written and written.startswith(b"["):
            return decode(written[1:])
        return patched(state, msgspec.json.decode(written)) if state and written else None
    except (InputError, zlib.error, msgspec.MsgspecError, LookupError, TypeError, ValueError):
        return None


def record(connection: Connection, change: Change, gesture: Gesture) -> None:
    before, after = (each.document if each else None for each in (change.before, change.after))
    pictures: dict[str, bytes] = {}
    row = {
        "document": change.id,
        "date": time.time(),
        "place": "gone" if change.after is None else "bin" if change.after.binned else "library",
        "step": gesture.step,
        "label": label_text(gesture.label) if gesture.label else "",
        "owner": gesture.owner,
    }
    if (arrival := change.arrival) and gesture.action == "do":
        marks = Mark.SHARED | Mark.PLAYERS_COPY if arrival.is_players_copy else Mark.SHARED
        theirs = {
            "state": arrival.state,
            "action": "arrive",
            "marks": marks.value,
            "ancestors": " ".join(arrival.ancestors),
            "place": "bin" if arrival.is_binned else "library",
            "delta": way_back(arrival.document, before, pictures),
        }
        connection.execute(_INSERT, row | theirs)
        before = arrival.document
    marks = Mark.LISTED if change.restores or change.changes_the_list else Mark(0)
    if arrival and after == arrival.document and gesture.action == "do":
        marks |= Mark.AS_ARRIVED
    own = {
        "state": secrets.token_hex(8),
        "action": gesture.action,
        "marks": (marks if change.before else marks | Mark.CREATED).value,
        "ancestors": "",
        "delta": way_back(after, before, pictures),
    }
    connection.execute(_INSERT, row | own)
    if pictures:
        store_pictures(connection, pictures_key(change.id), pictures, set(), are_all=False)
    if gesture.action != "do":
        marked = STATES.c.marks.bitwise_or(Mark.FORGOTTEN.value)
        connection.execute(
            update(STATES)
            .where(STATES.c.document == change.id, STATES.c.step == gesture.step)
            .where(STATES.c.action == "arrive")
            .values(marks=marked if gesture.action == "undo" else marked - Mark.FORGOTTEN.value)
        )


def walk(
    connection: Connection, document_id: str, present: Document | None
) -> Iterator[tuple[State, Document | None]]:
    """Its states from the newest, with references for some pictures. One that is lost is None."""
    before = 2**62
    while rows := connection.execute(_EARLIER, {"key": document_id, "before": before}).all():
        for row in rows:
            yield row, present
            present, before = _gone_back(present, row.delta), row.position


def states_of(connection: Connection, ids: Iterable[str] | None = None) -> dict[str, list[State]]:
    """Without their deltas, and the oldest first. With no `ids`, those of every document."""
    query, found = select(*_FACTS).order_by(STATES.c.position), dict[str, list[State]]()
    if ids is not None:
        return {key: list(connection.execute(query.where(_OWN), {"key": key})) for key in ids}
    for row in connection.execute(query):
        found.setdefault(row.document, []).append(row)
    return found


def shared_states(connection: Connection) -> list[State]:
    is_shared = STATES.c.marks.bitwise_and(Mark.SHARED.value) != 0
    return list(connection.execute(select(*_FACTS).where(is_shared).order_by(STATES.c.position)))


def first_recent(connection: Connection) -> int:
    return (connection.scalar(select(func.max(STATES.c.position))) or 0) - RECENT_ROWS


def recent_states(connection: Connection) -> list[State]:
    query = select(*_FACTS).where(STATES.c.position > first_recent(connection))
    return list(connection.execute(query.order_by(STATES.c.position)))


def share(connection: Connection, ids: Iterable[str] | None = None) -> None:
    """Marks the present state of these documents, or of all, as one that has been sent out."""
    latest = select(func.max(STATES.c.position)).group_by(STATES.c.document)
    marking = update(STATES).values(marks=STATES.c.marks.bitwise_or(Mark.SHARED.value))
    if ids is None:
        connection.execute(marking.where(STATES.c.position.in_(latest)))
    for key in ids or ():
        connection.execute(marking.where(STATES.c.position.in_(latest.where(_OWN))), {"key": key})
