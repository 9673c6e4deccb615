"""Between a page's Markdown and Qt's rich text.

Qt reads all of it, and writes the headings, tables, quotes and code. The words within each block
and the marks of lists are written here: Qt leaves a | or a > bare and misplaces nested items,
which would lose words at the next opening.
"""

import re
from collections.abc import Iterator
from itertools import groupby, product
from typing import NamedTuple

from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextListFormat,
    QTextTable,
)

from escarmouche.notebook.markup import JOINT, Reference, escaped, standard

_Feature = QTextDocument.MarkdownFeature
FEATURES = _Feature.MarkdownDialectGitHub | _Feature.MarkdownNoHTML
_QUOTE = QTextFormat.Property.BlockQuoteLevel
_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"
_STARTS_A_BLOCK = re.compile(r"^(?:[0-9]+(?=[.)])|(?=[-+#>=]))|(?=#$)")
# A mark of emphasis works beside these, as it does beside a space.
_CLEAR = ".,:?()'’«»“”\""
_TOKEN = re.compile(r"Q([0-9]+)Q")
_BETWEEN_ITEMS = re.compile(r"(Q[0-9]+Q)I\n[> ]*\n")


class _Look(NamedTuple):
    marks: str
    is_code: bool
    address: str
    picture: str


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def pieces_of(block: QTextBlock) -> Iterator[tuple[int, str, QTextCharFormat]]:
    """Each stretch of one format, with its position in the document."""
    each = block.begin()
    while not each.atEnd():
        piece = each.fragment()
        yield piece.position(), piece.text(), piece.charFormat()
        each += 1


def is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)


def read_into(document: QTextDocument, markdown: str) -> None:
    document.setMarkdown(standard(markdown), FEATURES)


def _look(shape: QTextCharFormat, *, is_title: bool) -> _Look:
    """Qt reads _this_ as underlined, where every other reader sees italics."""
    is_italic = shape.fontItalic() or (shape.fontUnderline() and not shape.isAnchor())
    is_bold = shape.fontWeight() > QFont.Weight.Medium and not is_title
    marks = "~~" * shape.fontStrikeOut() + "**" * is_bold + "*" * is_italic
    picture = shape.toImageFormat().name() if shape.isImageFormat() else ""
    return _Look(marks, shape.fontFixedPitch(), shape.anchorHref(), picture)


def _written(text: str, look: _Look, label: str) -> str:
    """Without its emphasis. The text has no space at either end."""
    if look.picture:
        return Reference(escaped(label), look.picture, True).spelt_out * text.count(_PICTURE)
    text = text.replace(_PICTURE, "")
    if look.address:
        return str(Reference(escaped(text), look.address))
    return f"`{text}`" if look.is_code and not re.search(r"[`|\\]", text) else escaped(text)


def _inline(block: QTextBlock, *, is_title: bool) -> str:
    line, ends_with_a_mark = "", False
    pieces = (each for each in pieces_of(block) if each[1].strip(JOINT))
    for look, group in groupby(pieces, lambda each: _look(each[2], is_title=is_title)):
        _, texts, shapes = zip(*group, strict=True)
        text = re.sub(r"[\u2028\r\n\t]", " ", "".join(texts).replace(JOINT, ""))
        if not (words := text.strip()):
            line += text
            continue
        label = str(shapes[0].property(QTextFormat.Property.ImageAltText) or "")
        inner = _written(words, look, "" if label == "-" else label)
        lead, tail = text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]
        part, is_marked = f"{lead}{look.marks}{inner}{look.marks[::-1]}", look.marks or look.is_code
        if line.endswith("!") and part.startswith("["):
            line = f"{line[:-1]}\\!"
        if line[-1:].strip() and not lead:
            closes, opens = ends_with_a_mark and part[0] not in _CLEAR, line[-1] not in _CLEAR
            line += f"&#{ord(JOINT)};" if closes or (is_marked and opens) else ""
        line, ends_with_a_mark = line + part + tail, bool(is_marked)
    return _STARTS_A_BLOCK.sub(r"\g<0>\\", line.strip(" "))


def _list_marks(document: QTextDocument) -> dict[int, str]:
    """By block number: what starts each item, and each further paragraph of one."""
    marks, widths = {}, list[int]()
    for block in blocks_of(document):
        shape = block.blockFormat()
        if listed := block.textList():
            del widths[listed.format().indent() - 1 :]
            is_numbered = listed.format().style().value <= QTextListFormat.Style.ListDecimal.value
            mark = (
                f"{listed.itemNumber(block) + listed.format().start()}. " if is_numbered else "- "
            )
            box = {shape.MarkerType.Checked: "[x] ", shape.MarkerType.Unchecked: "[ ] "}
            marks[block.blockNumber()] = " " * sum(widths) + mark + box.get(shape.marker(), "")
            widths.append(len(mark))
        elif widths and shape.indent() and not is_code(block):
            marks[block.blockNumber()] = " " * sum(widths[: shape.indent()])
        else:
            widths = []
    return marks


def _quote_level(block: QTextBlock) -> int:
    return block.blockFormat().intProperty(_QUOTE)


def markdown_of(document: QTextDocument) -> str:
    outline, lines = document.clone(), list[str]()
    for frame in outline.rootFrame().childFrames():
        if isinstance(frame, QTextTable) and frame.rows() == 1:  # which Qt would write as no table
            frame.appendRows(1)
    marks, cursor = _list_marks(outline), QTextCursor(outline)
    cursor.beginEditBlock()
    for block in list(blocks_of(outline))[::-1]:
        cursor.setPosition(block.position())
        cell = table.cellAt(cursor) if (table := cursor.currentTable()) else None
        if cell and cell.firstPosition() != block.position():  # a cell has only one line
            cursor.deletePreviousChar()
            cursor.insertText(" ")
            continue
        shape, number = block.blockFormat(), block.blockNumber()
        is_title = bool(shape.headingLevel() or (cell and cell.row() == 0))
        line = block.text() if is_code(block) else _inline(block, is_title=is_title)
        token = f"Q{len(lines)}Q"
        if listed := block.textList():
            listed.remove(block)
            is_joined = _quote_level(block.next()) == _quote_level(block) and not cell
            token += "I" * (is_joined and bool(marks.get(number + 1, "").strip()))
        if number in marks or cell:
            line = line if cell else marks[number] + line
            (plain := QTextBlockFormat()).setProperty(_QUOTE, _quote_level(block))
            cursor.setBlockFormat(plain)
        # Qt runs an empty heading into the next block, and one table into the next.
        keeps_its_place = line or is_title or cell or is_code(block) or _parts_tables(block)
        cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
        cursor.insertText(token if keeps_its_place else "", QTextCharFormat())
        lines.append(line)
    cursor.endEditBlock()
    written = _BETWEEN_ITEMS.sub("\\1\n", outline.toMarkdown(FEATURES)).replace("QI", "Q")
    written = _TOKEN.sub(lambda found: lines[int(found[1])], written)
    return f"{written.strip(chr(10))}\n".lstrip("\n")


def _parts_tables(block: QTextBlock) -> bool:
    beside = (block.previous(), block.next())
    return all(each.isValid() and QTextCursor(each).currentTable() for each in beside)


def markdown_of_html(document: QTextDocument, html: str) -> str:
    """Markdown has no merged cell, no line break, and no table within another."""
    document.setHtml(html)
    for table in document.rootFrame().childFrames():
        if table.childFrames():
            document.setPlainText(document.toPlainText().replace(_PICTURE, ""))
            break
        if isinstance(table, QTextTable):
            for row, column in product(range(table.rows()), range(table.columns())):
                table.splitCell(row, column, 1, 1)
    while not (found := document.find("\u2028")).isNull():
        found.insertBlock()
    return markdown_of(document)
