import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTreeView

from support.files import DATA

COPY, SHIFT = Qt.DropAction.CopyAction, Qt.KeyboardModifier.ShiftModifier


@pytest.mark.parametrize(
    "target", [("Notes", QPlainTextEdit), ("Name", QLineEdit), ("Library", QTreeView)], ids=str
)
def test_a_file_dropped_with_shift_is_copied_and_imported_wherever_it_lands(user, target):
    user.open("Night patrol")
    user.page("Notes")
    before, data = user.document, QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(DATA / "orc.json"))])
    assert user.drop_data(data, user.find(*target), SHIFT) == COPY
    assert user.dialog.windowTitle() == "Import preview"
    user.click("Cancel")
    assert user.document == before


def test_a_text_dropped_with_shift_is_copied_into_a_dialog_too(user):
    user.paste("")
    (data := QMimeData()).setText("Nom;PA")
    assert user.drop_data(data, box := user.find("Text"), SHIFT) == COPY
    assert box.toPlainText() == "Nom;PA"
