"""The state of the selected fighter: his wounds, and the conditions that he is in."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from escarmouche.common.language import tr
from escarmouche.common.values import Line, Modifier
from escarmouche.warhammer.character.wounds import fifths_lost
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.log.public_names import public_names
from escarmouche.warhammer.fight.log.spell_narration import influence_name
from escarmouche.warhammer.fight.magic.influences import shipped_influences
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.terms import CONDITIONS, STATUSES
from escarmouche_gui.board.board import Board
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number, Text
from escarmouche_gui.fights.editor import FightEditor
from escarmouche_gui.warhammer.character.ladder import Ladder
from escarmouche_gui.warhammer.fight.peril_dialogs import ConditionDialog, HurtDialog
from escarmouche_gui.widgets.basics import action, button, column, label, row, set_look

_BY_HAND = (
    "surprised",
    "stunned",
    "fear",
    "terror",
    "frenzy",
    "hatred",
    "burning",
    "drowsy",
    "paralysed",
)


_ROUNDS = {"surprised": "1"}


class StatePage(QWidget):
    """Damage and conditions go to all who are selected on the board."""

    def __init__(
        self,
        editor: FightEditor[State],
        board: Board,
        commands: QGridLayout,
        carry_out: Callable[[do.Action, str], object],
    ) -> None:
        super().__init__()
        self._editor, self._board = editor, board
        self._last_hurt = do.Hurt(())
        self.ladder = Ladder()
        wounds: Field[Combatant] = Field(
            tr("Wounds left"),
            lambda each: each.wounds,
            lambda each, left: do.SetWounds(each.label, left),
            Number(Modifier),
            width=52,
        )
        status: Field[Combatant] = Field(
            tr("State"),
            lambda each: each.status,
            lambda each, value: do.SetStatus(each.label, value),
            Choice.of(STATUSES),
        )
        self.health = Form(carry_out, [wounds, status], captions=False)
        public: Field[str] = Field(
            tr("Name for the players"),
            str,
            lambda _, name: do.SetPublicName(board.chosen, name),
            Text(Line),
            hint=tr("What the players call him. Empty it to go back to his race."),
        )
        self.public = Form(carry_out, [public], captions=False)
        self.tell = button(tr("Tell his name"), self._tell_names)
        self.hurt = action(board, tr("Damage…"), self._offer_to_hurt, "fire", "H")
        hurt, conditions = (
            button(tr("Damage…"), self.hurt.trigger, "fire"),
            button(tr("Conditions")),
        )
        hurt.setToolTip(self.hurt.toolTip())
        self._menu = QMenu(conditions)
        self._menu.aboutToShow.connect(self._list_conditions)
        conditions.setMenu(self._menu)
        for each in (hurt, conditions, self.tell):
            set_look(each, "tight")
        self.setLayout(
            column(
                self.ladder,
                self.health,
                row(label(tr("The players see"), "small"), (self.public, 1), self.tell, spacing=3),
                row(hurt, conditions, spacing=3),
                commands,
                None,
                spacing=4,
            )
        )

    def show_fighter(self, state: State, fighter: Combatant) -> None:
        self.ladder.show_ladder(
            fighter.sheet.ladder, fifths_lost(fighter.sheet["w"], fighter.lost, state.rulings)
        )
        self.health.show_value(fighter)
        name = public_names(state.aliases).get(fighter.label, fighter.entry.public_name)
        self.public.show_value(name)
        self.tell.setEnabled(name != fighter.label)

    def _tell_names(self) -> None:
        self._editor.perform_all([do.SetPublicName((each,), each) for each in self._board.chosen])

    def _offer_to_hurt(self) -> None:
        def perform(chosen: do.Hurt) -> None:
            self._last_hurt = chosen
            self._editor.perform(chosen)

        if self._board.chosen:
            HurtDialog(self, replace(self._last_hurt, fighters=self._board.chosen), perform).open()

    def _list_conditions(self) -> None:
        """With those that anyone has been under in this fight, to use again."""
        state, menu = self._editor.state, self._menu
        menu.clear()
        if not (labels := self._board.chosen):
            return
        fighter = state[labels[0]]

        def offer(name: str, is_on: bool, toggle: Callable[[], object]) -> None:
            made = action(menu, name, toggle)
            made.setCheckable(True)
            made.setChecked(is_on)

        for kind in (each for each in CONDITIONS if each != "dying"):
            is_on = kind in fighter.suffers(state.now)
            offer(CONDITIONS[kind], is_on, partial(self._set_condition, kind, present=not is_on))
        menu.addSeparator()
        turns = (each.action for each in self._editor.document.turns)
        used = {each.influence.key: each for each in turns if isinstance(each, do.Affect)}
        known = {key: shipped_influences()[key] for key in _BY_HAND}
        known |= {key: each.influence for key, each in used.items()} | dict(fighter.influences)
        for key, each in known.items():
            again = do.Affect(
                labels, each, used[key].rounds if key in used else _ROUNDS.get(key, "")
            )
            is_on = key in fighter.influences
            offer(
                influence_name(each)[:60],
                is_on,
                partial(self._lift, key) if is_on else partial(self._editor.perform, again),
            )
        menu.addSeparator()
        action(
            menu,
            tr("New condition…"),
            lambda: ConditionDialog(self, labels, self._editor.perform).open(),
            "plus",
        )

    def _set_condition(self, kind: Any, *, present: bool) -> None:
        self._editor.perform_all(
            [do.SetCondition(each, kind, present) for each in self._board.chosen]
        )

    def _lift(self, key: str) -> None:
        under = (each for each in self._board.chosen if key in self._editor.state[each].influences)
        self._editor.perform_all([do.Lift(each, key) for each in under])
