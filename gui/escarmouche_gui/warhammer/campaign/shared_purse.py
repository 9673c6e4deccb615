"""The party's own money."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import tr
from escarmouche.operations.warhammer import share_out
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.trading import with_money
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
        store = self._editor.store
        with refusing(self.form):
            store.run(share_out(store, self._editor.document_id, self._members()))
