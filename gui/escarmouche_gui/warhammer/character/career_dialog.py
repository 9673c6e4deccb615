"""Choosing a first career, or the next one."""

import datetime
import uuid

from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.careers import Purchase, balance, enter_career, is_exit
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import Tables, entry_name
from escarmouche.warhammer.content.entries import Career
from escarmouche.warhammer.terms import CLASSES
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.warhammer.character.spending import spend
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.warhammer.scores_table import ScoreRow, ScoresTable
from escarmouche_gui.widgets.basics import card, label, row
from escarmouche_gui.widgets.dialogs import Dialog


def career_kind(career: Career) -> str:
    name = CLASSES[career.career_class or ""]
    name = tr("{text} (assumed)", text=name) if "career_class" in career.assumed else name
    return " · ".join(filter(None, (name, tr("advanced") if career.advanced else "")))


def career_lists(career: Career, tables: Tables) -> str:
    lists = (
        (tr("Skills"), [entry_name(tables.skills, text) for text in career.skills]),
        (tr("Trappings"), [entry_name(tables.gear, text) for text in career.trappings]),
        (tr("Career exits"), [entry_name(tables.careers, text) for text in career.exits]),
    )
    lines = [labelled(title, ", ".join(names)) for title, names in lists if names]
    return "\n".join(lines) or tr(
        "No skills, trappings or exits are recorded. Fill them in under Tables."
    )


class CareerDialog(Dialog):
    def __init__(self, editor: Editor[Character]) -> None:
        current = editor.document.career
        super().__init__(editor, tr("Change career") if current else tr("First career"))
        self._editor, self._tables = editor, tables_of(editor.store)
        self.chooser = Chooser(
            tr("Find or name a career"),
            lambda _: self._enter(),
            typed=lambda name: Career(id=uuid.uuid4().hex[:12], name=Term(name)),
        )
        self.name, self.lists = label("", "heading", wrap=True), label("", "muted", wrap=True)
        self.scheme = ScoresTable(lambda *_: None)
        self.cost, self.warnings = label("", "figure"), label("", "warning", wrap=True)
        left = card((self.chooser, 1))
        left.setFixedWidth(270)
        right = card(self.name, self.scheme, self.lists, None, self.warnings, self.cost)
        enter = self.main_button(tr("Enter this career"), self._enter)
        enter.setDefault(False)  # Enter in the search box already does it
        self.lay_out((row(left, (right, 1)), 1), buttons=(None, self.cancel_button(), enter))
        self.resize(980, 500)
        self.chooser.list.selected.connect(self._show)
        packs = self._tables.pack_names("careers")
        self.chooser.offer(
            [
                Offer(
                    career,
                    str(career.name),
                    career_kind(career)
                    + (f" · {tr('exit')}" if current and is_exit(current, career) else ""),
                    pack=packs.get(career.id, ""),
                )
                for career in self._tables.careers.values()
            ]
        )

    def _purchase(self, career: Career) -> Purchase:
        return enter_career(self._editor.document, career, self._tables, datetime.date.today())

    def _show(self) -> None:
        if offer := self.chooser.current:
            career, character = offer.value, self._editor.document
            purchase = self._purchase(career)
            self.name.setText(str(career.name))
            self.scheme.show_rows(
                [
                    ScoreRow(tr("Scheme"), career.scheme, is_change=True),
                    ScoreRow(tr("Advances"), character.advances, is_change=True),
                ]
            )
            self.lists.setText(career_lists(career, self._tables))
            cost = tr(
                "This costs {cost} XP, and the character has {balance}.",
                cost=purchase.cost,
                balance=balance(character),
            )
            self.cost.setText(
                cost
                if purchase.cost
                else tr("The first career is free, with its skills and one advance.")
            )
            self.warnings.setText("\n".join(map(str, purchase.warnings)))
            self.warnings.setVisible(bool(purchase.warnings))

    def _enter(self) -> None:
        if offer := self.chooser.current:
            self.accept()
            spend(
                self._editor,
                Message("Career: {name}", name=offer.value.name),
                self._purchase(offer.value),
            )
