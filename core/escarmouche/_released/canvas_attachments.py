"""Attaching files to a canvas, as the first release offered. Ours go through PDFium."""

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
