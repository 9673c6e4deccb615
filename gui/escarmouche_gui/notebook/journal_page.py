"""A campaign's journal, in any game."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.journal import JournalEntry, Journalled, noted, tonight
from escarmouche.common.language import Message, date_text, tr
from escarmouche.common.values import Name
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import DATE, Number, Text
from escarmouche_gui.widgets.basics import Part, button, column, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import prompted_edit


class JournalPage(QWidget):
    def __init__(self, editor: Editor[Any], *time: Part) -> None:
        """`time` is the game's controls for its date and for letting days pass."""
        super().__init__()
        self._editor = editor
        today = editor.form([attribute(Journalled, "day", tr("Today is day"), Number(), width=84)])
        self.entry = prompted_edit(tr("What happened"))
        self.entry.returnPressed.connect(self._write)
        field = partial(attribute, JournalEntry)
        day = field("day", tr("Day"), Number(), width=60, bold=True)
        dated: Field[JournalEntry] = Field(
            tr("Date"), lambda each: editor.document.day_text(each.day), width=200
        )
        has_calendar = type(editor.document).day_text is not Journalled.day_text
        self.table = editor.list_editor(
            "journal",
            tr("Journal"),
            [
                day,
                *([dated] if has_calendar else []),
                field("date", tr("Played on"), DATE, width=96, tone=lambda _: "muted"),
                field("text", tr("Entry")),
                field("secret", tr("Secret"), width=64, hint=tr("Hidden from the players")),
            ],
            tr("Nothing yet. Write a line below, and it is dated for you."),
        )
        summary = button(tr("Print the evening…"), self._preview, "printer")
        writing = self.table.bar(
            (self.entry, 20), button(tr("Write"), self._write, "pencil-outline")
        )
        top = row(today, *time, None, column(None, summary))
        self.setLayout(column(top, (self.table, 1), writing))
        self.table.rows.rowsInserted.connect(self.table.scrollToBottom)
        editor.watch(lambda _: self.table.refit())

    def _preview(self) -> None:
        from escarmouche.printing import blocks, evening
        from escarmouche_gui.widgets.preview import preview_shown

        campaign = self._editor.document
        evenings = {date_text(each): each for each in campaign.evenings or [tonight()]}

        def parts(shown: list[Any], ticked: set[str]) -> list[blocks.Part]:
            date = next(each for key, each in evenings.items() if key in ticked)
            return [blocks.Part(campaign.name, partial(evening.blocks, shown[0], date))]

        preview_shown(
            self, [campaign], parts, None, (tr("Evening"), {key: key for key in evenings})
        )

    def _write(self) -> None:
        with refusing(self.entry):
            text = Text(Name).read(self.entry.text())
            written = noted(self._editor.document, text, tonight())
            self._editor.edit(Message("Write in the journal"), written)
            self.entry.show_stored("")
