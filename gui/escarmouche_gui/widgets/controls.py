"""Text and choice controls that leave undo to the document once their text is stored."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QTextEdit,
    QWidget,
)

from escarmouche.common.language import tr
from escarmouche_gui.widgets.icons import icon


def is_undo_shortcut(event: QEvent) -> bool:
    """Whether Qt is asking a text control if it wants the undo or redo keys for itself."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    keys = QKeySequence.StandardKey
    return event.matches(keys.Undo) or event.matches(keys.Redo)


def finish_typing() -> None:
    """Store what is being typed, as leaving the control would."""
    control = QApplication.focusWidget()
    if not isinstance(control, QLineEdit | QComboBox | QPlainTextEdit | QTextEdit):
        return
    control.clearFocus()
    # A cell's editor closes, and its view takes the focus back.
    while control and (control.isHidden() or control.focusPolicy() == Qt.FocusPolicy.NoFocus):
        control = control.parentWidget()
    if control:
        control.setFocus()


class LineEdit(QLineEdit):
    def event(self, event: QEvent) -> bool:
        return not (is_undo_shortcut(event) and not self.isModified()) and super().event(event)

    def show_stored(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
        self.setModified(False)


def prompted_edit(prompt: str) -> LineEdit:
    edit = LineEdit()
    edit.setPlaceholderText(prompt)
    edit.setAccessibleName(prompt)
    return edit


class SearchEdit(QLineEdit):
    """Arrow keys go to the list that it filters, and Escape clears it."""

    def __init__(self, results: QWidget, prompt: str = "") -> None:
        super().__init__()
        self._results = results
        self.setPlaceholderText(prompt or tr("Search"))
        self.setAccessibleName(self.placeholderText())
        # Not before it is needed, since looking for its icon would slow the start.
        self.textChanged.connect(lambda: self.setClearButtonEnabled(True))
        self.addAction(icon("magnify"), QLineEdit.ActionPosition.LeadingPosition)

    def event(self, event: QEvent) -> bool:
        return not is_undo_shortcut(event) and super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._results.event(event)
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)


class ComboBox(QComboBox):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(3)
        self.setMaxVisibleItems(18)
        if isinstance(view := self.view(), QListView):
            view.setUniformItemSizes(True)  # or Qt measures them all at each change of parent

    def event(self, event: QEvent) -> bool:
        edit = self.lineEdit()
        is_typing = edit is not None and edit.isModified()
        return not (is_undo_shortcut(event) and not is_typing) and super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past must not edit the document

    def paintEvent(self, event: QPaintEvent) -> None:
        """As Qt's own, which cuts a long choice in the middle of a letter, but with "…"."""
        self.initStyleOption(option := QStyleOptionComboBox())
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        room -= 0 if option.currentIcon.isNull() else option.iconSize.width() + 4
        shown = self.fontMetrics().elidedText(option.currentText, Qt.TextElideMode.ElideRight, room)
        if self.isEditable() or shown == option.currentText:
            super().paintEvent(event)
            return
        option.currentText = shown
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(480, self.view().sizeHintForColumn(0) + 30))
        super().showPopup()


class CheckBox(QCheckBox):
    def nextCheckState(self) -> None:
        """A click never leads to the mixed state, which is only there to be shown."""
        is_on = self.checkState() == Qt.CheckState.Checked
        self.setCheckState(Qt.CheckState.Unchecked if is_on else Qt.CheckState.Checked)
