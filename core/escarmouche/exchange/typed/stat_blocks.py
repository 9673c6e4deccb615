"""Warhammer stat blocks in either language, as a table of characters."""

from collections.abc import Iterator, Sequence

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, some_of, tr, verbatim
from escarmouche.common.text import bare
from escarmouche.exchange.sources import LineReading, Row, TableSource, Values
from escarmouche.exchange.spreadsheets.warhammer_columns import (
    creature_layout,
)
from escarmouche.exchange.typed.block_details import (
    LISTS,
    PROSE,
    VALUES,
    details_of,
)
from escarmouche.exchange.typed.block_titles import (
    described_in,
    is_description,
    kinds_in,
    name_in,
    title_index,
)
from escarmouche.exchange.typed.line_account import LineAccount, cited, partly
from escarmouche.exchange.typed.plain_lines import without_page_markup
from escarmouche.exchange.typed.score_lines import (
    SECOND_VALUE,
    Block,
    blocks_in,
    holds_only_scores,
    is_french,
    scores_named,
    with_pairs_joined,
    words_of,
)
from escarmouche.warhammer.scores import ALL_SCORES
from escarmouche.warhammer.terms import SCORES

_KEYS = ("name", *ALL_SCORES, "race", "size", "skills", "trappings", "note")
_KIND = Message("Race, sex, age or career")
_IN_NOTES = Message("Kept in the notes")
_SCORES, _NAME = Message("Profile"), Message("Name")


def is_stat_block(lines: Sequence[str]) -> bool:
    return len(scores_named(without_page_markup(lines[:400]))) >= 7


def _mark_scores(account: LineAccount, lines: Sequence[str], block: Block) -> None:
    for at in range(block.first, block.last + 1):
        is_bare = len(words_of(lines[at])) == 1 and holds_only_scores(lines[at])
        if at in block.spare:
            account.mark(at + 1, partly(_SCORES), doubtful=True)
        elif at in block.rows or is_bare:
            account.mark(at + 1, _SCORES)


def _mark_details(account: LineAccount, keys_by_line: dict[int, list[str]]) -> None:
    layout = creature_layout(as_sheets=True)
    for at, keys in keys_by_line.items():
        if PROSE in keys:
            account.mark(at + 1, _IN_NOTES, doubtful=True)
        elif keys == ["scores"]:
            account.mark(at + 1, _SCORES)
        else:
            account.mark(
                at + 1, verbatim(", ".join(layout.label(key) for key in keys if key != "scores"))
            )


def _tables(lines: Sequence[str]) -> list[list[Block]]:
    """Named rows that follow each other share their title, and the lists under them."""
    tables: list[list[Block]] = []
    for block in blocks_in(lines):
        if missing := [SCORES[key] for key in ALL_SCORES if key not in block.scores]:
            message = Message("These scores are missing: {names}.", names=", ".join(missing))
            raise InputError(message, Message("line {line}", line=block.last + 1))
        above = tables[-1][-1] if tables else None
        if above and above.label and block.label and block.first == block.last == above.last + 1:
            tables[-1].append(block)
        else:
            tables.append([block])
    if not tables:
        raise InputError(Message("The table has no row under its headings."))
    return tables


def _characters(
    lines: Sequence[str], account: LineAccount
) -> Iterator[tuple[Block, dict[str, str], Values]]:
    tables = _tables(lines)
    starts = [0, *(table[-1].last + 1 for table in tables)]
    titles = [
        title_index(lines, at, each[0].first) for at, each in zip(starts, tables, strict=False)
    ]
    for table, title, end in zip(tables, titles, [*titles[1:], len(lines)], strict=True):
        start, first, last = 0 if table is tables[0] else title, table[0].first, table[-1].last
        heading = name_in(lines[title]) if title < first else ""
        # What stands above the name's own paragraph, such as a table of contents, is not about him.
        opening = next((at + 1 for at in reversed(range(start, title)) if not lines[at]), start)
        kinds = kinds_in(lines[opening if heading else start : first], heading)
        around = [(at, lines[at]) for at in range(start, first) if at != title]
        under = [(at, lines[at]) for at in range(last + 1, end)]
        cells, keys = details_of([*around, (-1, ""), *under])
        _mark_details(account, {at: keys[at] for at, line in (*around, *under) if bare(line)})
        for at, line in around:
            if is_description(name_in(line)):
                account.mark(at + 1, _KIND)
        if heading:
            account.mark(title + 1, _NAME)
        language = "fr" if is_french(lines[first : last + 1]) else "en"
        described = {
            key: text for line in reversed(kinds) for key, text in described_in(line).items()
        }
        for block in table:
            _mark_scores(account, lines, block)
            name = " – ".join(filter(None, (heading, block.label)))[:500]
            known = {
                "titles": [*kinds, block.label],
                "are_scores_current": True,
                "starting_scores": block.starting,
                "language": language,
            }
            yield block, {**described, **block.scores, **cells, "name": name}, known


def _warnings(readings: Sequence[LineReading]) -> Iterator[str]:
    if unread := cited([each for each in readings if each.meaning is not _IN_NOTES]):
        yield tr("Lines that were not understood: {lines}.", lines=some_of(unread))
    if noted := cited([each for each in readings if each.meaning is _IN_NOTES]):
        yield tr("Lines that are only kept in the notes: {lines}.", lines=some_of(noted, 10))
    if any(each.meaning is _SCORES and SECOND_VALUE.search(each.text) for each in readings):
        yield tr("Where a score has a second value, the first is taken.")


def read_stat_blocks(lines: Sequence[str], name: str) -> TableSource:
    plain = without_page_markup(lines)
    account, joined = LineAccount(lines, plain), with_pairs_joined(plain)
    for number, (line, left) in enumerate(zip(plain, joined, strict=True), 1):
        if line and not left:
            account.mark(number, _SCORES)
    found = list(_characters(joined, account))
    nameless = [block.last + 1 for block, cells, _ in found if not cells["name"]]
    remark = tr("These scores have no name above them: line {lines}.", lines=some_of(nameless))
    found = [
        (block, cells | {"name": cells["name"] or name}, known) for block, cells, known in found
    ]
    used = {key for _, cells, _ in found for key in cells}
    keys = (*_KEYS, *(key for key in (*LISTS, *VALUES) if key in used and key not in _KEYS))
    readings = account.readings()
    return TableSource(
        name=name,
        warnings=(*_warnings(readings), *([remark] if nameless else [])),
        lines=readings,
        subject="characters",
        headings=tuple(map(creature_layout(as_sheets=True).label, keys)),
        mapping=keys,
        rows=tuple(
            Row(block.last + 1, tuple(cells.get(key, "") for key in keys), known)
            for block, cells, known in found
        ),
    )
