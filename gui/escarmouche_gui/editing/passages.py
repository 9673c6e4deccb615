"""Going to the place in an editor where a search has found its words."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from escarmouche.common.language import tr
from escarmouche.common.text import bare, fold
from escarmouche.documents.passages import Passage
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.views import Table
from escarmouche_gui.widgets.pages import Pages


def _tabs_of(field: str) -> tuple[str, ...]:
    """The titles that editors give to the page which shows a field."""
    notes, identity = (tr("Notes"), tr("Settings, notes")), (tr("Identity"),)
    return {
        "notes": notes,
        "gm_notes": notes,
        "journal": (tr("Journal"),),
        "gear": (tr("Gear"),),
        "skills": (tr("Skills"),),
        "other_skills": (tr("Skills"),),
        "careers": (tr("Career"),),
        "experience": (tr("Career"),),
        "injuries": (tr("Health"),),
        "disorders": (tr("Health"),),
        "spells": (tr("Magic"),),
        "companions": (tr("Companions"),),
        "weapons": (tr("Weapons"),),
        "god_weapon": (tr("God-weapon"),),
        "fighters": (tr("Fighters"),),
    }.get(field, identity)


def show_passage(editor: Editor[Any], passage: Passage, words: Sequence[str]) -> None:
    """Its page comes to the front, and its row or the first of its words is selected."""
    if passage.field == "name":
        return
    editor.show_field(passage.field)
    for pages in editor.findChildren(Pages):
        for title in (each for each in _tabs_of(passage.field) if each in pages.titles):
            pages.show_page(title)
    # A page that has just been built is only shown at the next turn of the event loop.
    QTimer.singleShot(0, editor, partial(_select, editor, bare(passage.text[:200]), words))


def _select(editor: QWidget, wanted: str, words: Sequence[str]) -> None:
    shown = [each for each in editor.window().findChildren(QWidget) if _is_of(each, editor)]
    for each in shown:
        if _select_in(each, wanted, words):
            each.setFocus()
            return


def _is_of(widget: QWidget, editor: QWidget) -> bool:
    """A dialog of the editor's counts too."""
    owner = widget.window().parentWidget()
    is_inside = editor.isAncestorOf(widget) or owner is editor
    return is_inside and widget.isVisibleTo(widget.window() if owner is editor else editor)


def _select_in(widget: QWidget, wanted: str, words: Sequence[str]) -> bool:
    if isinstance(widget, QTextEdit | QPlainTextEdit):
        return _select_text(widget, wanted, words)
    if isinstance(widget, QLineEdit) and wanted and wanted in bare(widget.text()):
        widget.selectAll()
        return True
    # A table of the document's own rows can be edited, unlike a list of offers.
    if isinstance(widget, Table) and any(each.put for each in widget.rows.columns):
        for at in range(widget.rows.rowCount()):
            row = widget.rows.value((at,))
            texts = (each.text(row) for each in widget.rows.columns)
            if wanted in bare(" ".join((*texts, str(getattr(row, "note", ""))))):
                widget.selection.select((at,))
                return True
    return False


def _select_text(box: QTextEdit | QPlainTextEdit, wanted: str, words: Sequence[str]) -> bool:
    block, candidates = box.document().begin(), []
    while block.isValid():
        if any(each in fold(block.text()) for each in words):
            candidates.append(block)
        block = block.next()
    # A row of a table is one passage, and as many blocks as it has cells.
    same = (e for e in candidates if wanted in (own := bare(e.text())) or own in wanted)
    if not (best := list(same)):
        return False
    block = best[0]
    starts = tuple(words)
    found = (e for e in re.finditer(r"[^\W_]+", block.text()) if fold(e[0]).startswith(starts))
    word = next(found, None)
    cursor = box.document().find(word[0], block.position()) if word else QTextCursor(block)
    box.setTextCursor(cursor)
    box.ensureCursorVisible()
    return True
