"""What the selected fighter can heal, and whom."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from escarmouche.common.language import tr
from escarmouche.warhammer.character import remedies
from escarmouche.warhammer.character.finishing import entry_of_item, updated_item
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.content.entries import GearEntry
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.board.grid import distance
from escarmouche.warhammer.fight.combat.tending import needs_first_aid
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.state import State
from escarmouche_gui.fights.editor import FightEditor
from escarmouche_gui.warhammer.finishing_dialog import FinishingDialog
from escarmouche_gui.warhammer.library_tables import tables_of
from escarmouche_gui.widgets.basics import action

_MOST_PATIENTS = 8


class HealingMenu(QMenu):
    """Spells that heal are cast like any other."""

    def __init__(
        self, parent: QWidget, editor: FightEditor[State], healer: Callable[[], str]
    ) -> None:
        super().__init__(parent)
        self._editor, self._healer = editor, healer
        self.aboutToShow.connect(self._fill)

    def _patients(self, healer: Combatant) -> list[Combatant]:
        """His own side first, then the nearest."""
        hurt = (
            each
            for each in self._editor.state.fighters.values()
            if (each.lost or needs_first_aid(each)) and each.status not in ("dead", "fled")
        )
        own = healer.stance
        ordered = sorted(hurt, key=lambda e: (e.stance.side != own.side, distance(own, e.stance)))
        return ordered[:_MOST_PATIENTS]

    def _fill(self) -> None:
        self.clear()
        healer = self._editor.state[self._healer()]
        means: dict[int | None, str] = (
            {None: tr("Tend")} if remedies.is_healer(healer.character) else {}
        )
        means |= {at: item_name(each) for at, each in remedies.potions(healer.character).items()}
        for place, name in means.items():
            for each in self._patients(healer):
                text = f"{name} → {each.label} ({each.wounds} / {each.sheet['w']})"
                action(self, text, partial(self._treat, do.Treat(each.label, healer.label, place)))
        if self.isEmpty():
            text = tr("Nobody is hurt.") if means else tr("He has no healing skill and no potion.")
            self.addAction(text).setEnabled(False)

    def _treat(self, treat: do.Treat) -> None:
        """A potion whose effect is not known takes it from the tables, which ask for it once."""
        editor, place = self._editor, treat.item
        potion = None if place is None else editor.state[treat.healer].character.gear[place]
        if place is None or potion is None or remedies.healing_dice(potion.effects):
            editor.perform(treat)
            return

        def drink(entry: GearEntry) -> None:
            editor.perform_all(
                [do.Amend(treat.healer, place, item=updated_item(potion, entry)), treat]
            )

        if remedies.healing_dice((entry := entry_of_item(potion, tables_of(editor.store))).effects):
            drink(entry)
        else:
            FinishingDialog(editor, entry, drink, "healing").open()
