"""Entering a career, with the skills and trappings that it offers."""

import datetime
from dataclasses import replace
from random import Random

from escarmouche.common.language import Message, tr
from escarmouche.common.text import shortened
from escarmouche.warhammer.character.career_change import Extra, extras_of, with_extras
from escarmouche.warhammer.character.career_wording import career_lists
from escarmouche.warhammer.character.careers import STANDARD_COST, Purchase, balance, enter_career
from escarmouche.warhammer.character.entry_wording import skill_effect
from escarmouche.warhammer.character.picks import Picker
from escarmouche.warhammer.character.ready import with_first_spells, with_variant
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import skill_id
from escarmouche.warhammer.content.entries import Career
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Flag
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.warhammer.character.spending import spend
from escarmouche_gui.warhammer.character.steps_table import StepsTable
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import button, card, label, scrolling, set_look
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.facts import Facts

Line = tuple[Extra, bool]


class CareerOffer(Dialog):
    """With no `career`, it offers what the current one still has to give."""

    manual_page = "warhammer-careers"

    def __init__(self, editor: Editor[Character], career: Career | None = None) -> None:
        shown = career or editor.document.career
        assert shown is not None
        super().__init__(editor, shortened(str(shown.name)))
        self._editor, self._tables, self._career = editor, tables_of(editor.store), career
        self._is_first = not editor.document.careers
        self._seed = Random().random()
        self._ticked: set[Extra] = set()
        self.extras = Table(
            RowsModel(None, self._columns(), self._tick, identity=lambda line: line[0]),
            tr("Skills and trappings"),
            tr("The character has all that this career offers."),
        )
        self.gifts = Facts()
        self.steps = StepsTable(tr("Rolls and choices"), "", self._show)
        self.steps.setMaximumHeight(220 if self._is_first else 120)
        self.cost, self.warnings = label(wrap=True), label("", "warning", wrap=True)
        tick_all = button(tr("Tick all"), self._tick_all, "check-all")
        tick_all.setHidden(self._is_first)
        confirm = self.main_button(
            tr("Enter this career") if career else tr("Take these"), self._take
        )
        offered = scrolling(self.gifts) if self._is_first else self.extras
        self.lay_out(
            (card((offered, 1), self.steps), 1),
            self.warnings,
            self.cost,
            buttons=(tick_all, None, self.cancel_button(), confirm),
        )
        self.fit(660, 580)
        self._show()

    def _columns(self) -> list[Field[Line]]:
        def effect(line: Line) -> str:
            return skill_effect(self._tables.skills.get(skill_id(line[0].skill)))

        def price(line: Line) -> str:
            return tr("{amount} XP", amount=STANDARD_COST) if line[0].skill else tr("Trapping")

        return [
            Field(tr("Take"), lambda line: line[1], lambda _, on: on, Flag(), width=64),
            Field(tr("Skills and trappings"), lambda line: line[0].name, detail=effect),
            Field(tr("Cost"), price, width=84, centred=True, tone=lambda _: "muted"),
        ]

    def _tick(self, place: Place, is_on: bool, _: str) -> None:
        (self._ticked.add if is_on else self._ticked.discard)(self._offered[place[0]])
        self._show()

    def _tick_all(self) -> None:
        self._ticked = set(self._offered)
        self._show()

    def _entered(self, picker: Picker, today: datetime.date) -> Purchase:
        character, tables = self._editor.document, self._tables
        if self._career is None:
            return Purchase(character, 0, ())
        career = with_variant(self._career, tables, picker)
        entered = enter_career(character, career, tables, today, picker)
        if self._is_first:
            return replace(
                entered, character=with_first_spells(entered.character, career, tables, picker)
            )
        return entered

    def _show(self) -> None:
        picker, today = Picker(self._seed, self.steps.picks), datetime.date.today()
        entered = self._entered(picker, today)
        career = entered.character.career
        assert career is not None
        self._offered = list(extras_of(entered.character, career, self._tables))
        taken = [each for each in self._offered if each in self._ticked]
        self.purchase = purchase = with_extras(entered, taken, self._tables, picker, today)
        self.extras.rows.set_rows([(each, each in self._ticked) for each in self._offered])
        self.gifts.show_facts(career_lists(career, self._tables))
        self.steps.show_steps(picker.steps)
        self.steps.setVisible(bool(picker.steps))
        cost = tr(
            "This costs {cost} XP, and the character has {balance}.",
            cost=purchase.cost,
            balance=balance(self._editor.document),
        )
        free = tr("The first career is free, with its skills, its trappings and one advance.")
        self.cost.setText(free if self._is_first else cost)
        set_look(self.cost, "bad" if purchase.overspends else "good")
        self.warnings.setText("\n".join(map(str, purchase.warnings)))
        self.warnings.setVisible(bool(purchase.warnings))

    def _take(self) -> None:
        spend(self._editor, Message("Career: {name}", name=self.windowTitle()), self.purchase, self)
