"""The party's own money."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.trading import shares_of, with_money
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.warhammer.character.exchange_dialog import ExchangeDialog
from escarmouche_gui.warhammer.notations import MONEY
from escarmouche_gui.widgets.basics import button, column
from escarmouche_gui.widgets.callout import refusing


class SharedPurse(QWidget):
    """`members` gives the ids of those who share it out."""

    def __init__(self, editor: Editor[Campaign], members: Callable[[], list[str]]) -> None:
        super().__init__()
        self._editor, self._members = editor, members
        held: Field[Campaign] = Field(
            tr("Shared purse"),
            lambda campaign: campaign.purse.total,
            lambda campaign, total: with_money(campaign, total - campaign.purse.total),
            MONEY,
        )
        self.form = editor.form([held])
        share = button(tr("Share it out"), self._share_out)
        loot = button(tr("Loot or hand over…"), lambda: ExchangeDialog(editor).open(), "sack")
        self.setLayout(column(self.form, share, loot, None, spacing=4))

    def _share_out(self) -> None:
        editor, store, members = self._editor, self._editor.store, self._members()
        with refusing(self.form):
            if not (each := shares_of(editor.document.purse.total, len(members))):
                raise InputError(Message("There is nothing to share, or nobody to share it."))
            changes = [
                *store.revised(
                    [editor.document_id], lambda own: with_money(own, -each * len(members))
                ),
                *store.revised(members, lambda member: with_money(member, each)),
            ]
            store.apply(Message("Share it out"), changes, owner=editor.document_id)
