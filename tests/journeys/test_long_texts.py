import pytest
from PySide6.QtWidgets import QApplication, QPlainTextEdit


@pytest.mark.parametrize(
    "text", ["x" * 200_000, "some\u00a0words " * 20_000], ids=["word", "words"]
)
def test_a_huge_paragraph_is_shown_in_pieces_and_kept_whole(user, text):
    user.open("Night patrol")
    user.page("Notes")
    (box := user.find("Notes", QPlainTextEdit)).setFocus()
    QApplication.clipboard().setText(f"{text}\nend")
    user.press("Ctrl+A", "Ctrl+V")
    user.type("!")
    user.press("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text() == f"{text}\nend!"
    assert box.document().firstBlock().length() < 4_000
    user.restart()
    user.page("Notes")
    assert (
        user.document.notes == user.find("Notes", QPlainTextEdit).toPlainText() == f"{text}\nend!"
    )
    assert user.find("Notes", QPlainTextEdit).document().firstBlock().length() < 4_000


def test_lines_pasted_in_a_name_become_one(user):
    user.open("Night patrol")
    user.fill("Name", "", then="")
    QApplication.clipboard().setText("a\n" * 40)
    user.press("Ctrl+V", "Return")
    assert user.document.name == " ".join("a" * 40)
