"""ZIP archives, opened in memory and within the limits."""

import io
import zipfile
import zlib

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.exchange.limits import LARGEST_UNPACKED_MB, MOST_ARCHIVE_MEMBERS


def is_archive(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpacked(content: bytes) -> dict[str, bytes]:
    """Each file by its name. Python reads no more of a member than its declared size."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [each for each in archive.infolist() if not each.is_dir()]
            size = sum(each.file_size for each in members)
            if size > LARGEST_UNPACKED_MB * 2**20 or len(members) > MOST_ARCHIVE_MEMBERS:
                raise InputError(
                    Message(
                        "An archive unpacks to at most {size} MB and {count} files.",
                        size=LARGEST_UNPACKED_MB,
                        count=MOST_ARCHIVE_MEMBERS,
                    )
                )
            return {each.filename: _member(archive, each) for each in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise InputError(Message("The archive is damaged, cut off or locked.")) from None


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile  # the other methods unpack without a bound
    with archive.open(member) as file:
        return file.read(member.file_size + 1)
