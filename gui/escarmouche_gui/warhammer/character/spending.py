"""Spending experience, with a confirmation when there is not enough."""

from escarmouche.common.language import Message, tr
from escarmouche.warhammer.character.careers import Purchase, balance
from escarmouche.warhammer.character.record import Character
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.widgets.dialogs import Question


def spend(editor: Editor[Character], gesture: Message, purchase: Purchase) -> None:
    def make() -> None:
        if editor.attempt(gesture, purchase.character) and purchase.warnings:
            editor.store.announced.emit(" ".join(map(str, purchase.warnings)))

    if not purchase.overspends:
        make()
        return
    short = tr(
        "This costs {cost} XP, and the character has {balance}.",
        cost=purchase.cost,
        balance=balance(editor.document),
    )
    text = "\n".join((short, *map(str, purchase.warnings)))
    Question(editor, tr("Not enough experience"), text, tr("Spend anyway"), make).open()
