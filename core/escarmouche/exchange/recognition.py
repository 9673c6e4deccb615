"""Telling what a file or a pasted text holds, by its content alone."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.progress import Progress, counted, unwatched
from escarmouche.common.text import one_line
from escarmouche.documents.codec import read_json
from escarmouche.exchange import archives
from escarmouche.exchange.decoding import (
    decoded,
    detected_encoding,
    encoding_warnings,
    text_in,
    tidy_text,
    unrecognised,
)
from escarmouche.exchange.files import (
    blaming,
    files_in,
    is_clutter,
    read_bytes,
    with_folders_opened,
)
from escarmouche.exchange.limits import (
    DEEPEST_ARCHIVE,
    LARGEST_FILE_MB,
    LONGEST_TYPED_LINE,
    MARKDOWN_SUFFIXES,
    MOST_TYPED_LINES,
    VTT_SUFFIXES,
)
from escarmouche.exchange.sources import DocumentSource, Source, TableSource, UnreadableSource
from escarmouche.exchange.t3 import is_t3, read_t3

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_VTT_KEY = re.compile(r'(?<!\\)"map_size"\s*:', re.IGNORECASE)
_DATA_SUFFIXES = (".cat", ".catz", ".gst", ".gstz")
_NEW_RECRUIT = re.compile(r'\s*\{\s*"(roster|catalogue|gameSystem)"\s*:')
_ANSWERS = re.compile(r'"kind"\s*:\s*"alterrag-answers"')
# What a catalogue's download holds beside its data.
_PACKAGING = re.compile(
    r"(?i)(?:readme|licen[cs]e|changelog|contributing|index)\b.*|.*\.(?:md|bsi|ya?ml)"
)


class _Neighbours:
    """The files that a catalogue may refer to: in its archive, or beside it."""

    def __init__(
        self, folder: Path | None = None, members: Mapping[str, bytes] | None = None, depth: int = 0
    ):
        self.folder, self._members, self.depth = folder, members or {}, depth
        self.find = cache(self._find)

    def _contents(self) -> Iterator[bytes]:
        yield from self._members.values()
        for path in files_in(self.folder) if self.folder else ():
            if path.suffix.lower() in (*_DATA_SUFFIXES, ".json"):
                with suppress(InputError, OSError):
                    content = read_bytes(path)
                    yield from (
                        archives.unpacked(content).values()
                        if archives.is_archive(content)
                        else [content]
                    )

    def _find(self, key: str) -> "Element | None":
        opening = re.compile(
            rf"<(?:\w+:)?(?:catalogue|gameSystem)\s(?:[^>]*\s)?id=.{re.escape(key)}[\"']"
            rf'|\{{\s*"(?:catalogue|gameSystem)"\s*:'
        )
        with suppress(InputError):  # an unreadable folder
            for content in self._contents():
                with suppress(InputError):  # it is then reported as not found
                    if key and opening.search(
                        content[:4_000].replace(b"\0", b"").decode("latin-1")
                    ):
                        root = _root_of(decoded(content)[0])
                        if root.get("id") == key:
                            return root
        return None


def sources_in(
    path: Path,
    *,
    forgiving: bool = False,
    allowance: archives.Allowance | None = None,
    encoding: str = "",
) -> list[Source]:
    """Unless `forgiving`, one unreadable member of an archive refuses it all.

    Files that are imported together share one `allowance`. Without an `encoding`, that of each
    text is detected.
    """
    if path.suffix.lower() in VTT_SUFFIXES:  # which may be larger than any other file
        from escarmouche.exchange.maps import read_map

        scene = read_map(path)
        return [DocumentSource(name=scene.name, document=scene, origin=path.name)]
    if path.suffix.lower() in MARKDOWN_SUFFIXES and not _is_more_than_a_page(path, encoding):
        from escarmouche.exchange.markdown_files import read_page

        read = read_page(path)
        page, warnings = read.document, read.warnings
        return [DocumentSource(name=page.name, document=page, origin=path.name, warnings=warnings)]
    with blaming(path):
        if path.is_dir() and not files_in(path):
            raise InputError(Message("This folder holds no file."))
        name = path.stem.encode(errors="replace").decode()
        (allowance or archives.Allowance()).take(content := read_bytes(path))
        sources = _in_bytes(content, one_line(name) or "?", _Neighbours(path.parent), encoding)
        for each in sources:
            if isinstance(each, UnreadableSource) and not forgiving:
                raise each.error.within(each.origin)
    return [
        replace(each, origin=" › ".join(filter(None, (path.name, each.origin)))) for each in sources
    ]


def _is_more_than_a_page(path: Path, encoding: str) -> bool:
    """Army lists, stat blocks and tables are also written in Markdown, with little prose around."""
    with suppress(InputError, OSError):
        source = _in_bytes(content := read_bytes(path), path.stem, _Neighbours(), encoding)[0]
        if source.lines or not isinstance(source, TableSource):
            return 2 * sum(each.doubtful for each in source.lines) <= len(source.lines)
        prose = [each for each in content.splitlines() if each.strip() and b"|" not in each]
        return len(prose) <= 2 and "name" in source.mapping
    return False


def _is_data(name: str) -> bool:
    return name.lower().endswith(_DATA_SUFFIXES)


def _passed_over(name: str) -> Source:
    text = tr("Passed over, as it is no part of the catalogues.")
    return Source(name=name, origin=name, purpose=tr("Passed over"), warnings=(text,))


def sources_among(
    paths: Iterable[Path], encoding: str = "", progress: Progress = unwatched
) -> Iterator[Source | InputError]:
    """Each file's sources or its fault. A folder of catalogues may hold other files too."""
    allowance = archives.Allowance()
    files: list[tuple[Path, bool]] = []
    for path in paths:
        held = with_folders_opened([path])
        is_a_download = path.is_dir() and any(_is_data(each.name) for each in held)
        files += ((each, is_a_download and not _is_data(each.name)) for each in held)
    names = Counter(path.name for path, _ in files)
    for path, is_spare in counted(files, progress):
        try:
            if is_spare and _PACKAGING.fullmatch(path.name):
                yield _passed_over(path.name)
            else:
                folder = f"{path.parent.name}/" if names[path.name] > 1 else ""
                for each in sources_in(path, allowance=allowance, encoding=encoding):
                    yield replace(each, origin=folder + each.origin)
        except InputError as error:
            yield _passed_over(path.name) if is_spare and allowance.left >= 0 else error
            if allowance.left < 0:
                return


def sources_in_text(text: str) -> list[Source]:
    if len(text) > LARGEST_FILE_MB * 2**20:
        raise InputError(Message("The file is larger than {size} MB.", size=LARGEST_FILE_MB))
    text = text.encode(errors="replace").decode()
    return [_in_text(tidy_text(text), tr("Pasted text"), _Neighbours())]


def source_in_lines(lines: Iterable[str], name: str) -> Source:
    return _in_plain_text(tidy_text("\n".join(lines)), name)


def _in_bytes(content: bytes, name: str, beside: _Neighbours, encoding: str) -> list[Source]:
    if archives.is_archive(content):
        return _in_archive(content, name, beside, encoding)
    if archives.is_pdf(content):
        from escarmouche.exchange.attachments import attached_files

        return _in_members(attached_files(content), name, beside, "utf-8")
    if content.startswith(_OLD_EXCEL):
        from escarmouche.exchange.spreadsheets.workbooks import read_workbook

        return _lists_apart(read_workbook(content, name))

    def read_in(encoding: str) -> Source:
        source = _in_text(text_in(content, encoding), name, beside)
        return replace(source, encoding=encoding, read_in=read_in)

    found = encoding or detected_encoding(content)
    if warnings := () if encoding else encoding_warnings(found):
        source = read_in(found)
        return [replace(source, warnings=warnings + source.warnings)]
    return [_in_text(text_in(content, found), name, beside)]


def _in_archive(content: bytes, name: str, beside: _Neighbours, encoding: str) -> list[Source]:
    members = archives.unpacked(content)
    if members.keys() & {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}:
        from escarmouche.exchange.spreadsheets.workbooks import (
            check_sheets,
            merge_warnings,
            read_workbook,
        )

        check_sheets(members)
        return _lists_apart(read_workbook(content, name, merge_warnings(members)))
    members = {
        key: each for key, each in members.items() if not any(map(is_clutter, key.split("/")))
    }
    return _in_members(members, name, beside, encoding)


def _in_members(
    members: Mapping[str, bytes], name: str, beside: _Neighbours, encoding: str
) -> list[Source]:
    sources: list[Source] = []
    beside = _Neighbours(beside.folder, members, beside.depth + 1)
    is_a_download = any(map(_is_data, members))
    for key, member in members.items():
        is_spare = is_a_download and not _is_data(key)
        if is_spare and _PACKAGING.fullmatch(Path(key).name):
            sources.append(_passed_over(key))
            continue
        try:
            if beside.depth > DEEPEST_ARCHIVE:
                raise InputError(Message("Archives within archives are opened only two deep."))
            found = _in_bytes(member, one_line(Path(key).stem) or name, beside, encoding)
        except InputError as error:
            found = [_passed_over(key) if is_spare else UnreadableSource(error=error)]
        sources += [replace(each, origin=key if len(members) > 1 else "") for each in found]
    if not sources:
        raise InputError(Message("The file is empty."))
    return sources


def _in_text(text: str, name: str, beside: _Neighbours) -> Source:
    if "```" in text[:200]:  # as copied out of a chat
        text = re.sub(r"(?m)^ *```\w*$", "", text)
    start = text.lstrip()[:2_000]
    if not start:
        raise InputError(Message("The file is empty."))
    if re.match(r"<[?!\w]", start):
        return _in_battlescribe(text, beside)
    if re.match(r"(?:(?://|#).*\n\s*|/\*[^*]*\*/\s*)*(?:\{(?!\|)|\[\s*(?:[\[\]{\"0-9]|$))", start):
        if '"kind"' not in start and _VTT_KEY.search(text):
            from escarmouche.exchange.maps import read_universal_vtt

            return DocumentSource(name=name, document=read_universal_vtt(text, name))
        if _NEW_RECRUIT.match(start):
            return _in_battlescribe(text, beside)
        if _ANSWERS.search(start):
            from escarmouche.exchange.answer_sheets import read_answer_sheet

            return read_answer_sheet(text)
        reading = read_json(text)
        document = reading.document
        return DocumentSource(
            name=document.name,
            warnings=reading.warnings,
            document=document,
            unknown_keys=reading.unknown_keys,
            arrival=reading.arrival,
        )
    return read_t3(text, name) if is_t3(start) else _in_plain_text(text, name)


def _root_of(text: str) -> "Element":
    from escarmouche.exchange.battlescribe import json_files, markup

    found = _NEW_RECRUIT.match(text)
    return json_files.json_root(text, found[1]) if found else markup.parse(text)


def _in_battlescribe(text: str, beside: _Neighbours) -> Source:
    from escarmouche.exchange.battlescribe import catalogues, rosters

    root = _root_of(text)
    if root.tag == "roster":
        return rosters.read_roster(root)
    if root.tag in ("catalogue", "gameSystem"):
        return catalogues.read_catalogue(root, beside.find)
    message = Message(
        "This XML is no BattleScribe catalogue, game system or roster: it starts with “{tag}”.",
        tag=root.tag[:60],
    )
    raise InputError(message)


def _in_plain_text(text: str, name: str) -> Source:
    from escarmouche.exchange.battlescribe import text_rosters
    from escarmouche.exchange.spreadsheets.delimited import best_separator, read_delimited
    from escarmouche.exchange.typed import army_books, army_lists, stat_blocks

    separator, header = best_separator(text) or ("", None)
    if header and header.known >= 2 and header.is_named:
        return _lists_apart([read_delimited(text, separator, name)])[0]
    lines = [" ".join(line.split()) for line in text.split("\n", MOST_TYPED_LINES)]
    excess = _excess(lines)
    if not excess:
        if text_rosters.is_text_roster(lines):
            return text_rosters.read_text_roster(lines, name)
        if army_books.is_army_book(lines):
            return army_books.read_army_book(lines, name)
        if stat_blocks.is_stat_block(lines):
            try:
                return stat_blocks.read_stat_blocks(lines, name)
            except InputError:
                # A spreadsheet with no names then says so, and its columns can be named.
                if not (header and header.known >= 2 and separator in ",;"):
                    raise
                return read_delimited(text, separator, name)
        if army_lists.is_army_list(lines):
            return army_lists.read_army_list(lines, name)
    if separator:
        return _lists_apart([read_delimited(text, separator, name)])[0]
    raise excess or unrecognised()


def _lists_apart(tables: Iterable[TableSource]) -> list[Source]:
    from escarmouche.exchange.spreadsheets.list_tables import list_or_table

    return list(map(list_or_table, tables))


def _excess(lines: list[str]) -> InputError | None:
    if len(lines) > MOST_TYPED_LINES:
        return InputError(Message("A text has at most {count} lines.", count=MOST_TYPED_LINES))
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_TYPED_LINE:
            message = Message("A line has at most {count} characters.", count=LONGEST_TYPED_LINE)
            return InputError(message, Message("line {line}", line=number))
    return None
