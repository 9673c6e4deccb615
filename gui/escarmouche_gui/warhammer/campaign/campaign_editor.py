"""A campaign: its party, its rulings and its notes."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche_gui.editing.store import Store
from escarmouche_gui.notebook.campaign_editor import CampaignEditor
from escarmouche_gui.warhammer.campaign.party_page import WarhammerPartyPage
from escarmouche_gui.warhammer.campaign.passing_days import time_controls

if TYPE_CHECKING:
    from escarmouche.printing.blocks import Part


class WarhammerCampaignEditor(CampaignEditor):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(
            store, document_id, "warhammer", Character, WarhammerPartyPage, time_controls
        )

    def foes_parts(self) -> list["Part"]:
        from escarmouche.printing.warhammer.creature_cards import foes_part

        encounters = self.store.documents_of(Encounter, self.document.key).values()
        return list(filter(None, [foes_part(encounters)]))

    def party_parts(self, campaign: Any, members: Sequence[Any], ticked: set[str]) -> list["Part"]:
        from escarmouche.printing.blocks import Part
        from escarmouche.printing.warhammer import party

        return [
            Part(
                campaign.name, partial(party.blocks, campaign, members, journal="journal" in ticked)
            )
        ]


def create(store: Store, _: QWidget) -> None:
    store.add_and_open(Message("New Warhammer campaign"), Campaign(name=tr("New campaign")))
