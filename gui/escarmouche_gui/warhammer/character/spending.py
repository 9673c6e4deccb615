"""Spending experience and money."""

from PySide6.QtWidgets import QDialog

from escarmouche.common.language import Message, tr
from escarmouche.operations.warhammer import Deal, trade
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.careers import Purchase, balance
from escarmouche.warhammer.character.record import Character
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.warhammer.library_tables import campaign_with
from escarmouche_gui.widgets.dialogs import Question


def spend(
    editor: Editor[Character], gesture: Message, purchase: Purchase, offer: QDialog | None = None
) -> None:
    """It asks first when there is not enough experience. The `offer` stays open until then."""

    def make() -> None:
        if offer:
            offer.accept()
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
    Question(offer or editor, tr("Not enough experience"), text, tr("Spend anyway"), make).open()


def shared_purse(editor: Editor[Character]) -> Campaign | None:
    return campaign_with(editor.store, editor.document.campaign)


def settle(editor: Editor[Character], gesture: Message, character: Character, deal: Deal) -> None:
    changes = trade(editor.store, editor.document_id, character, deal)
    editor.store.apply(gesture, changes, owner=editor.document_id)
