"""Documents laid out on pages, as one PDF."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from reportlab.lib.pagesizes import A4, LETTER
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

from escarmouche.alterrag.lists.army import Army
from escarmouche.common.audience import as_shown
from escarmouche.common.language import current_language, tr
from escarmouche.common.progress import Progress, unwatched
from escarmouche.common.settings import CardSize, Paper
from escarmouche.common.values import Document
from escarmouche.documents.codec import pretty_json
from escarmouche.exchange.files import safe_stem
from escarmouche.printing.blocks import GREY, Page, Part
from escarmouche.printing.navigation import mark_start, with_attachments
from escarmouche.printing.printers import printer_for
from escarmouche.printing.typefaces import SANS, can_draw, register_fonts

_MARGIN = 13 * mm


@dataclass(frozen=True, slots=True)
class Printed:
    content: bytes
    warnings: tuple[str, ...]


class _Deferred(Flowable):
    """Stands for a part until its turn comes, so that a booklet holds one part at a time."""

    def __init__(self, blocks: Callable[[], Iterable[Flowable]]) -> None:
        super().__init__()
        self.blocks = blocks


class _Template(BaseDocTemplate):
    def filterFlowables(self, flowables: list[Flowable]) -> None:
        if isinstance(flowables[0], _Deferred):
            flowables[:1] = list(flowables[0].blocks()) or [Spacer(0, 0)]


def document_part(document: Document, **options: bool) -> Part:
    blocks = partial(printer_for(type(document)), document, **options)
    return Part(document.name, blocks, document if isinstance(document, Army) else None)


def print_documents(
    documents: Sequence[Document],
    *,
    paper: Paper = "a4",
    rules: bool = False,
    cards: CardSize | None = None,
    secrets: bool = False,
) -> Printed:
    """`rules` and `cards` are for rosters."""
    parts = []
    for each in (as_shown(document, secrets=secrets) for document in documents):
        if isinstance(each, Army) and (rules or cards):
            from escarmouche.printing.alterrag.list_parts import list_parts

            parts += list_parts(each, rules=rules, cards=cards)
        else:
            parts.append(document_part(each))
    return print_parts(parts, paper=paper)


def print_parts(
    parts: Sequence[Part], *, paper: Paper = "a4", progress: Progress = unwatched
) -> Printed:
    register_fonts()
    size = LETTER if paper == "letter" else A4
    page = Page(size[0] - 2 * _MARGIN, height=size[1] - 2 * _MARGIN)
    story: list[Flowable] = []
    templates, started = [], set[int]()
    files = [
        (f"{safe_stem(each.attached.name)}.json", pretty_json(each.attached))
        for each in parts
        if each.attached
    ]

    def begin_page(index: int, canvas: Canvas, template: BaseDocTemplate) -> None:
        progress(index, len(parts))
        if index not in started and len(parts) > 1:
            mark_start(canvas, index, parts[index].title)
        started.add(index)
        _footer(parts[index].title, canvas, template)

    for index, part in enumerate(parts):
        frame = Frame(_MARGIN, _MARGIN + 4, page.width, page.height, 0, 0, 0, 0)
        templates.append(PageTemplate(str(index), [frame], partial(begin_page, index)))
        if index:
            story += [NextPageTemplate(str(index)), PageBreak()]
        story.append(_Deferred(partial(part.blocks, page)))
    content = io.BytesIO()
    _Template(
        content,
        pagesize=size,
        pageTemplates=templates,
        title=parts[0].title,
        author="",
        subject="",
        creator="Escarmouche",
        lang=current_language(),
        initialFontName=SANS,
    ).build(story)
    warnings = []
    if page.missing:
        letters = " ".join(sorted(page.missing))
        warnings.append(
            tr("The fonts lack these characters, printed as “?”: {letters}", letters=letters)
        )
    printed = content.getvalue()
    return Printed(with_attachments(printed, files) if files else printed, tuple(warnings))


def _footer(title: str, canvas: Canvas, template: BaseDocTemplate) -> None:
    width = template.pagesize[0]
    canvas.saveState()
    canvas.setFont(SANS, 7)
    canvas.setFillColor(GREY)
    # The name is a convenience here: one that would have to be cut is left out.
    if can_draw(title, SANS) and canvas.stringWidth(title) < width * 0.7:
        canvas.drawString(_MARGIN, 9 * mm, title)
    canvas.drawRightString(width - _MARGIN, 9 * mm, f"Escarmouche  ·  {canvas.getPageNumber()}")
    canvas.restoreState()
