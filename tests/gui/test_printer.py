from threading import Thread

import pytest
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrinter

from escarmouche.common.errors import InputError
from escarmouche.exchange.attachments import attached_files
from escarmouche.exchange.pdfium import opened_pdf
from escarmouche.printing.blocks import Part
from escarmouche.printing.pdf import print_documents, print_parts
from escarmouche_gui.widgets import printer as printing
from support.files import document, pdf_pages

FOUR_PAGES = print_parts([Part(name, lambda page: []) for name in "abcd"]).content


@pytest.fixture
def printer(qapp, tmp_path):
    made = QPrinter()
    made.setOutputFileName(str(tmp_path / "paper.pdf"))
    return made


@pytest.mark.parametrize(
    ("ranges", "order", "expected"),
    [
        ("", "LastPageFirst", [3, 2, 1, 0]),
        ("3-9", "FirstPageFirst", [2, 3]),
        ("1,3-4", "LastPageFirst", [3, 2, 0]),
    ],
)
def test_the_pages_asked_for_come_in_their_order(
    printer, tmp_path, monkeypatch, ranges, order, expected
):
    drawn, draw = [], printing.page_image
    monkeypatch.setattr(printing, "page_image", lambda c, n, _: drawn.append(n) or draw(c, n, 0.1))
    printer.setPageRanges(QPageRanges.fromString(ranges))
    printer.setPageOrder(QPrinter.PageOrder[order])
    printing.send_to_printer(FOUR_PAGES, printer)
    assert drawn == expected
    assert len(pdf_pages((tmp_path / "paper.pdf").read_bytes())) == len(expected)


def test_a_range_past_the_end_prints_nothing(printer, tmp_path):
    printer.setFromTo(7, 9)
    with pytest.raises(InputError, match="last page is number 4"):
        printing.send_to_printer(FOUR_PAGES, printer)
    assert not (tmp_path / "paper.pdf").exists()


def test_an_import_waits_while_a_page_is_drawn():
    content, found = print_documents([document("legion")]).content, {}
    reader = Thread(target=lambda: found.update(attached_files(content)))
    with opened_pdf(FOUR_PAGES):
        reader.start()
        reader.join(0.2)
        assert not found
    reader.join()
    assert len(found) == 1
