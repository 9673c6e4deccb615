"""Careers, buying advances, and the ledger of experience."""

import datetime
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.text import signed
from escarmouche.warhammer.character.career_wording import career_text
from escarmouche.warhammer.character.careers import (
    balance,
    buy_advance,
    earned,
    ledger_text,
    with_current_career,
    without_entries,
)
from escarmouche.warhammer.character.record import Character, LedgerEntry
from escarmouche.warhammer.character.wording import identity
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.scores import ALL_SCORES, Score, advance_step
from escarmouche.warhammer.terms import CLASSES, SCORE_NAMES, SCORES
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import DATE, Choice, Number
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.warhammer.character.career_dialog import CareerDialog
from escarmouche_gui.warhammer.character.career_offer import CareerOffer
from escarmouche_gui.warhammer.character.gifts import ExperienceGift
from escarmouche_gui.warhammer.character.spending import spend
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import (
    button,
    column,
    label,
    panel,
    row,
    scrolling,
    set_look,
    tip,
)


class CareerPage(QWidget):
    def __init__(self, editor: Editor[Character]) -> None:
        super().__init__()
        self._editor = editor
        self.career, self.history = label("", "heading", wrap=True), label("", "small", wrap=True)
        self.change = button("", lambda: CareerDialog(editor).open(), "sitemap-outline")
        self.offer = button(tr("Skills and trappings…"), lambda: CareerOffer(editor).open())
        self.update_button = button(tr("Update from the tables"), self._update_career, "update")
        self.advances = {score: button("", partial(self._buy, score)) for score in ALL_SCORES}
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, (score, each) in enumerate(self.advances.items()):
            each.setText(f"{SCORES[score]} {signed(advance_step(score))}")
            grid.addWidget(each, *divmod(place, 4))
        career_class = attribute(
            Character, "career_class", tr("Class"), Choice.of(CLASSES, none=""), width=110
        )
        left = column(
            row((self.career, 1), editor.form([career_class])),
            row(self.change, self.offer, None, spacing=4),
            row(self.update_button, None),
            label(
                tr("Buy an advance. Those still open in the scheme are filled."),
                "caption",
                wrap=True,
            ),
            grid,
            self.history,
            None,
        )
        self.balance = label("", "heading")
        self.ledger = ListEditor(
            tr("Experience"), self._columns(), self._store_ledger, tr("No experience yet.")
        )
        award = ExperienceGift(lambda gesture, give: editor.edit(gesture, give(editor.document)))
        right = column(self.ledger.bar(self.balance), (self.ledger, 1), award, spacing=4)
        self.setLayout(row((scrolling(panel(left)), 1), (right, 1), spacing=14))
        self.ledger.rows.rowsInserted.connect(self.ledger.scrollToBottom)
        editor.watch(self._show)
        editor.watch_kind(UserTables, lambda: self._show(editor.document))

    def _store_ledger(self, gesture: Message, lines: tuple[LedgerEntry, ...]) -> None:
        character = self._editor.document
        if len(lines) < len(character.experience):
            self._editor.edit(gesture, without_entries(character, self.ledger.selection.numbers))
        else:
            self._editor.edit(gesture, self._editor.changed(experience=lines))

    def _columns(self) -> list[Field[LedgerEntry]]:
        reason = attribute(
            LedgerEntry, "note", tr("Reason"), editable=lambda entry: entry.bought is None
        )
        return [
            attribute(LedgerEntry, "date", tr("Date"), DATE, width=86, tone=lambda _: "muted"),
            replace(reason, get=lambda entry: ledger_text(self._editor.document, entry)),
            attribute(
                LedgerEntry, "amount", tr("XP"), Number(change=True, blank="0"), width=56, bold=True
            ),
        ]

    def _show(self, character: Character) -> None:
        self.ledger.show_items(character.experience)
        career, past = character.career, identity(character)["past"]
        self.career.setText(str(career.name) if career else tr("No career yet"))
        self.change.setText(tr("Career map…") if career else tr("Choose a career…"))
        self.offer.setHidden(career is None)
        tables = tables_of(self._editor.store)
        lists = career_text(career, tables) if career else ""
        self.update_button.setHidden(with_current_career(character, tables) == character)
        self.history.setText("\n".join(filter(None, (past[1] and labelled(*past), lists))))
        self.balance.setText(
            tr(
                "{balance} XP left of {earned}",
                balance=balance(character),
                earned=earned(character),
            )
        )
        for score, each in self.advances.items():
            purchase = buy_advance(character, score, datetime.date.today())
            set_look(each, "" if purchase.warnings else "primary")
            cost = labelled(SCORE_NAMES[score], tr("{amount} XP", amount=purchase.cost))
            each.setToolTip(tip("\n".join((cost, *map(str, purchase.warnings)))))

    def _update_career(self) -> None:
        updated = with_current_career(self._editor.document, tables_of(self._editor.store))
        self._editor.attempt(Message("Update from the tables"), updated)

    def _buy(self, score: Score) -> None:
        purchase = buy_advance(self._editor.document, score, datetime.date.today())
        spend(self._editor, Message("Advance: {name}", name=SCORES[score]), purchase)
