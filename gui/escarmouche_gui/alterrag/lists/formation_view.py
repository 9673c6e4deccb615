"""The selected unit drawn to scale, with its frontage and its leader's place."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.lists import editing, layout
from escarmouche.alterrag.lists.army import Army, Unit
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.alterrag.terms import FORMATION_RULES
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche_gui.alterrag.lists.unit_tree import UnitTree
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import attribute
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.widgets.basics import column, label, panel
from escarmouche_gui.widgets.icons import draw_icon
from escarmouche_gui.widgets.pages import is_behind
from escarmouche_gui.widgets.theme import colour, font

_MARGIN, _RULER_MM, _MOST_PIXELS_PER_MM = 22, 50, 1.6


class FormationDrawing(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.stands: list[layout.Stand] = []
        self.setMinimumHeight(150)
        self.setAccessibleName(tr("Formation drawn to scale"))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.stands:
            return
        width, depth = layout.footprint(self.stands)
        scale = min(
            (self.width() - 4) / width, (self.height() - 2 * _MARGIN) / depth, _MOST_PIXELS_PER_MM
        )
        left, middle = (self.width() - width * scale) / 2, self.width() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("muted"))
            painter.drawPolygon(
                QPolygonF([QPointF(middle, 4), QPointF(middle - 9, 15), QPointF(middle + 9, 15)])
            )
            for stand in self.stands:
                box = QRectF(
                    left + stand.x * scale,
                    _MARGIN + stand.y * scale,
                    stand.width * scale,
                    stand.depth * scale,
                )
                self._paint_stand(painter, stand, box)
            y = _MARGIN + depth * scale + 12
            painter.setPen(QPen(colour("muted"), 2))
            painter.drawLine(QPointF(left, y), QPointF(left + _RULER_MM * scale, y))
            painter.setFont(font(11))
            painter.drawText(QPointF(left + _RULER_MM * scale + 6, y + 4), f"{_RULER_MM // 10} cm")

    @staticmethod
    def _paint_stand(painter: QPainter, stand: layout.Stand, box: QRectF) -> None:
        figure = stand.figure
        painter.setPen(QPen(colour("muted"), 1))
        painter.setBrush(colour("accent", 90) if stand.may_shoot else colour("faint", 50))
        painter.drawRoundedRect(box, 2, 2)
        if figure.is_head or figure.is_independent:
            glyph = "crown" if figure.is_head else "star"
        elif stand.may_shoot and figure.card.aim is not None:
            glyph = "bow-arrow"
        else:
            return
        size = int(min(box.width(), box.height()) * 0.65)
        draw_icon(painter, box.toRect(), glyph, colour("text"), size)


class FormationPage(QWidget):
    def __init__(self, editor: Editor[Army], tree: UnitTree) -> None:
        super().__init__()
        self._tree = tree
        automatic = tr("Leave empty for the usual one.")
        leader = attribute(Unit, "leader_file", tr("Leader's file"), Number(), hint=automatic)
        self._unit: MusteredUnit | None = None

        def store(unit: Unit, name: str) -> None:
            assert self._unit is not None
            across = layout.frontage(replace(self._unit, unit=unit))
            if name == leader.label and (unit.leader_file or 0) > across:
                raise InputError(Message("The front rank has only {count} files.", count=across))
            editor.edit_field(editing.with_unit(editor.document, self._unit.index, unit), name)

        self.form = Form(
            store,
            [
                attribute(Unit, "frontage", tr("Frontage"), Number(), hint=automatic),
                replace(leader, applies=lambda _: bool(self._unit and self._unit.heads)),
            ],
        )
        self.drawing = FormationDrawing()
        self.measures, self.rule = label("", "", wrap=True), label("", "small", wrap=True)
        self._advice = label(tr("Select a unit."), "muted", centred=True)
        self._ranks = panel(column(self.form, (self.drawing, 1), self.measures, self.rule))
        self.setLayout(column(self._advice, self._ranks, margin=3))
        self._ranks.hide()
        tree.selected.connect(self.refresh)

    def refresh(self) -> None:
        if is_behind(self):
            return
        place = self._tree.selection.place
        unit = self._unit = self._tree.rows.value(place[:1]).unit if place else None
        self.drawing.stands = layout.stands(unit) if unit else []
        self.drawing.update()
        self._advice.setVisible(unit is None)
        self._ranks.setHidden(unit is None)
        if unit is None:
            return
        self.form.show_value(unit.unit)
        width, depth = layout.footprint(self.drawing.stands)
        size = tr(
            "{across} abreast, {width} × {depth} cm.",
            across=layout.frontage(unit),
            width=width / 10,
            depth=depth / 10,
        )
        shooting = any(each.may_shoot for each in self.drawing.stands)
        hint = tr("Shooters may fire from the blue ranks.") if shooting else ""
        self.measures.setText(f"{size} {hint}" if width else "")
        guessed = any(not each.profile.base for each in unit.figures)
        remark = tr("Bases are guessed from sizes: set them in the faction.") if guessed else ""
        self.rule.setText(f"{FORMATION_RULES[unit.unit.formation]}\n{remark}".strip())
