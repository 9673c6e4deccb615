"""The selected unit's helpers. Each shows what it will do, or why it cannot, before any die."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QTabBar, QWidget

from escarmouche.alterrag.catalogue.cards import line_name
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.record import ENGINE
from escarmouche.alterrag.play.state import Force, State
from escarmouche.alterrag.terms import BATTLE_FLAGS
from escarmouche.common.chronicle import foreseen
from escarmouche.common.language import tr
from escarmouche_gui.alterrag.battle.helpers import Actor, helpers
from escarmouche_gui.alterrag.battle.side_view import card_text
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.fights.editor import FightEditor
from escarmouche_gui.widgets.basics import button, column, label, panel, row, scrolling, tip
from escarmouche_gui.widgets.callout import dismiss, is_refusing, refusing
from escarmouche_gui.widgets.controls import prompted_edit


class HelperPanel(QWidget):
    """`completed` adds to a draft what the editor knows: the melee, and the user's tables."""

    def __init__(self, editor: FightEditor[State], completed: Callable[[Any], Any]) -> None:
        super().__init__()
        self._editor, self._completed, self._helpers = editor, completed, helpers()
        self._actor: Actor | None = None
        self.draft: Any = None
        self.name, self.card = label("", "heading", wrap=True), label("", "small", wrap=True)
        self.tabs = QTabBar()
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        for title in self._helpers:
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._start_draft)
        self.marks = Form(
            lambda mark, _: editor.carry_out(mark),
            [self._mark(flag) for flag in ("charge", "chain", "routed")],
        )
        self.form = Form(self._redraft)
        self._holder = column(self.form, None)
        self.forecast, self.refusal = label("", "", wrap=True), label("", "warning", wrap=True)
        self.reminder = label("", "small", wrap=True)
        self.faces = prompted_edit(tr("Your dice"))
        self.faces.setToolTip(
            tip(
                tr(
                    "Type your real dice, then their rerolls, or leave this empty to have them "
                    "rolled."
                )
            )
        )
        self.faces.returnPressed.connect(self._go)
        self.go = button("", self._go, "check", primary=True)
        said = scrolling(panel(column(self.forecast, self.refusal, self.reminder, None, spacing=4)))
        result = column((said, 1), row((self.faces, 1), self.go), spacing=4)
        body = row((scrolling(panel(self._holder)), 4), (result, 3), spacing=14)
        self.setLayout(
            column(row((self.name, 1), self.marks), self.card, self.tabs, (body, 1), spacing=4)
        )

    def _mark(self, flag: Any) -> Field[tuple[int, Force]]:
        return Field(
            BATTLE_FLAGS[flag],
            lambda row: flag in row[1].flags,
            lambda row, present: ev.Mark(unit=row[0], flag=flag, present=present),
            Flag(),
        )

    def show_actor(self, actor: Actor) -> None:
        """The draft is kept while the same figures stay selected."""
        old, self._actor = self._actor, actor
        force = actor.state[actor.unit]
        rank = force.rank(actor.line)
        self.name.setText(f"{force.label}, {line_name(rank.figure)}")
        self.card.setText(card_text(rank))
        self.marks.show_value((actor.unit, force))
        if old and (old.unit, old.line) == (actor.unit, actor.line):
            self._foresee()
        else:
            self._start_draft()

    def _start_draft(self) -> None:
        if self._actor is None:
            return
        helper = list(self._helpers.values())[self.tabs.currentIndex()](self._actor)
        self.form.hide()  # first, as this stores what is being typed into the old draft
        old, self.form = self.form, Form(self._redraft, *helper.lines)
        self._holder.replaceWidget(old, self.form)
        old.deleteLater()
        self.reminder.setText(helper.reminder)
        self.faces.show_stored("")
        self.faces.setVisible(helper.rolls)
        self.go.setText(tr("Roll the dice") if helper.rolls else tr("Apply"))
        self._redraft(helper.draft)

    def _redraft(self, draft: Any, _: str = "") -> None:
        dismiss(self)
        self.draft = draft
        self.form.show_value(draft)
        self._foresee()

    def _foresee(self) -> None:
        lines, refusal = foreseen(ENGINE, self._editor.state, self._completed(self.draft))
        self.forecast.setText("\n".join(line.text for line in lines))
        self.forecast.setVisible(bool(lines))
        self.refusal.setText(str(refusal or ""))
        self.refusal.setVisible(refusal is not None)

    def _go(self) -> None:
        if not is_refusing(self.form):
            with refusing(self.go):
                self._editor.carry_out(
                    self._completed(replace(self.draft, faces=self.faces.text().strip()))
                )
                self.faces.show_stored("")
