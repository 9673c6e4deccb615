"""Documents to and from JSON. The library stores its documents the same way."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

import msgspec
from msgspec.structs import fields, replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import fold, read_number
from escarmouche.common.values import FORMAT_VERSION, Document
from escarmouche.documents.ancestry import Ancestry, Arrival, take_ancestry, with_ancestry
from escarmouche.documents.kinds import KINDS, Kind, kind_of
from escarmouche.documents.schema import convert, tidied
from escarmouche.documents.versions import as_written

_LARGEST_INDENTED = 1_000_000


@dataclass(frozen=True, slots=True)
class Reading:
    """A document, and what the user should know about the way it was read."""

    document: Document
    warnings: tuple[str, ...] = ()
    unknown_keys: tuple[str, ...] = ()
    arrival: Arrival | None = None


def encode(document: Document) -> bytes:
    return msgspec.json.encode(as_written(kind_of(document).packed(document)))


def pretty_json(data: object, ancestry: Ancestry | None = None) -> bytes:
    """A very large document is not indented, which would more than double its size."""
    if not isinstance(data, Document):
        return msgspec.json.format(msgspec.json.encode(as_written(data)), indent=2) + b"\n"
    plain: Any = as_written(kind_of(data).as_file(data))
    written = msgspec.json.encode(with_ancestry(plain, ancestry) if ancestry else plain)
    if len(written) <= _LARGEST_INDENTED:
        written = msgspec.json.format(written, indent=2)
    return written + b"\n"


def decode(body: bytes | str, *, is_whole: bool = True) -> Document:
    """Read back what `encode` wrote, or only some items of its long field."""
    try:
        return from_stored(msgspec.json.decode(body), is_whole=is_whole)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise damaged() from error


def decode_parts(kind: Kind, body: bytes, items: bytes) -> Document:
    """A body, and the JSON array of its long field's items.

    What this version wrote encodes to the same bytes again, and needs no upgrade.
    """
    field = kind.code.long_field
    with suppress(msgspec.DecodeError, UnicodeError):
        head = msgspec.json.decode(body, type=kind.type)
        if head.version == FORMAT_VERSION and msgspec.json.encode(head) == body:
            wanted = next(each.type for each in fields(kind.type) if each.name == field)
            values = msgspec.json.decode(items, type=wanted)
            if msgspec.json.encode(values) == items:
                return kind.unpacked(_checked(replace(head, version=1, **{field: values})))
    try:
        data = msgspec.json.decode(body, type=dict)
        data[field] = msgspec.json.decode(items)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise damaged() from error
    return from_stored(data)


def damaged() -> InputError:
    return InputError(Message("The stored document is damaged."))


def from_stored(data: Any, *, is_whole: bool = True) -> Document:
    """A field that this version lacks is refused, as the next edit would drop it."""
    kind = _upgraded(data)
    document = _checked(convert(data, kind.type), is_whole=is_whole)
    unknown: list[str] = []
    # Comparing is far quicker than looking. A part is only ever checked as it is being written.
    if is_whole and msgspec.json.encode(document) != msgspec.json.encode(data):
        tidied(data, kind.type, unknown)
    for key in unknown:
        raise InputError(Message("This comes from a newer version. Update Escarmouche."), key)
    return kind.unpacked(document)


def read_json(text: str) -> Reading:
    """Read a user's file, in which anything may be wrong."""
    unknown: list[str] = []
    data = _with_tidy_heading(parsed_json(text))
    arriving = take_ancestry(data) if isinstance(data, dict) else None
    kind = _upgraded(data)
    try:
        document = kind.from_file(convert(tidied(data, kind.type, unknown), kind.type))
    except RecursionError:
        raise _too_deep() from None
    document = kind.vetted(_checked(kind.respelt(document)))
    warnings = (tr("Unknown key “{key}”, ignored.", key=key) for key in unknown)
    return Reading(
        document, tuple(warnings), tuple(unknown), arriving(document) if arriving else None
    )


def _with_tidy_heading(data: object) -> object:
    if isinstance(data, dict):
        for key in [key for key in data if fold(key) in ("kind", "version")]:
            value = data.pop(key)
            if isinstance(value, str):
                value = read_number(value) or fold(value)
            data[fold(key)] = value
    return data


def _without_asides(text: str) -> str:
    """Comments and trailing commas become spaces, so that faults keep their line and column."""

    def blanked(found: re.Match[str]) -> str:
        return found[0] if found[0].startswith('"') else re.sub(r"[^\n]", " ", found[0])

    string = r'"(?:\\.|[^"\\])*+"?'
    for aside in (r"(?://|#)[^\n]*|/\*.*?(?:\*/|\Z)|\xa0", r",(?=\s*+[}\]])"):
        text = re.sub(f"{string}|{aside}", blanked, text, flags=re.DOTALL)
    return text


def _loaded(text: str) -> object:
    load = partial(json.loads, object_pairs_hook=_without_repeats, parse_float=_whole_if_possible)
    try:
        return load(text)
    except json.JSONDecodeError:
        return load(_without_asides(text))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data: dict[str, object] = {}
    for key, value in pairs:
        if key in data and data[key] != value:
            raise InputError(Message("The key “{key}” is given twice, with two values.", key=key))
        data[key] = value
    return data


def _whole_if_possible(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def _too_deep() -> InputError:
    return InputError(Message("The file is nested too deeply, or a number is too long."))


def parsed_json(text: str) -> object:
    try:
        data = _loaded(text)
        # JSON can spell half a character, which nothing can store.
        json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        place = Message("line {line}, column {column}", line=error.lineno, column=error.colno)
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise InputError(Message("The file ends too early: it is cut off."), place) from None
        message = Message("This is not valid JSON: check the commas, quotes and brackets.")
        raise InputError(message, place) from None
    except UnicodeError:
        raise InputError(Message("A text holds an invalid Unicode character.")) from None
    except (RecursionError, ValueError):
        raise _too_deep() from None
    return data


def _upgraded(data: object) -> Kind:
    """Brings the data to its kind's present format, in place."""
    if not isinstance(data, dict) or "kind" not in data:
        raise InputError(Message("This is not an Escarmouche document: it has no “kind”."))
    kind = KINDS.get(str(data["kind"]))
    if kind is None:
        message = Message(
            "Unknown kind “{kind}”. This version reads: {kinds}.",
            kind=data["kind"],
            kinds=", ".join(KINDS),
        )
        raise InputError(message, "kind")
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise InputError(
            Message("The format's version is required, as a number from 1."), "version"
        )
    if version > FORMAT_VERSION:
        message = Message(
            "Format version {version} is newer than this program, which reads up to {known}. "
            "Update Escarmouche.",
            version=version,
            known=FORMAT_VERSION,
        )
        raise InputError(message, "version")
    kind.upgrade(data)
    return kind


def _checked(document: Document, *, is_whole: bool = True) -> Document:
    for contradiction in chain(
        document.contradictions(), document.broken_links() if is_whole else ()
    ):
        raise contradiction
    return document
