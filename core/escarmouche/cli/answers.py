"""What all commands share: their output, their files and the library."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from escarmouche.cli.status import complain
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.settings import private_folder_warning
from escarmouche.common.values import Document
from escarmouche.documents.codec import pretty_json
from escarmouche.documents.kinds import KINDS, kind_of
from escarmouche.reports.plain import section

if TYPE_CHECKING:
    from escarmouche.library.storage import Library

D = TypeVar("D", bound=Document)


def answer(options: Namespace, data: object, lines: Iterable[str]) -> None:
    if options.json:
        sys.stdout.flush()
        sys.stdout.buffer.write(pretty_json(data))  # UTF-8, whatever the locale
    else:
        for line in lines:
            print(line)


def shown(path: object) -> str:
    """A text with a path in it, made fit for JSON even if the file's name is not Unicode."""
    return str(path).encode(errors="surrogateescape").decode(errors="replace")


def read(path: Path) -> Document:
    from escarmouche.exchange.reading import read_file

    reading = read_file(path)
    for warning in reading.warnings:
        complain(warning)
    return reading.document


def read_as(kind: type[D], path: Path) -> D:
    return as_kind(kind, read(path), path)


def as_kind(kind: type[D], document: Document, path: Path) -> D:
    if not isinstance(document, kind):
        expected = KINDS[str(kind.__struct_config__.tag)].label
        message = Message(
            "This is the wrong kind of file. Needed: {expected}. Found: {found}.",
            expected=expected,
            found=kind_of(document).label,
        )
        raise InputError(message, str(path))
    return document


@contextmanager
def library_of(options: Namespace) -> Iterator["Library"]:
    with closing(_opened(options.library)) as library:
        if warning := private_folder_warning(library.path):
            complain(warning)
        yield library
        if lacking := library.lacking_pictures():
            from escarmouche.library.restoring import lost_pictures_text

            complain(lost_pictures_text(lacking))
    if library.backup_fault:
        complain(tr("Your edit is stored, but today's backup could not be made."))
        complain(library.backup_fault)


def _opened(path: Path) -> "Library":
    from escarmouche.library.backups import latest_good
    from escarmouche.library.faults import DamagedError
    from escarmouche.library.storage import Library

    try:
        return Library(path)
    except DamagedError as error:
        if backup := latest_good(path):
            message = Message(
                "{fault} “escarmouche restore” sets it aside and brings back the backup of {date}.",
                fault=error.message,
                date=backup.made,
            )
            raise InputError(message, *error.places) from None
        raise


def document_text(document: Document) -> Iterator[str]:
    yield document.name
    yield from kind_of(document).lines(document)
    yield from section(tr("Notes"), document.notes.splitlines())
