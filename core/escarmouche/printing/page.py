"""A page of the notebook on paper."""

import io
from collections.abc import Iterator, Sequence
from itertools import groupby
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node
from reportlab.lib.utils import ImageReader
from reportlab.platypus import CondPageBreak, Flowable, HRFlowable, Image, Spacer

from escarmouche.common.language import tr
from escarmouche.notebook import page as stored
from escarmouche.notebook.markup import standard
from escarmouche.printing.blocks import GREY, RULE, Cell, Page, padding

_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": 200}).enable(
    ["table", "strikethrough"]
)
_STYLES = {"strong": "prose-strong", "em": "prose-italic", "s": "prose-struck"}
_POINTS_A_PIXEL, _NARROWEST = 0.75, 300

# A text in a style, or a picture's name with no style.
Run = tuple[str, str]


def blocks(document: stored.Page, page: Page) -> Iterator[Flowable]:
    yield from page.masthead(document.name, "")
    if not (document.shared or document.text):
        yield page.text(tr("A page that is not shared prints only with your secrets."), "aside")
    tree = Node(_PARSER.parse(standard(document.text)))
    yield from _Layout(document.contents).blocks(tree.children, page)
    yield from page.notes(document.notes)


def _runs(node: Node, style: str) -> Iterator[Run]:
    for each in node.children:
        if each.type == "image":
            yield unquote(str(each.attrs["src"])), ""
        elif each.children:
            yield from _runs(each, _STYLES.get(each.type, style) if "prose" in style else style)
        else:
            breaks = {"softbreak": " ", "hardbreak": "\n"}
            yield breaks.get(each.type, each.content), style


class _Layout:
    def __init__(self, pictures: dict[str, bytes]) -> None:
        self._pictures = pictures

    def blocks(self, nodes: Sequence[Node], page: Page) -> Iterator[Flowable]:
        for node in nodes:
            match node.type:
                case "heading":
                    yield from (CondPageBreak(70), Spacer(0, 10))
                    style = {"h1": "chapter", "h2": "section"}.get(node.tag, "heading")
                    yield from self._inline(node, page, style)
                case "bullet_list" | "ordered_list":
                    yield from self._list(node, page)
                case "blockquote" if page.width < _NARROWEST:
                    yield from self.blocks(node.children, page)
                case "blockquote":
                    for each in self.blocks(node.children, page.narrowed(page.width - 14)):
                        rule = [*padding(0, 0), ("LINEBEFORE", (0, 0), (0, 0), 1.5, RULE)]
                        yield page.grid([["", each]], (14, page.width - 14), rule)
                case "table":
                    yield self._table(node, page)
                case "hr":
                    yield HRFlowable("100%", 0.5, color=GREY, spaceBefore=4)
                case "fence" | "code_block":
                    yield from page.prose(node.content)
                case _:
                    yield from self._inline(node, page, "prose")
            yield Spacer(0, 2 if node.hidden else 6)

    def _inline(self, node: Node, page: Page, style: str) -> Iterator[Flowable]:
        for is_text, group in groupby(_runs(node, style), key=lambda run: bool(run[1])):
            runs = list(group)
            if not is_text:
                yield from (self._picture(name, page) for name, _ in runs)
            elif len(runs) == 1:
                yield from page.prose(*runs[0])
            else:
                yield page.runs([("", style), *runs])

    def _picture(self, name: str, page: Page) -> Flowable:
        if not (content := self._pictures.get(name)):
            return page.text(tr("The page does not hold this picture."), "aside")
        width, height = ImageReader(io.BytesIO(content)).getSize()
        scale = min(_POINTS_A_PIXEL, (page.width - 8) / width, (page.height - 90) / height)
        return Image(io.BytesIO(content), width * scale, height * scale, hAlign="LEFT")

    def _list(self, node: Node, page: Page) -> Iterator[Flowable]:
        """A row for each block, so that a long item can go on overleaf."""
        inner = page.narrowed(page.width - 20)
        if inner.width < _NARROWEST:  # so deep a list is set in no further
            yield from (each for item in node.children for each in self.blocks(item.children, page))
            return
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            mark = f"{number}." if node.type == "ordered_list" else "•"
            for each in self.blocks(item.children, inner):
                row: list[Cell] = [page.text(mark, "prose"), each]
                yield page.grid([row], (20, inner.width), padding(0, 0))
                mark = ""

    def _table(self, node: Node, page: Page) -> Flowable:
        heads, *rows = (row.children for part in node.children for row in part.children)

        def words(cell: Node) -> str:
            return "".join(text for text, _ in _runs(cell, "prose"))

        shares = [
            min(60, max(8, *(len(words(row[at])) for row in (heads, *rows))))
            for at in range(len(heads))
        ]
        narrow = [page.narrowed(page.width * each / sum(shares)) for each in shares]
        cells: list[list[Cell]] = [
            [list(self._inline(cell, narrow[at], "prose")) or "" for at, cell in enumerate(row)]
            for row in rows
        ]
        return page.table([words(each) for each in heads], cells, shares)
