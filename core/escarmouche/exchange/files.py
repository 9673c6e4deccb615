"""Reading and writing users' files."""

import errno
import os
import re
import sys
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, some_of
from escarmouche.common.progress import Progress, counted, unwatched
from escarmouche.common.text import fold
from escarmouche.common.values import Document
from escarmouche.documents.ancestry import Ancestry
from escarmouche.documents.codec import pretty_json
from escarmouche.exchange.limits import LARGEST_FILE_MB

_SYSTEM_FAULTS = {
    errno.ENOENT: Message("No such file or folder."),
    errno.EACCES: Message("Permission denied."),
    errno.EISDIR: Message("This is a folder, not a file."),
    errno.ENOTDIR: Message("This is a file, not a folder."),
    errno.EEXIST: Message("This is a file, not a folder."),
    errno.EINVAL: Message("No file can have this name."),
    errno.ENOSPC: Message("The disk is full."),
    errno.EROFS: Message("The disk is read-only."),
}
_IN_USE = Message(
    "Another program, such as Excel, has this file open. Close it there, then try again."
)
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx", "icon\r")
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with a file into an error that names it."""
    try:
        yield
    except InputError as error:
        raise error.within(str(path)) from None
    except OSError as error:
        raise system_fault(error, path) from error


def system_fault(error: OSError, path: Path) -> InputError:
    if sys.platform == "win32" and error.errno == errno.EACCES:  # which has many causes there
        if os.access(path, os.W_OK) and path.is_file():
            return InputError(_IN_USE, str(path))
    fallback = Message("The system refused: {reason}", reason=error.strerror or error)
    return InputError(_SYSTEM_FAULTS.get(error.errno or 0, fallback), str(path))


def _refuse_a_folder(path: Path) -> None:
    if path.is_dir():  # Windows would only say that permission is denied
        raise InputError(_SYSTEM_FAULTS[errno.EISDIR])


def read_bytes(path: Path, most_mb: int = LARGEST_FILE_MB) -> bytes:
    _refuse_a_folder(path)
    with path.open("rb") as file:
        # In pieces, as asking for the limit at once would reserve that much for any file.
        content = b"".join(islice(iter(partial(file.read, 2**16), b""), 16 * most_mb + 1))
    if len(content) > most_mb * 2**20:
        raise InputError(Message("The file is larger than {size} MB.", size=most_mb))
    return content


def is_clutter(name: str) -> bool:
    """What systems and office programs leave in a folder, unseen by its owner."""
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def files_in(folder: Path) -> list[Path]:
    with blaming(folder):
        return sorted(p for p in folder.iterdir() if p.is_file() and not is_clutter(p.name))


def with_folders_opened(paths: Iterable[Path]) -> list[Path]:
    """Each folder replaced by its files. An empty one stays, to be refused by name."""
    return [file for path in paths for file in (path.is_dir() and files_in(path)) or [path]]


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # a network share may not offer it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def write_file(path: Path, content: bytes) -> None:
    """Write under a temporary name and rename, so that a failure leaves the old file whole."""
    temporary = path.parent / f".{uuid.uuid4().hex}.tmp"
    with blaming(path):
        _refuse_a_folder(path)
        try:
            with temporary.open("wb") as file:
                file.write(content)
                file.flush()
                _sync(file.fileno())
            temporary.replace(path)
        finally:
            with suppress(OSError):
                temporary.unlink()


def safe_stem(name: str) -> str:
    """A document's name as a file name that every system accepts."""
    stem = " ".join(re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', " ", name).split())
    stem = stem.encode()[:150].decode(errors="ignore").strip(". -") or "document"
    return f"_{stem}" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def exchange_file(document: Document, ancestry: Ancestry | None = None) -> bytes:
    """Nothing is written that could not be read back."""
    content = pretty_json(document, ancestry)
    if len(content) > LARGEST_FILE_MB * 2**20:
        message = Message(
            "Its file would be larger than {size} MB. Save the whole library as one file instead.",
            size=LARGEST_FILE_MB,
        )
        raise InputError(message, document.name)
    return content


def export_to_folder(
    documents: Sequence[tuple[Document, Ancestry | None]],
    folder: Path,
    progress: Progress = unwatched,
) -> tuple[list[Path], list[InputError]]:
    """Also gives the fault of each document that was left out."""
    faults = []

    def files() -> Iterator[tuple[str, bytes]]:
        for document, ancestry in counted(documents, progress):
            try:
                yield document.name, exchange_file(document, ancestry)
            except InputError as error:
                faults.append(error)

    return write_in_folder(folder, files(), ".json"), faults


def others_beside(written: Iterable[Path], folder: Path) -> list[InputError]:
    """A warning, if the players' copies lie beside files that may be whole ones."""
    own = set(written)
    names = [each.name for each in files_in(folder) if each.suffix == ".json" and each not in own]
    message = Message(
        "This folder also holds other files, which may have your secrets: {names}.",
        names=some_of(names, 8),
    )
    return [InputError(message, str(folder))] if names else []


def write_in_folder(folder: Path, files: Iterable[tuple[str, bytes]], suffix: str) -> list[Path]:
    """Each under a safe form of its name. No file is overwritten, and none is written twice."""
    with blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        existing = {fold(path.name): path for path in folder.iterdir()}
        written: dict[str, Path] = {}
        for title, content in files:
            stem = safe_stem(title)
            name, copy = f"{stem}{suffix}", 1
            while fold(name) in written or not _is_free(existing.get(fold(name)), content):
                copy += 1
                name = f"{stem} ({copy}){suffix}"
            written[fold(name)] = existing.get(fold(name), folder / name)
            write_file(written[fold(name)], content)
    return list(written.values())


def _is_free(existing: Path | None, content: bytes) -> bool:
    return existing is None or (existing.is_file() and existing.read_bytes() == content)
