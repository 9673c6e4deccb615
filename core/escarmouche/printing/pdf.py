"""Documents laid out on pages, as one PDF."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
    Spacer,
)
from reportlab.platypus.doctemplate import ActionFlowable

from escarmouche.alterrag.lists.army import Army
from escarmouche.common.audience import as_shown, players_copy
from escarmouche.common.language import current_language
from escarmouche.common.progress import Progress, unwatched
from escarmouche.common.settings import CardSize, Paper
from escarmouche.common.values import Document
from escarmouche.documents.ancestry import Ancestry
from escarmouche.documents.codec import pretty_json
from escarmouche.documents.kinds import kind_of
from escarmouche.exchange.files import safe_stem
from escarmouche.printing.blocks import GREY, Page, Part
from escarmouche.printing.navigation import mark_start, with_attachments
from escarmouche.printing.printers import printer_for
from escarmouche.printing.typefaces import SANS, can_draw, font_warnings, register_fonts
from escarmouche.reports.outlines import titles_of

_MARGIN = 13 * mm


_BLOCKS_AT_A_TIME = 12


@dataclass(frozen=True, slots=True)
class Layout:
    """In `large` print the paper lies on its side, and the same lines fill its greater width."""

    paper: Paper = "a4"
    large: bool = False
    double_sided: bool = False
    hidden: frozenset[str] = frozenset()


_PLAIN = Layout()


@dataclass(frozen=True, slots=True)
class Printed:
    content: bytes
    warnings: tuple[str, ...]
    is_whole: bool = True


class _Deferred(Flowable):
    """Stands for the blocks that are not made yet, so that none is made before its turn."""

    def __init__(self, blocks: Iterator[Flowable]) -> None:
        super().__init__()
        self.blocks = blocks


class _Template(BaseDocTemplate):
    last_page: int | None = None
    is_whole = True

    def filterFlowables(self, flowables: list[Flowable]) -> None:
        if self.last_page is not None and self.page > self.last_page:
            self.is_whole = False
            flowables[:] = [Spacer(0, 0)]
        elif isinstance(waiting := flowables[0], _Deferred):
            made = list(islice(waiting.blocks, _BLOCKS_AT_A_TIME))
            flowables[:1] = [*made, waiting] if made else [ActionFlowable(("nothing",))]

    def handle_nothing(self) -> None:
        """The end of a part, which must not start a page."""


def document_part(document: Document, ancestry: Ancestry | None = None, **options: bool) -> Part:
    """A sheet carries its players' copy, and a roster itself, so that the PDF can be imported."""
    blocks = partial(printer_for(type(document)), document, **options)
    attached: list[tuple[Document, Ancestry | None]] = (
        [(document, ancestry)] if isinstance(document, Army) else []
    )
    if is_a_sheet(document):
        attached = [(players_copy(document), ancestry)]
    return Part(document.name, blocks, attached, optional=partial(titles_of, document))


def print_documents(
    documents: Sequence[Document],
    *,
    layout: Layout = _PLAIN,
    rules: bool = False,
    cards: CardSize | None = None,
    secrets: bool = False,
    dice: bool = False,
) -> Printed:
    """`rules` and `cards` are for rosters, and `dice` for the fights that print as a summary."""
    parts = []
    for each in (as_shown(document, secrets=secrets) for document in documents):
        if isinstance(each, Army) and (rules or cards):
            from escarmouche.printing.alterrag.list_parts import list_parts

            parts += list_parts(each, rules=rules, cards=cards)
        else:
            parts.append(
                document_part(each, None, **({"dice": True} if dice and is_summed_up(each) else {}))
            )
    return print_parts(parts, layout)


def is_a_sheet(document: Document) -> bool:
    return kind_of(document).id.endswith("-character")


def is_summed_up(document: Document) -> bool:
    return kind_of(document).id in ("alterrag-battle", "bloodlust-fight")


class _Booklet:
    """The pages of all the parts, each part in its own frame."""

    def __init__(self, parts: Sequence[Part], layout: Layout, progress: Progress) -> None:
        self._parts, self._layout, self._progress = parts, layout, progress
        upright = LETTER if layout.paper == "letter" else A4
        self.size = landscape(upright) if layout.large else upright
        self._zoom = (self.size[0] - 2 * _MARGIN) / (upright[0] - 2 * _MARGIN)
        self.missing: set[str] = set()
        self.started: set[int] = set()

    def template_and_blocks(self, index: int) -> tuple[PageTemplate, Flowable]:
        part = self._parts[index]
        zoom = 1 if part.is_to_scale else self._zoom
        width, height = ((side - 2 * _MARGIN) / zoom for side in self.size)
        page = Page(width, self.missing, height=height, hidden=self._layout.hidden)
        frame = Frame(_MARGIN / zoom, (_MARGIN + 4) / zoom, width, height, 0, 0, 0, 0)

        def begin(canvas: Canvas, _: BaseDocTemplate) -> None:
            self._progress(index, len(self._parts))
            needs_a_leaf = index not in self.started or part.is_to_scale
            if self._layout.double_sided and needs_a_leaf and canvas.getPageNumber() % 2 == 0:
                canvas.showPage()
            self.start(index, canvas)
            canvas.saveState()
            canvas.scale(zoom, zoom)

        def end(canvas: Canvas, template: BaseDocTemplate) -> None:
            canvas.restoreState()
            _footer([part.title, *page.footnotes], canvas, template)

        def blocks() -> Iterator[Flowable]:
            yield from part.blocks(page)

        return PageTemplate(str(index), [frame], begin, end), _Deferred(blocks())

    def start(self, index: int, canvas: Canvas) -> None:
        if index not in self.started and len(self._parts) > 1:
            mark_start(canvas, index, self._parts[index].title)
        self.started.add(index)


def print_parts(
    parts: Sequence[Part],
    layout: Layout = _PLAIN,
    *,
    progress: Progress = unwatched,
    last_page: int | None = None,
) -> Printed:
    """With a `last_page`, it stops soon after that one, and carries no file unless it is whole."""
    register_fonts()
    booklet, content = _Booklet(parts, layout, progress), io.BytesIO()
    templates, blocks = zip(*map(booklet.template_and_blocks, range(len(parts))), strict=True)
    story: list[Flowable] = [Spacer(0, 0), blocks[0]]
    for index in range(1, len(parts)):
        story += [NextPageTemplate(str(index)), PageBreak(), Spacer(0, 0), blocks[index]]
    template = _Template(
        content,
        pagesize=booklet.size,
        pageTemplates=list(templates),
        title=parts[0].title,
        author="",
        subject="",
        creator="Escarmouche",
        lang=current_language(),
        initialFontName=SANS,
    )
    template.last_page, template._doSave = last_page, 0  # type: ignore[attr-defined]
    template.build(story)
    if not template.is_whole:  # a table of contents names even the parts that were not reached
        for index in range(len(parts)):
            booklet.start(index, template.canv)
        template.canv.showPage()
    template.canv.save()
    printed = content.getvalue()
    files = [
        (f"{safe_stem(document.name)}.json", pretty_json(document, ancestry))
        for each in (parts if template.is_whole else ())
        for document, ancestry in each.attached
    ]
    printed = with_attachments(printed, files) if files else printed
    return Printed(printed, tuple(font_warnings(booklet.missing)), template.is_whole)


def _footer(texts: Sequence[str], canvas: Canvas, template: BaseDocTemplate) -> None:
    width = template.pagesize[0]
    canvas.saveState()
    canvas.setFont(SANS, 7)
    canvas.setFillColor(GREY)
    # The name is a convenience here: one that would have to be cut is left out.
    for line in ("   ·   ".join(texts), " ".join(texts[1:])):
        if can_draw(line, SANS) and canvas.stringWidth(line) < width * 0.7:
            canvas.drawString(_MARGIN, 9 * mm, line)
            break
    canvas.drawRightString(width - _MARGIN, 9 * mm, f"Escarmouche  ·  {canvas.getPageNumber()}")
    canvas.restoreState()
