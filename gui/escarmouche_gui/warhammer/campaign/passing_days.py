"""A campaign's journal, and the days that pass."""

import datetime
from random import Random
from typing import Annotated

from msgspec import Meta
from PySide6.QtWidgets import QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.values import Count, Name
from escarmouche.operations.warhammer import pass_days
from escarmouche.warhammer.campaign import Campaign, JournalEntry, noted
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.resting import (
    Rest,
    needs_care,
    rest_report,
    rested,
    with_best_healer,
)
from escarmouche.warhammer.scores import Rating
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import attribute, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import DATE, Flag, Number, Text
from escarmouche_gui.widgets.basics import button, card, column, row, scrolling
from escarmouche_gui.widgets.callout import dismiss, refusing
from escarmouche_gui.widgets.controls import prompted_edit
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.facts import Facts


class JournalPage(QWidget):
    def __init__(self, editor: Editor[Campaign]) -> None:
        super().__init__()
        self._editor = editor
        day = editor.form([attribute(Campaign, "day", tr("Today is day"), Number(), width=96)])
        self.entry = prompted_edit(tr("What happened"))
        self.entry.returnPressed.connect(self._write)
        self.table = editor.list_editor(
            "journal",
            tr("Journal"),
            [
                attribute(JournalEntry, "day", tr("Day"), Number(), width=60, bold=True),
                attribute(
                    JournalEntry, "date", tr("Played on"), DATE, width=96, tone=lambda _: "muted"
                ),
                attribute(JournalEntry, "text", tr("Entry")),
                attribute(
                    JournalEntry,
                    "secret",
                    tr("Secret"),
                    width=64,
                    hint=tr("Hidden from the players"),
                ),
            ],
            tr("Nothing yet. Write a line below, and it is dated for you."),
        )
        rest = button(tr("Pass days…"), lambda: RestDialog(editor).open(), "weather-night")
        writing = self.table.bar(
            (self.entry, 20), button(tr("Write"), self._write, "pencil-outline")
        )
        self.setLayout(column(row(day, column(None, rest), None), (self.table, 1), writing))
        self.table.rows.rowsInserted.connect(self.table.scrollToBottom)

    def _write(self) -> None:
        with refusing(self.entry):
            text = Text(Name).read(self.entry.text())
            written = noted(self._editor.document, text, datetime.date.today())
            self._editor.edit(Message("Write in the journal"), written)
            self.entry.show_stored("")


class RestDialog(Dialog):
    """It shows what the days will do to each member, before they pass."""

    manual_page = "warhammer-campaigns"

    def __init__(self, editor: Editor[Campaign]) -> None:
        super().__init__(editor, tr("Pass days"))
        self._editor = editor
        self._members = editor.store.documents_of(Character, editor.document.key)
        self.form = Form(
            lambda rest, _: self._show(rest),
            [
                setting("days", tr("Days"), Number(Annotated[int, Meta(ge=1, le=9_999)])),
                setting("wounds_a_day", tr("W a day (assumed)"), Number(Count)),
                (setting("care", tr("Somebody treats the wounded"), Flag()), 2),
                setting(
                    "healer_int", tr("Healer's Int"), Number(Rating), applies=lambda rest: rest.care
                ),
            ],
        )
        self.facts = Facts(tr("Nobody has anything to recover."))
        confirm = self.main_button(tr("Let them pass"), self._pass)
        self.lay_out(
            self.form,
            (card(scrolling(self.facts)), 1),
            buttons=(None, self.cancel_button(), confirm),
        )
        self.fit(720, 420)
        self._show(with_best_healer(self._members.values()))

    def _reports(self) -> list[tuple[str, str]]:
        told = ((each.name, self._report(each)) for each in self._members.values())
        return [each for each in told if each[1]]

    def _report(self, member: Character) -> str:
        if not (self.rest.care and needs_care(member)):
            return ", ".join(rest_report(member, rested(member, self.rest)))
        best = ", ".join(rest_report(member, rested(member, self.rest, treated_on=1)))
        return tr(
            "One test a day at {chance} %. If the first succeeds: {result}",
            chance=self.rest.healer_int,
            result=best,
        )

    def _show(self, rest: Rest) -> None:
        self.rest = rest
        dismiss(self)
        self.form.show_value(rest)
        self.facts.show_facts(self._reports())

    def _pass(self) -> None:
        store, campaign_id = self._editor.store, self._editor.document_id
        with refusing(self.form):
            if self.rest.care and not self.rest.healer_int:
                raise InputError(Message("Type the healer's Int."))
            store.run(pass_days(store, campaign_id, self.rest, datetime.date.today(), Random()))
            self.accept()
