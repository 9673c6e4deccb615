"""Bookmarks, page numbers in a table of contents, and attached files."""

from collections.abc import Sequence

from reportlab.pdfbase.pdfdoc import (
    PDFArray,
    PDFDictionary,
    PDFName,
    PDFStream,
    PDFString,
    PDFZCompress,
)
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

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


def attach(canvas: Canvas, files: Sequence[tuple[str, bytes]]) -> None:
    """ReportLab has no call for this, so the PDF's own objects are written out."""
    names: list[object] = []
    for number, (name, content) in enumerate(files):
        kind = PDFDictionary({"Type": PDFName("EmbeddedFile")})
        stream = canvas._doc.Reference(PDFStream(kind, content, [PDFZCompress]))  # type: ignore[attr-defined]
        description = {
            "Type": PDFName("Filespec"),
            "F": PDFString(name),
            "UF": PDFString(name),
            "EF": PDFDictionary({"F": stream}),
        }
        names += [PDFString(f"{number:05}"), PDFDictionary(description)]
    tree = PDFDictionary({"Names": PDFArray(names)})
    canvas.setCatalogEntry("Names", PDFDictionary({"EmbeddedFiles": tree}))
