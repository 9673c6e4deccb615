"""What can be done with a whole list: repair it, fill it, compare, copy, print and play it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.findings import Finding
from escarmouche.alterrag.lists.legality import judge
from escarmouche.alterrag.repairs.search import Repair, make_legal, repairs_for, spend_the_rest
from escarmouche.alterrag.terms import VIOLATIONS
from escarmouche.common.language import Message, tr, verbatim
from escarmouche.common.settings import CardSize
from escarmouche.operations.alterrag import own_tables
from escarmouche.reports.alterrag.army_text import Markup, army_text
from escarmouche_gui.alterrag.battle.battle_setup import BattleSetup
from escarmouche_gui.alterrag.lists.comparison import compare
from escarmouche_gui.alterrag.lists.repair_dialog import offer
from escarmouche_gui.alterrag.lists.submitting import SubmitDialog
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.widgets.basics import action, button


class ListCommands:
    """`offered` gives the profiles of the list's faction, and `owned` any limit of the shelf."""

    def __init__(
        self,
        editor: Editor[Army],
        offered: Callable[[], Iterable[Profile]],
        owned: Callable[[], Mapping[str, int] | None],
    ) -> None:
        self._editor, self._offered, self._owned = editor, offered, owned

    def _search(
        self, search: Callable[..., list[Repair]], *arguments: object
    ) -> Callable[[], list[Repair]]:
        return partial(
            search, self._editor.document, *arguments, list(self._offered()), self._owned()
        )

    def repair(self, finding: Finding) -> None:
        problem = judge(self._editor.document).describe(finding)
        title = verbatim(VIOLATIONS.term(finding.code))
        offer(self._editor, title, self._search(repairs_for, finding), lambda _: problem)

    def make_legal(self) -> None:
        def remark(repairs: list[Repair]) -> str:
            if judge(self._editor.document).questions:
                return tr("None of these raises a new question. Answer the list's to get more.")
            if repairs and not repairs[0].left:
                return tr(
                    "The smallest repairs found. The budget, rulings, profiles and pinned units "
                    "stay as they are."
                )
            return tr("No fully legal repair was found.")

        offer(self._editor, Message("Make it legal"), self._search(make_legal), remark)

    def spend(self) -> None:
        army = self._editor.document
        left = tr(
            "{points} AP left. Each of these keeps the list legal.",
            points=army.budget - judge(army).total,
        )
        offer(self._editor, Message("Spend the rest"), self._search(spend_the_rest), lambda _: left)

    def _copy(self, markup: Markup, *, opponent: bool) -> None:
        secrets = self._with_notes.isChecked()
        text = army_text(self._editor.document, markup, opponent=opponent, secrets=secrets)
        QApplication.clipboard().setText(text)
        self._editor.store.announced.emit(tr("The list is on the clipboard."))

    def menu_button(self) -> QPushButton:
        editor = self._editor
        made = button(tr("Use"), None, "share-variant-outline")
        menu = QMenu(made)
        action(menu, tr("Print for the tournament…"), self._preview_papers, "printer")
        action(menu, tr("Submit…"), lambda: SubmitDialog(editor).open(), "send")
        action(
            menu,
            tr("Play a battle…"),
            lambda: BattleSetup(editor.store, editor, editor.document_id).open(),
            "sword-cross",
        )
        action(
            menu, tr("Compare with another list…"), lambda: compare(editor), "compare-horizontal"
        )
        copies: dict[Markup, str] = {
            "text": tr("Copy as text"),
            "markdown": tr("Copy as Markdown"),
            "bbcode": tr("Copy as BBCode"),
        }
        menu.addSeparator()
        for markup, text in copies.items():
            action(menu, text, partial(self._copy, markup, opponent=False), "content-copy")
        self._with_notes = action(menu, tr("Copy my notes too"), lambda: None)
        self._with_notes.setCheckable(True)
        for_opponent = menu.addMenu(tr("Opponent's copy"))
        for markup, text in copies.items():
            action(for_opponent, text, partial(self._copy, markup, opponent=True))
        made.setMenu(menu)
        return made

    def _preview_papers(self) -> None:
        from escarmouche.printing.alterrag.list_parts import tournament_parts
        from escarmouche_gui.widgets.preview import preview_shown

        editor, own = self._editor, own_tables(self._editor.store).glossary
        preview_shown(
            editor,
            [editor.document],
            lambda shown, _: tournament_parts(shown[0], own),
            kind="tournament",
        )

    def preview(self) -> None:
        from escarmouche.printing.alterrag.list_parts import list_parts
        from escarmouche.printing.blocks import Part
        from escarmouche_gui.widgets.preview import preview_shown

        army, own = self._editor.document, own_tables(self._editor.store).glossary

        def parts(shown: list[Army], ticked: set[str]) -> list[Part]:
            return list_parts(
                shown[0],
                rules="rules" in ticked,
                cards=next((each for each in get_args(CardSize) if each in ticked), None),
                opponent="opponent" in ticked,
                group_identical="grouped" in ticked,
                own=own,
            )

        options = {"opponent": tr("Opponent's copy"), "rules": tr("Text of the rules")}
        if len(set(army.units)) < len(army.units):
            options["grouped"] = tr("Print identical units once")
        sizes = {
            each: tr("Cards of {size} mm", size=each.replace("x", " × "))
            for each in get_args(CardSize)
        }
        preview_shown(
            self._editor, [army], parts, options, (tr("Cards"), {"": tr("No cards"), **sizes})
        )
