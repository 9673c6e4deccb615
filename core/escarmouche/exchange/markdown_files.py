"""Markdown files as pages, and pages as Markdown files with their pictures beside them."""

import base64
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.progress import Progress, counted
from escarmouche.common.text import one_line
from escarmouche.documents.codec import Reading
from escarmouche.exchange.archives import Allowance
from escarmouche.exchange.decoding import decoded
from escarmouche.exchange.files import (
    blaming,
    is_clutter,
    read_bytes,
    safe_stem,
    write_in_folder,
)
from escarmouche.exchange.limits import LONGEST_PAGE, MARKDOWN_SUFFIXES
from escarmouche.notebook.markup import SCHEME, Reference, named_link, rewritten, unescaped
from escarmouche.notebook.page import Page, picture_from, with_text

_PICTURES = "pictures"


def markdown_files(paths: Iterable[Path]) -> Iterator[Path]:
    """Those among the paths, and those in the folders among them at any depth."""
    for path in paths:
        inner = sorted(path.rglob("*")) if path.is_dir() else [path]
        for each in inner:
            is_hidden = any(map(is_clutter, each.relative_to(path).parts))
            if each.suffix.lower() in MARKDOWN_SUFFIXES and not is_hidden and not each.is_dir():
                yield each


def _picture_bytes(address: str, folder: Path, allowance: Allowance) -> bytes:
    """A text is never let read outside the folder that the user has handed over."""
    if address.startswith("data:"):
        return base64.b64decode(address.partition(",")[2])
    relative = PurePosixPath(unquote(address).replace("\\", "/"))
    is_inside = not relative.is_absolute() and ":" not in str(relative)
    if not (is_inside and (folder / relative).resolve().is_relative_to(folder.resolve())):
        raise InputError(Message("Only pictures in the file's own folder are taken in."))
    if not (folder / relative).is_file():
        raise InputError(Message("No such file or folder."))
    allowance.take(content := read_bytes(folder / relative))
    return content


def read_page(path: Path, allowance: Allowance | None = None) -> Reading:
    """A picture that cannot be taken in keeps its place in the text, with a warning."""
    allowance = allowance or Allowance()
    with blaming(path):
        allowance.take(content := read_bytes(path))
        text, doubts = decoded(content) if content else ("", ())
        if len(text) > LONGEST_PAGE and "data:" not in text:
            raise _too_long()
    pictures, warnings = {}, [labelled(path.name, each) for each in doubts]

    @cache
    def picture_name(address: str) -> str:
        try:
            picture = picture_from(_picture_bytes(address, path.parent, allowance))
        except (InputError, OSError, ValueError) as error:
            warnings.append(labelled(f"{path.name} › {unquote(address)[:80]}", error))
            return address
        pictures[picture.name] = picture.content
        return picture.name

    def taken_in(each: Reference) -> Reference:
        if each.is_picture:
            return each._replace(address=picture_name(each.address))
        target = PurePosixPath(unquote(each.address.partition("#")[0]))
        if ":" not in each.address and target.suffix.lower() in MARKDOWN_SUFFIXES:
            return named_link(target.stem, unescaped(each.label))
        return each

    text = rewritten(text, taken_in)
    with blaming(path):
        if len(text) > LONGEST_PAGE:
            raise _too_long()
        name = one_line(path.stem.encode(errors="replace").decode()) or tr("New page")
        return Reading(with_text(Page(name=name), text, pictures), tuple(warnings))


def read_pages(paths: Sequence[Path], progress: Progress) -> tuple[list[Page], list[str]]:
    allowance = Allowance()
    readings = [read_page(each, allowance) for each in counted(paths, progress)]
    pages = [each.document for each in readings if isinstance(each.document, Page)]
    return pages, [warning for each in readings for warning in each.warnings]


def _too_long() -> InputError:
    return InputError(Message("A page holds at most {count} characters.", count=LONGEST_PAGE))


def write_pages(
    pages: Sequence[Page], folder: Path, name_of: Callable[[Page, Reference], str]
) -> list[Path]:
    """`name_of` gives the present name of a link's target, or nothing if it is gone."""

    def markdown(page: Page) -> bytes:
        pictures = ((Path(each.name).stem, each.content) for each in page.pictures)
        paths = write_in_folder(folder / _PICTURES, pictures, ".jpg") if page.pictures else []
        files = {each.name: path.name for each, path in zip(page.pictures, paths, strict=True)}

        def portable(each: Reference) -> object:
            if each.is_picture and (file := files.get(unquote(each.address))):
                return each._replace(address=f"{_PICTURES}/{file}")
            if each.name or not each.address.startswith(SCHEME):
                return each
            name = name_of(page, each)
            name = safe_stem(name) if name in names else name
            return named_link(name, unescaped(each.label)) if name else each.label

        return rewritten(page.text, portable).encode()

    names = {each.name for each in pages}
    return write_in_folder(folder, ((each.name, markdown(each)) for each in pages), ".md")
