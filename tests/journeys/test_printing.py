"""Choosing what prints, printing a whole evening, and a sheet that comes back as a PDF."""

import pypdfium2
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrinter

from escarmouche.common.language import Message
from support.files import pdf_pages, pdf_text


def test_the_choices_are_remembered_for_each_kind_but_never_the_secrets(user):
    user.open("Maëlys")
    user.editor.edit(Message("Import"), replace(user.document, gm_notes="A spy"))
    user.press("Ctrl+P")
    user.click("Large print")
    user.click("With my secrets")
    user.menu("Movement", user.dialog)
    user.click("Close")
    user.restart()
    user.press("Ctrl+P")
    assert user.find("Large print").isChecked()
    text = pdf_text(user.save_preview())
    assert "Movement" not in text and "A spy" not in text
    user.open("Night patrol")
    user.press("Ctrl+P")
    assert not user.find("Large print").isChecked()
    user.click("Close")


def test_one_click_prints_the_evening_and_another_the_tournament(user):
    user.open("The Mill Road")
    user.click("Print for the table…")
    user.wait_for_work()
    text = pdf_text(user.save_preview())
    assert all(each in text for each in ("Thrandin", "Burn this", "game master only", "Goblin"))
    assert "untaxed silver" not in text
    user.open("Night patrol")
    user.menu("Print for the tournament…")
    user.wait_for_work()
    pages = pdf_pages(user.save_preview())
    assert sum("Opponent's copy" in each for each in pages) == 1 and len(pages) >= 3


def test_a_sheets_pdf_merges_without_undoing_what_came_since(user):
    user.open("Maëlys")
    (path := user.folder / "sheet.pdf").write_bytes(user.print_to_pdf())
    user.fill("Name", "Maë")
    user.drop(path)
    assert "Nothing to add" in user.words()
    user.click("Cancel")


@pytest.mark.parametrize("paper", ["A3", "Letter", "A5"])
def test_a_map_keeps_its_inch_on_any_paper(user, paper):
    user.open("Under the mill")
    user.menu("Print the map to scale…")
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(out := user.folder / "out.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId[paper]))
    (preview := user.dialog).send_to(printer)
    if paper == "A5":
        assert "to scale" in user.dialog.details.toPlainText()
        return
    left, _, right, _ = next(pypdfium2.PdfDocument(out)[0].get_objects()).get_bounds()
    width = pypdfium2.PdfDocument(preview.printed.content).get_page_size(0)[0]
    assert right - left == pytest.approx(width, abs=0.5)
