"""Reading and writing users' files."""

import codecs
import errno
import os
import re
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.text import fold
from escarmouche.common.values import Document
from escarmouche.exchange.documents import Reading, pretty_json, read_json

LARGEST_FILE_MB = 50

_SYSTEM_FAULTS = {
    errno.ENOENT: Message("No such file or folder."),
    errno.EACCES: Message("Permission denied."),
    errno.EISDIR: Message("This is a folder, not a file."),
    errno.ENOTDIR: Message("This is a file, not a folder."),
    errno.EEXIST: Message("This is a file, not a folder."),
    errno.ENOSPC: Message("The disk is full."),
    errno.EROFS: Message("The disk is read-only."),
}
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with a file into an error that names it."""
    try:
        yield
    except InputError as error:
        raise error.within(str(path)) from None
    except OSError as error:
        fallback = Message("The system refused: {reason}", reason=error.strerror or error)
        raise InputError(_SYSTEM_FAULTS.get(error.errno or 0, fallback), str(path)) from error


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        content = file.read(LARGEST_FILE_MB * 2**20 + 1)
    if len(content) > LARGEST_FILE_MB * 2**20:
        raise InputError(Message("The file is larger than {size} MB.", size=LARGEST_FILE_MB))
    return content


def _decoded(content: bytes) -> tuple[str, tuple[str, ...]]:
    """The text of a file as editors save it, and a warning if the encoding is a guess."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in content[:2]:
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    with suppress(UnicodeError):
        return content.decode(encoding), ()
    warning = tr("The file is not in UTF-8. It was read as Windows-1252: check the accents.")
    return content.decode("cp1252", errors="replace"), (warning,)


def read_file(path: Path) -> Reading:
    """Read an exchange file or a BattleScribe catalogue, recognised by its content."""
    with blaming(path):
        if path.is_dir() and not files_in(path):
            raise InputError(Message("This folder holds no file."))
        content = read_bytes(path)
        text, warnings = _decoded(content)
        start = text.lstrip()[:1]
        if not start:
            raise InputError(Message("The file is empty."))
        if start == "<":
            from escarmouche.exchange.battlescribe import read_catalogue

            reading = read_catalogue(text, beside=path.parent)
        elif start in "{[":
            reading = read_json(text)
        else:
            raise InputError(
                Message("This is neither an Escarmouche file (.json) nor a catalogue (.cat).")
            )
    named = tuple(labelled(path.name, warning) for warning in warnings + reading.warnings)
    return Reading(reading.document, named)


def files_in(folder: Path) -> list[Path]:
    with blaming(folder):
        return sorted(p for p in folder.iterdir() if p.is_file() and not p.name.startswith("."))


def with_folders_opened(paths: Iterable[Path]) -> list[Path]:
    """Each folder replaced by its files. An empty one stays, to be refused by name."""
    return [file for path in paths for file in (path.is_dir() and files_in(path)) or [path]]


def write_file(path: Path, content: bytes) -> None:
    """Write under a temporary name and rename, so that a failure leaves the old file whole."""
    temporary = path.parent / f".{uuid.uuid4().hex}.tmp"
    with blaming(path):
        try:
            with temporary.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            with suppress(OSError):
                temporary.unlink()


def safe_stem(name: str) -> str:
    """A document's name as a file name that every system accepts."""
    stem = " ".join(re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', " ", name).split())
    stem = stem.encode()[:150].decode(errors="ignore").strip(". -") or "document"
    return f"_{stem}" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def export_to_folder(documents: list[Document], folder: Path) -> list[Path]:
    """Write one file for each document. No file is overwritten, and none is written twice."""
    with blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        existing = {fold(path.name): path for path in folder.iterdir()}
        written: dict[str, Path] = {}
        for document in documents:
            content, stem = pretty_json(document), safe_stem(document.name)
            name, copy = f"{stem}.json", 1
            while fold(name) in written or not _is_free(existing.get(fold(name)), content):
                copy += 1
                name = f"{stem} ({copy}).json"
            written[fold(name)] = existing.get(fold(name), folder / name)
            write_file(written[fold(name)], content)
    return list(written.values())


def _is_free(existing: Path | None, content: bytes) -> bool:
    return existing is None or (existing.is_file() and existing.read_bytes() == content)
