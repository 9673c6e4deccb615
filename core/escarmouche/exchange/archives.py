"""ZIP archives, opened in memory and within the limits."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.exchange.limits import (
    DEEPEST_ARCHIVE,
    LARGEST_UNPACKED_MB,
    MOST_ARCHIVE_MEMBERS,
)

_UTF8_NAME = 0x800


def _too_large() -> InputError:
    return InputError(
        Message(
            "An archive unpacks to at most {size} MB and {count} files.",
            size=LARGEST_UNPACKED_MB,
            count=MOST_ARCHIVE_MEMBERS,
        )
    )


@dataclass(slots=True)
class Allowance:
    """The bytes that one input may still unpack to, however many files it is made of."""

    left: int = LARGEST_UNPACKED_MB * 2**20

    def take(self, content: bytes) -> None:
        """Count all that a file holds at any depth, before any of it is read."""
        count = 0
        for size in _sizes(content, DEEPEST_ARCHIVE + 1):
            self.left, count = self.left - size, count + 1
            if self.left < 0 or count > MOST_ARCHIVE_MEMBERS:
                raise _too_large()


def is_archive(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_pdf(content: bytes) -> bool:
    return content.startswith(b"%PDF-")


def _sizes(content: bytes, depth: int) -> Iterator[int]:
    """A damaged part is left for its reader to report."""
    with suppress(InputError):
        if depth and is_pdf(content):
            from escarmouche.exchange.attachments import attached_files

            for each in attached_files(content).values():
                yield len(each)
                yield from _sizes(each, depth - 1)
        elif depth and is_archive(content):
            with _opened(content) as (archive, members):
                yield from (each.file_size for each in members)
                for member in members:
                    with suppress(InputError), _explaining_damage():
                        if is_archive(start := _read(archive, member, 5)) or is_pdf(start):
                            yield from _sizes(_read(archive, member), depth - 1)


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise InputError(Message("The archive is damaged, cut off or locked.")) from None


@contextmanager
def _opened(content: bytes) -> Iterator[tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]]:
    with _explaining_damage(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        yield archive, [each for each in archive.infolist() if not each.is_dir()]


def unpacked(content: bytes) -> dict[str, bytes]:
    """Each file by its name. Python reads no more of a member than its declared size."""
    with _opened(content) as (archive, members):
        size = sum(each.file_size for each in members)
        if size > LARGEST_UNPACKED_MB * 2**20 or len(members) > MOST_ARCHIVE_MEMBERS:
            raise _too_large()
        return {_name(each): _read(archive, each) for each in members}


def _name(member: zipfile.ZipInfo) -> str:
    """Without the flag, macOS writes UTF-8 all the same, and a western Windows its DOS page."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            written = name.encode("cp437")
            name = written.decode("cp850")
            name = written.decode()
    return unicodedata.normalize("NFC", name)


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int = 0) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile  # the other methods unpack without a bound
    with archive.open(member) as file:
        return file.read(most or member.file_size + 1)
