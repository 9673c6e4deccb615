"""Editing and painting the cells of a `RowsModel`."""

from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QCompleter,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QTreeView,
    QWidget,
)

from escarmouche.common.language import tr
from escarmouche_gui.editing.fields import MIXED, Field
from escarmouche_gui.editing.inputs import Choice, Flag, Suggested
from escarmouche_gui.editing.model import Index, source_of
from escarmouche_gui.widgets.controls import CheckBox, ComboBox, LineEdit
from escarmouche_gui.widgets.icons import draw_icon
from escarmouche_gui.widgets.theme import colour, font, side_colour

ROW_HEIGHT = 28
_PAD, _GLYPH_WIDTH, _EDGE, _INDENT = 4, 22, 4, 12
_WRAPPED = int(Qt.TextFlag.TextWordWrap)
_BROKEN = int(Qt.TextFlag.TextWrapAnywhere)


def _cell(index: Index) -> tuple[Field[Any], Any]:
    model, source = source_of(index)
    return model.cell(source)


def _indent(field: Field[Any], row: Any) -> int:
    return _INDENT * min(field.indent(row), 5) if field.indent else 0


@lru_cache(maxsize=4096)
def _measured(text: str, face: QFont, width: int) -> tuple[int, int]:
    """The way to wrap a text, and its height. An edit asks again for texts that it left alone."""
    metrics, room = QFontMetrics(face), QRect(0, 0, max(12, width), 0)
    wrap = _WRAPPED if metrics.boundingRect(room, _WRAPPED, text).width() <= width else _BROKEN
    return wrap, metrics.boundingRect(room, wrap, text).height()


@lru_cache(maxsize=1024)
def _one_line(text: str, face: QFont, width: int) -> tuple[str, QFont, int, int]:
    metrics = QFontMetrics(face)
    return metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, width), face, 0, metrics.height()


def _leaves_for_another_window(event: QEvent) -> bool:
    return (
        isinstance(event, QFocusEvent)
        and event.lostFocus()
        and event.reason() == Qt.FocusReason.ActiveWindowFocusReason
    )


class FieldDelegate(QStyledItemDelegate):
    """Makes the control for a field, fills it, and hands what it holds to the model."""

    def control_for(self, field: Field[Any], parent: QWidget | None) -> QWidget:
        control: QWidget
        if isinstance(field.input, Flag):
            control = box = CheckBox(field.label, parent)
            box.clicked.connect(lambda: self._picked(box))
        elif isinstance(field.input, Choice | Suggested):
            control = combo = ComboBox(parent)
            if isinstance(field.input, Suggested):
                combo.setLineEdit(LineEdit())
                combo.setInsertPolicy(ComboBox.InsertPolicy.NoInsert)
                if completer := combo.completer():
                    completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
                combo.addItems([field.input.vocabulary[key] for key in field.input.vocabulary])
            combo.activated.connect(lambda: self._picked(combo))
        else:
            control = edit = LineEdit(parent)
            edit.setMaxLength(1_000_000)  # too long a text is refused, not silently cut
        control.setAccessibleName(field.label)
        return control

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In a form, Escape with nothing to take back is left to the dialog."""
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_escape and type(self) is FieldDelegate and isinstance(watched, QWidget):
            edit = _text_part(watched)
            if not (edit and edit.isModified()):
                return False
        if _leaves_for_another_window(event) and type(self) is FieldDelegate:
            # Qt would also move the focus to the control's parent, where typing is lost.
            self.commitData.emit(watched)
            return False
        return super().eventFilter(watched, event)

    def _picked(self, control: QWidget) -> None:
        control.setProperty("picked", True)
        self.commitData.emit(control)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if not index.isValid():  # a form that has no value yet
            return
        field, row = _cell(index)
        applies = field.applies_to(row)
        value = field.get(row) if applies else None
        is_mixed = value is MIXED
        text = field.input.editable(value) if applies and not is_mixed else ""
        placeholder = tr("several values") if is_mixed else ""
        if isinstance(editor, CheckBox):
            states = Qt.CheckState
            editor.setCheckState(
                states.PartiallyChecked
                if is_mixed
                else states.Checked
                if value
                else states.Unchecked
            )
        elif isinstance(editor, ComboBox) and isinstance(field.input, Choice):
            options = field.options(row)
            if [(editor.itemData(n), editor.itemText(n)) for n in range(editor.count())] != list(
                options.items()
            ):
                editor.clear()
                for key, name in options.items():
                    editor.addItem(name, key)
            editor.setPlaceholderText(placeholder)
            editor.setCurrentIndex(editor.findData(text) if applies and not is_mixed else -1)
        elif edit := _text_part(editor):
            if isinstance(editor, ComboBox):
                editor.setCurrentIndex(editor.findText(text))
            edit.setPlaceholderText(placeholder)
            edit.show_stored(text)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """Qt calls this whenever the focus leaves. Only what the user touched is stored."""
        edit = _text_part(editor)
        if not (editor.property("picked") or (edit and edit.isModified())):
            return
        editor.setProperty("picked", False)
        if edit:
            edit.setModified(False)
            model.setData(index, edit.text())
        elif isinstance(editor, ComboBox):
            model.setData(index, editor.currentData())
        elif isinstance(editor, CheckBox):
            model.setData(index, "yes" if editor.isChecked() else "no")


def _text_part(control: QWidget) -> LineEdit | None:
    edit = control.lineEdit() if isinstance(control, ComboBox) else control
    return edit if isinstance(edit, LineEdit) else None


class CellDelegate(FieldDelegate):
    """Paints a cell as an icon, a text and a detail beneath. Text wraps, if rows can grow."""

    def __init__(self, view: QTableView | QTreeView) -> None:
        super().__init__(view)
        self._view = view
        self._fonts = {False: font(), True: font(bold=True)}
        self._detail_font = font(11)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = _cell(index)[0]
        control = self.control_for(field, parent)
        if isinstance(control, ComboBox):
            control.activated.connect(lambda: self.closeEditor.emit(control))
            if isinstance(field.input, Choice):
                QTimer.singleShot(0, control, control.showPopup)
        elif isinstance(control, LineEdit) and field.is_centred:
            control.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return control

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect)

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        if not index.flags() & Qt.ItemFlag.ItemIsUserCheckable:
            return False
        clicked = isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease
        if clicked or (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space):
            field, row = _cell(index)
            model.setData(index, "no" if field.get(row) else "yes")
            return True
        return False

    def _lines(self, field: Field[Any], row: Any, width: int) -> list[tuple[str, QFont, int, int]]:
        """The text and its detail, each with its font, its way to wrap and its height."""
        detail = field.detail(row) if field.detail else ""
        faces = (field.text(row), self._fonts[field.is_bold(row)]), (detail, self._detail_font)
        if isinstance(self._view, QTreeView) and self._view.uniformRowHeights():
            return [_one_line(" · ".join(text for text, _ in faces if text), faces[0][1], width)]
        return [(text, face, *_measured(text, face, width)) for text, face in faces if text]

    @staticmethod
    def _text_rect(rect: QRect, field: Field[Any], row: Any) -> QRect:
        pad = 1 if field.is_centred else _PAD
        arrow = 12 if field.put and isinstance(field.input, Choice) else 0
        glyph = _GLYPH_WIDTH if field.glyph and field.glyph(row) else 0
        glyph += _indent(field, row)
        return rect.adjusted(pad + glyph + (_EDGE + 2 if field.side else 0), 0, -pad - arrow, 0)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = self._view.columnWidth(index.column())
        if self._view.property("unmeasured"):
            return QSize(width, ROW_HEIGHT)
        field, row = _cell(index)
        if isinstance(self._view, QTreeView) and index.column() == 0:
            depth = index.parent().isValid() + self._view.rootIsDecorated()
            width -= depth * self._view.indentation()
        if not field.applies_to(row):
            return QSize(width, ROW_HEIGHT)
        room = self._text_rect(QRect(0, 0, width, 1), field, row).width()
        height = sum(line[-1] for line in self._lines(field, row, room))
        return QSize(width, max(ROW_HEIGHT, height + 9))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        field, row = _cell(index)
        rect, state = option.rect, option.state
        painter.save()
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, colour("selection"))
        elif self._view.property("ruled"):
            painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour("line", 110))
        if state & QStyle.StateFlag.State_HasFocus and self._view.property("marks_cell"):
            painter.setPen(colour("accent"))
            painter.drawRect(rect.adjusted(0, 0, -1, -1))
        if field.applies_to(row):
            self._paint_marks(painter, rect, field, row)
            self._paint_value(painter, rect, field, row)
        painter.restore()

    @staticmethod
    def _paint_marks(painter: QPainter, rect: QRect, field: Field[Any], row: Any) -> None:
        if field.side:
            edge = QRect(rect.left(), rect.top() + 3, _EDGE, rect.height() - 6)
            painter.fillRect(edge, side_colour(field.side(row)))
        if field.meter:
            share = min(1.0, max(0.0, field.meter(row)))
            bar = QRect(rect.left() + 2 * _PAD, rect.bottom() - 5, rect.width() - 4 * _PAD, 4)
            painter.fillRect(bar, colour("line"))
            bar.setWidth(round(share * bar.width()))
            painter.fillRect(
                bar, colour(("good" if share > 0.5 else "bad") if field.judged else "fill")
            )

    def _paint_value(self, painter: QPainter, rect: QRect, field: Field[Any], row: Any) -> None:
        tone = field.tone(row) if field.tone else "text"
        if isinstance(field.input, Flag):
            glyph, tone = (
                ("checkbox-marked", "accent")
                if field.get(row)
                else ("checkbox-blank-outline", "faint")
            )
            draw_icon(painter, rect, field.glyph(row) if field.glyph else glyph, colour(tone), 18)
            return
        if field.glyph and (glyph := field.glyph(row)):
            left = rect.left() + 2 + _indent(field, row) + (_EDGE if field.side else 0)
            place = QRect(left, rect.top(), _GLYPH_WIDTH, rect.height())
            draw_icon(painter, place, glyph, colour("muted" if tone == "text" else tone))
        if field.put and isinstance(field.input, Choice):
            place = QRect(rect.right() - 15, rect.top(), 14, rect.height())
            draw_icon(painter, place, "menu-down", colour("faint"))
        room = self._text_rect(rect, field, row)
        lines = self._lines(field, row, room.width())
        if not lines and field.is_centred and field.can_edit(row):  # a blank to fill in
            painter.fillRect(rect.center().x() - 8, rect.center().y() + 6, 18, 1, colour("faint"))
        top = room.top() + (room.height() - sum(line[-1] for line in lines)) // 2
        across = Qt.AlignmentFlag.AlignHCenter if field.is_centred else Qt.AlignmentFlag.AlignLeft
        for text, face, wrap, height in lines:
            painter.setFont(face)
            painter.setPen(colour("muted" if face is self._detail_font else tone))
            painter.drawText(QRect(room.left(), top, room.width(), height), wrap | across, text)
            top += height
