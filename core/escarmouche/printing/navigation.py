"""Bookmarks, page numbers in a table of contents, and attached files."""

import io
from collections import Counter
from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from escarmouche.exchange.pdfium import opened_pdf
from escarmouche.printing.typefaces import BOLD


class PageOf(Flowable):
    """The first page of a later part, with a link to it that reaches `reach` to the left.

    The number is a form that `mark_start` fills in, so that one pass lays out the whole PDF.
    """

    def __init__(self, part: int, reach: float) -> None:
        super().__init__()
        self._key, self._reach = f"part{part}", reach

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self.width, self.height = aW, 11
        return self.width, self.height

    def draw(self) -> None:
        self.canv.linkRect("", self._key, (self.width - self._reach, 0, self.width, 11), relative=1)
        self.canv.translate(self.width, 2)
        self.canv.doForm(self._key)


def mark_start(canvas: Canvas, part: int, title: str) -> None:
    key, number = f"part{part}", str(canvas.getPageNumber())
    canvas.bookmarkPage(key)
    canvas.addOutlineEntry(title, key)
    canvas.showOutline()
    canvas.beginForm(key, -60, -5, 5, 15)
    canvas.setFont(BOLD, 9)
    canvas.drawRightString(0, 0, number)
    canvas.endForm()


def with_attachments(content: bytes, files: Sequence[tuple[str, bytes]]) -> bytes:
    """A PDF names each file once, so a namesake gets a number."""
    saved, seen = io.BytesIO(), Counter[str]()
    with opened_pdf(content) as pdf:
        for name, data in files:
            seen[name] += 1
            pdf.new_attachment(name if seen[name] == 1 else f"({seen[name]}) {name}").set_data(data)
        pdf.save(saved)
    return saved.getvalue()
