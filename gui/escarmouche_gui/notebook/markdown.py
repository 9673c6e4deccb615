"""Between a page's Markdown and Qt's rich text.

Qt reads all of it, and writes the headings, lists, tables and quotes. The words within each block
are written here, because Qt leaves marks such as | and > bare, and would lose words at the next
opening.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from escarmouche.notebook.markup import JOINT, Reference, escaped, standard

_Feature = QTextDocument.MarkdownFeature
FEATURES = _Feature.MarkdownDialectGitHub | _Feature.MarkdownNoHTML
_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"
_STARTS_A_BLOCK = re.compile(r"^(?:[0-9]+(?=[.)])|(?=[-+#>=]))|(?=#$)")
# A mark of emphasis works beside these, as it does beside a space.
_CLEAR = ".,:?()'’«»“”\""
_TOKEN = re.compile(r"Q([0-9]+)Q")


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


def markdown_of(document: QTextDocument) -> str:
    outline, lines = document.clone(), list[str]()
    cursor = QTextCursor(outline)
    cursor.beginEditBlock()
    for block in list(blocks_of(outline))[::-1]:
        cursor.setPosition(block.position())
        cell = table.cellAt(cursor) if (table := cursor.currentTable()) else None
        if cell and cell.firstPosition() != block.position():  # a cell has only one line
            cursor.deletePreviousChar()
            cursor.insertText(" ")
            continue
        is_title = bool(block.blockFormat().headingLevel() or (cell and cell.row() == 0))
        line = block.text() if is_code(block) else _inline(block, is_title=is_title)
        cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
        is_bare = not (block.textList() or is_title or is_code(block) or cell)
        # Qt runs an empty heading or item into the next block, so those keep a place too.
        token = "" if is_bare and not line else f"Q{len(lines)}Q"
        cursor.insertText(token, QTextCharFormat())
        lines.append(line)
    cursor.endEditBlock()
    written = _TOKEN.sub(lambda found: lines[int(found[1])], outline.toMarkdown(FEATURES))
    return f"{written.strip(chr(10))}\n".lstrip("\n")
