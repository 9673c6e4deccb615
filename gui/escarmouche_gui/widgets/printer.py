"""A PDF's pages as pictures, for the screen and for a printer."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPageLayout, QPainter
from PySide6.QtPrintSupport import QPrinter

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.progress import CancelledError, Progress, counted, unwatched
from escarmouche.exchange.pdfium import opened_pdf

_PRINT_DPI = 300


def page_image(content: bytes, number: int, scale: float) -> QImage:
    with opened_pdf(content) as pdf:
        bitmap = pdf[number].render(scale=scale, rev_byteorder=True, prefer_bgrx=True)
        pixels, shape = bytes(bitmap.buffer), (bitmap.width, bitmap.height, bitmap.stride)
        bitmap.close()
    return QImage(pixels, *shape, QImage.Format.Format_RGBX8888).copy()


def _pages_asked(printer: QPrinter, count: int) -> list[int]:
    """From 0, in order. Qt leaves the order to the program, and at times the copies too."""
    ranges = printer.pageRanges()
    numbers = [at for at in range(count) if ranges.isEmpty() or ranges.contains(at + 1)]
    if not numbers:
        raise InputError(Message("The last page is number {count}.", count=count))
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        numbers.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    if printer.collateCopies():
        return numbers * copies
    return [number for number in numbers for _ in range(copies)]


def send_to_printer(
    content: bytes, printer: QPrinter, *, is_to_scale: bool = False, progress: Progress = unwatched
) -> None:
    """Pages fit the paper, unless they are to scale. Those keep their size, or are refused."""
    with opened_pdf(content) as pdf:
        numbers, (width, height) = _pages_asked(printer, len(pdf)), pdf.get_page_size(0)
    ways = QPageLayout.Orientation
    printer.setPageOrientation(ways.Landscape if width > height else ways.Portrait)
    printer.setFullPage(True)  # the pages have their own margins
    paper = printer.pageLayout().fullRectPoints()
    if is_to_scale and (width > paper.width() + 2 or height > paper.height() + 2):
        raise InputError(Message("These pages are to scale, and do not fit on that paper."))
    painter = QPainter()
    if not painter.begin(printer):
        raise InputError(Message("The printer did not accept the job."))
    try:
        for sheet, number in enumerate(counted(numbers, progress)):
            if sheet:
                printer.newPage()
            image = page_image(content, number, _PRINT_DPI / 72)
            size = image.size().scaled(
                painter.viewport().size(), Qt.AspectRatioMode.KeepAspectRatio
            )
            if is_to_scale:
                size = image.size() * printer.resolution() / _PRINT_DPI
            painter.drawImage(QRect(0, 0, size.width(), size.height()), image)
    except CancelledError:
        printer.abort()
        raise
    finally:
        painter.end()
