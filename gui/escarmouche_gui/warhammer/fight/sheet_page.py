"""The selected fighter's whole sheet, where a click takes a test."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from escarmouche.common.language import labelled, tr
from escarmouche.common.text import sort_key
from escarmouche.common.values import Modifier
from escarmouche.warhammer.character.score_tests import TESTED_SCORES, names_of_tests
from escarmouche.warhammer.character.skills import skill_names
from escarmouche.warhammer.character.wording import armour_text
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.log.spell_narration import influence_details, influence_name
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.scores import ALL_SCORES
from escarmouche.warhammer.terms import SCORE_NAMES, SCORES
from escarmouche.warhammer.traits import trait_name, trait_note
from escarmouche_gui.editing.fields import setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.widgets.basics import action, button, column, label, row, set_look, tip
from escarmouche_gui.widgets.text_box import TextBox

_ABREAST = 7


@dataclass(frozen=True, slots=True)
class _Terms:
    modifier: int = 0


def sheet_lines(fighter: Combatant) -> list[str]:
    character = fighter.character
    traits = (
        f"{key}: {each}".removesuffix(": ") for key, all_ in fighter.traits.items() for each in all_
    )
    gear = (
        f"{item_name(each)} × {each.count}" if each.count > 1 else item_name(each)
        for each in character.gear
        if each.is_at_hand
    )
    lists = {
        tr("Armour"): armour_text(fighter.sheet.armour),
        tr("Skills"): ", ".join(skill_names(character)),
        tr("Gear"): ", ".join(gear),
    }
    return [
        *(
            f"{influence_name(each)}. {influence_details(each)}"
            for each in fighter.influences.values()
        ),
        *(f"{trait_name(each)}. {trait_note(each)}" for each in traits),
        *(labelled(name, text) for name, text in lists.items() if text),
        *filter(None, [character.notes[:2_000], character.gm_notes[:2_000]]),
    ]


class SheetPage(QWidget):
    """`take_test` gets the test's id and the modifier, which holds for one test."""

    def __init__(self, take_test: Callable[[str, int], object]) -> None:
        super().__init__()
        self._take_test, self._terms = take_test, _Terms()
        grid = QGridLayout()
        grid.setSpacing(2)
        self._scores = {key: button("", partial(self._test, key)) for key in ALL_SCORES}
        for place, (key, each) in enumerate(self._scores.items()):
            set_look(each, "score")
            each.setEnabled(key in TESTED_SCORES)
            each.setAccessibleName(SCORE_NAMES[key])
            each.setToolTip(tip(labelled(tr("Test"), SCORE_NAMES[key])))
            grid.addWidget(each, *divmod(place, _ABREAST))
        others = button(tr("Other tests"))
        set_look(others, "tight")
        menu = QMenu(others)
        for test, name in sorted(names_of_tests().items(), key=lambda each: sort_key(str(each[1]))):
            if test not in TESTED_SCORES:
                action(menu, str(name), partial(self._test, test))
        others.setMenu(menu)
        modifier = setting(
            "modifier", tr("Modifier to the test"), Number(Modifier, change=True), width=50
        )
        self._form = Form(self._take, [modifier], captions=False)
        self._form.show_value(self._terms)
        self.details = TextBox(read_only=True)
        self.details.setAccessibleName(tr("Details"))
        self.details.setFixedHeight(64)
        bar = row(others, None, label(tr("Modifier"), "caption"), self._form, spacing=4)
        self.setLayout(column(grid, bar, self.details, None, spacing=4))

    def _take(self, terms: _Terms, _: str) -> None:
        self._terms = terms
        self._form.show_value(terms)

    def _test(self, key: str) -> None:
        modifier = self._terms.modifier
        self._take(_Terms(), "")
        self._take_test(key, modifier)

    def show_fighter(self, state: State, fighter: Combatant) -> None:
        for key, each in self._scores.items():
            each.setText(f"{SCORES[key]}\n{fighter.score(key, state.now)}")
        if (text := "\n".join(sheet_lines(fighter))) != self.details.toPlainText():
            self.details.setPlainText(text)
