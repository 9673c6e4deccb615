"""Documents laid out on pages, as one PDF."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module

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
)

from escarmouche.common.language import current_language, tr
from escarmouche.common.settings import Paper
from escarmouche.common.values import Document
from escarmouche.exchange.kinds import kind_of
from escarmouche.printing.blocks import GREY, Page
from escarmouche.printing.typefaces import SANS, can_draw, register_fonts

_MARGIN = 13 * mm


@dataclass(frozen=True, slots=True)
class Part:
    """Something to print, which starts on a new page."""

    title: str
    blocks: Callable[[Page], Iterable[Flowable]]


@dataclass(frozen=True, slots=True)
class Printed:
    content: bytes
    warnings: tuple[str, ...]


def document_part(document: Document, **options: bool) -> Part:
    printer = import_module(f"escarmouche.printing.{kind_of(document).printer}")
    return Part(document.name, partial(printer.blocks, document, **options))


def print_documents(documents: Sequence[Document], *, paper: Paper = "a4") -> Printed:
    return print_parts([document_part(document) for document in documents], paper=paper)


def print_parts(parts: Sequence[Part], *, paper: Paper = "a4") -> Printed:
    register_fonts()
    size = LETTER if paper == "letter" else A4
    page = Page(size[0] - 2 * _MARGIN)
    story: list[Flowable] = []
    templates = []
    for index, part in enumerate(parts):
        frame = Frame(_MARGIN, _MARGIN + 4, page.width, size[1] - 2 * _MARGIN, 0, 0, 0, 0)
        templates.append(PageTemplate(str(index), [frame], partial(_footer, part.title)))
        if index:
            story += [NextPageTemplate(str(index)), PageBreak()]
        story += part.blocks(page)
    content = io.BytesIO()
    BaseDocTemplate(
        content,
        pagesize=size,
        pageTemplates=templates,
        title=parts[0].title,
        author="",
        subject="",
        creator="Escarmouche",
        lang=current_language(),
        initialFontName=SANS,
        invariant=True,
    ).build(story)
    warnings = []
    if page.missing:
        letters = " ".join(sorted(page.missing))
        warnings.append(
            tr("The fonts lack these characters, printed as “?”: {letters}", letters=letters)
        )
    return Printed(content.getvalue(), tuple(warnings))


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
