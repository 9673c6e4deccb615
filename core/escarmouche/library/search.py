"""Searching all the documents' words, with SQLite's FTS5.

The index is a file of its own beside the library. It catches up when a search begins, so that an
edit never waits for it and no backup carries it. It can be deleted at any time.
"""

import re
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import select

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import fold
from escarmouche.documents.passages import Passage, passages_of
from escarmouche.library.sql_schema import DOCUMENTS
from escarmouche.library.storage import Library

MOST_WORDS = 50
# Raise it when `passages_of` reads other words, and the index is made again.
_EDITION = 1
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS indexed (
        number INTEGER PRIMARY KEY, id UNIQUE, mark, kind, name, fields, lines
    );
    CREATE INDEX IF NOT EXISTS marks ON indexed (id, mark);
    CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (name, rest, prefix = '1 2 3');
    PRAGMA synchronous = OFF;
    PRAGMA secure_delete = ON;
"""
_RANKED = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY {order} LIMIT ?"
_FOUND = """
    SELECT id, kind, indexed.name, fields, lines, words.name, rest
    FROM indexed JOIN words ON words.rowid = number WHERE number = ?
"""
_WORD = re.compile(r"[^\W_]+")
_WORDS_BEFORE, _WORDS_SHOWN, _LONGEST_EXCERPT = 6, 18, 200
_AT_A_TIME = 50
# Past this many, weighing each match takes longer than a gesture may.
_MOST_WEIGHED = 1_000


class Hit(NamedTuple):
    """`passage` is the whole line that `excerpt` is cut from."""

    id: str
    kind: str
    name: str
    excerpt: str
    passage: Passage


class Unread(NamedTuple):
    id: str
    mark: str


class Read(NamedTuple):
    """A document's row in each of the index's tables."""

    row: tuple[object, ...]
    words: tuple[str, str]


def words_of(query: str) -> list[str]:
    """Only letters and digits count, so nothing typed can be an operator."""
    words = list(dict.fromkeys(_WORD.findall(fold(query))))
    if len(words) > MOST_WORDS:
        raise InputError(Message("A search takes at most {count} words.", count=MOST_WORDS))
    return words


class SearchIndex:
    def __init__(self, library: Library) -> None:
        self._library = library
        path = library.path.with_name(f"{library.path.name}-search")
        try:
            self._index = self._opened(str(path))
        except sqlite3.Error:  # it is damaged, or its folder cannot be written to
            with suppress(OSError):
                path.unlink()
            self._index = self._opened(":memory:")

    @staticmethod
    def _opened(path: str) -> sqlite3.Connection:
        index = sqlite3.connect(path, timeout=1)
        try:
            index.executescript(f"{_SCHEMA} PRAGMA user_version = {_EDITION}")
        except sqlite3.Error:
            index.close()
            raise
        return index

    def close(self) -> None:
        self._index.close()

    def unread(self) -> list[Unread]:
        """The documents that changed, the latest first. What the index had of them is dropped."""
        row = DOCUMENTS.c
        with self._library.transaction() as connection:
            query = select(row.id, row.revision, row.modified).where(~row.binned)
            rows = connection.execute(query.order_by(row.modified.desc())).all()
        marks = {key: f"{_EDITION} {revision} {date}" for key, revision, date in rows}
        held = dict(self._index.execute("SELECT id, mark FROM indexed"))
        with self._index:
            for key in (key for key, mark in held.items() if marks.get(key) != mark):
                own = "(SELECT number FROM indexed WHERE id = ?)"
                self._index.execute(f"DELETE FROM words WHERE rowid = {own}", (key,))
                self._index.execute("DELETE FROM indexed WHERE id = ?", (key,))
        return [Unread(key, mark) for key, mark in marks.items() if held.get(key) != mark]

    def reader(self, unread: Unread) -> Callable[[], Read | None]:
        """A job for any thread. It gives None for a damaged document, which holds back no other."""
        decode = None
        with suppress(InputError):
            decode = self._library.decoder(unread.id)

        def read() -> Read | None:
            try:
                document = decode and decode().document
            except InputError:
                return None
            if document is None:
                return None
            fields, lines = zip(*passages_of(document), strict=True)
            kind = document.__struct_config__.tag
            row = (unread.id, unread.mark, kind, document.name, " ".join(fields), "\n".join(lines))
            return Read(row, (fold(lines[0]), "\n".join(map(fold, lines[1:]))))

        return read

    def add(self, documents: Iterable[Read | None]) -> None:
        with self._index:
            for each in filter(None, documents):
                added = self._index.execute(
                    "INSERT OR IGNORE INTO indexed VALUES (NULL, ?, ?, ?, ?, ?, ?)", each.row
                )
                if added.rowcount:  # unless another program has just read it
                    self._index.execute(
                        "INSERT INTO words (rowid, name, rest) VALUES (?, ?, ?)",
                        (added.lastrowid, *each.words),
                    )

    def find(self, query: str, most: int = -1) -> list[Hit]:
        """Those with a word that starts with each of the query's. Names come first."""
        if not (words := words_of(query)):
            return []
        anywhere = " ".join(f'"{each}"*' for each in words)
        numbers: dict[int, None] = {}
        for match in (f"name: ({anywhere})", anywhere):
            if not 0 <= most <= len(numbers):
                numbers |= dict.fromkeys(self._ranked(match, most))
        starts = [re.compile(rf"{each}(?<![^\W_]{each})") for each in words]
        return [self._hit(each, starts) for each in list(numbers)[: most if most >= 0 else None]]

    def _ranked(self, match: str, most: int) -> list[int]:
        some = self._index.execute(_RANKED.format(order="rowid"), (match, _MOST_WEIGHED))
        order = "rank" if len(some.fetchall()) < _MOST_WEIGHED else "rowid"
        return [row[0] for row in self._index.execute(_RANKED.format(order=order), (match, most))]

    def _hit(self, number: int, starts: list[re.Pattern[str]]) -> Hit:
        key, kind, name, fields, lines, title, rest = self._index.execute(
            _FOUND, (number,)
        ).fetchone()
        # The name is shown anyway, so the passage is for the words that it lacks.
        lacking = [each for each in starts if not each.search(title)]
        found = [match for each in lacking if (match := each.search(rest))]

        def line_of(match: re.Match[str]) -> str:
            end = rest.find("\n", match.start())
            return str(rest[rest.rfind("\n", 0, match.start()) + 1 : end if end >= 0 else None])

        if not found:
            return Hit(key, kind, name, name, Passage("name", name))
        best = max(found, key=lambda at: sum(bool(e.search(line_of(at))) for e in lacking))
        place = rest.count("\n", 0, best.start()) + 1
        line = lines.split("\n", place + 1)[place]
        word = rest.count(" ", rest.rfind("\n", 0, best.start()) + 1, best.start())
        return Hit(key, kind, name, _excerpt(line, word), Passage(fields.split()[place], line))


def _excerpt(line: str, word: int) -> str:
    first = max(0, word - _WORDS_BEFORE)
    shown = " ".join(line.split(" ", first + _WORDS_SHOWN)[first : first + _WORDS_SHOWN])
    shown = shown[:_LONGEST_EXCERPT]
    return "…" * (first > 0) + shown + "…" * (not line.endswith(shown))


def search(library: Library, query: str) -> list[Hit]:
    words_of(query)
    index = SearchIndex(library)
    try:
        unread = index.unread()
        for start in range(0, len(unread), _AT_A_TIME):
            index.add([index.reader(each)() for each in unread[start : start + _AT_A_TIME]])
        return index.find(query)
    finally:
        index.close()
