"""Markdown files as pages, and pages as Markdown files with their pictures beside them."""

import base64
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.progress import Progress, counted
from escarmouche.common.text import fold, one_line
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


class Vault:
    """The files that the user has handed over. A text is never let read anything outside them."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.files, self.allowance = list(markdown_files(paths)), Allowance()
        self._folders = [each.resolve() for each in paths if each.is_dir()]
        counts = Counter(fold(each.stem) for each in self.files)
        # Namesakes take their folder's name too, so that a link can tell them apart.
        self._names = {
            each.resolve(): f"{each.stem} ({each.parent.name})"
            for each in self.files
            if counts[fold(each.stem)] > 1
        }

    def name_of(self, path: Path) -> str:
        name = self._names.get(path.resolve(), path.stem) if self._names else path.stem
        return one_line(name.encode(errors="replace").decode()) or tr("New page")

    @cached_property
    def _by_name(self) -> dict[str, Path]:
        """Other notebooks name a picture without its folder."""
        return {each.name: each for folder in self._folders for each in folder.rglob("*")}

    def picture(self, address: str, folder: Path) -> bytes:
        if address.startswith("data:"):
            return base64.b64decode(address.partition(",")[2])
        relative = PurePosixPath(unquote(address).replace("\\", "/"))
        outside = InputError(Message("Only pictures in the folder that you give are taken in."))
        if relative.is_absolute() or ":" in str(relative):
            raise outside
        path, allowed = folder / relative, (folder.resolve(), *self._folders)
        path = path if path.is_file() else self._by_name.get(relative.name, path)
        if not any(map(path.resolve().is_relative_to, allowed)):
            raise outside
        if not path.is_file():
            raise InputError(Message("No such file or folder."))
        self.allowance.take(content := read_bytes(path))
        return content


def read_page(path: Path, vault: Vault | None = None) -> Reading:
    """A picture that cannot be taken in keeps its place in the text, with a warning."""
    vault = vault or Vault([path])
    with blaming(path):
        vault.allowance.take(content := read_bytes(path))
        text, doubts = decoded(content) if content else ("", ())
        if len(text) > LONGEST_PAGE and "data:" not in text:
            raise _too_long()
    pictures, warnings = {}, [labelled(path.name, each) for each in doubts]

    @cache
    def picture_name(address: str) -> str:
        try:
            picture = picture_from(vault.picture(address, path.parent))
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
            return named_link(vault.name_of(path.parent / target), unescaped(each.label))
        beside = path.with_name(f"{safe_stem(each.name)}.md")
        if each.name and (name := vault.name_of(beside)) != beside.stem:
            return named_link(name, unescaped(each.label))
        return each

    text = rewritten(text, taken_in)
    with blaming(path):
        if len(text) > LONGEST_PAGE:
            raise _too_long()
        name = vault.name_of(path)
        return Reading(with_text(Page(name=name), text, pictures), tuple(warnings))


def read_pages(vault: Vault, progress: Progress) -> tuple[list[Page], list[str]]:
    readings = [read_page(each, vault) for each in counted(vault.files, progress)]
    pages = [each.document for each in readings if isinstance(each.document, Page)]
    return pages, [warning for each in readings for warning in each.warnings]


def _too_long() -> InputError:
    return InputError(Message("A page holds at most {count} characters.", count=LONGEST_PAGE))


def write_pages(
    pages: Mapping[str, Page], folder: Path, target_of: Callable[[Page, Reference], tuple[str, str]]
) -> list[Path]:
    """The pages are by id. `target_of` gives the id and the name of a link's target, if any."""
    stems: dict[str, str] = {}
    seen = Counter[str]()
    for key, page in pages.items():
        seen[fold(stem := safe_stem(page.name))] += 1
        stems[key] = stem if seen[fold(stem)] == 1 else f"{stem} ({seen[fold(stem)]})"

    def markdown(page: Page) -> bytes:
        pictures = ((Path(each.name).stem, each.content) for each in page.pictures)
        paths = write_in_folder(folder / _PICTURES, pictures, ".jpg") if page.pictures else []
        files = {each.name: path.name for each, path in zip(page.pictures, paths, strict=True)}

        def portable(each: Reference) -> object:
            if each.is_picture and (file := files.get(unquote(each.address))):
                return each._replace(address=f"{_PICTURES}/{file}")
            if each.name or not each.address.startswith(SCHEME):
                return each
            key, name = target_of(page, each)
            name = stems.get(key, name)
            return named_link(name, unescaped(each.label)) if name else each.label

        return rewritten(page.text, portable).encode()

    return write_in_folder(folder, ((stems[key], markdown(e)) for key, e in pages.items()), ".md")


def read_handout(path: Path) -> Page:
    """A page that shows this picture."""
    with blaming(path):
        picture = picture_from(read_bytes(path))
    return Page(name=Vault(()).name_of(path), text=f"![]({picture.name})\n", pictures=(picture,))
