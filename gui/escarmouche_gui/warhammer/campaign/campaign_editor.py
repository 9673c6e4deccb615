"""A campaign: its party, its rulings and its notes."""

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche_gui.editing.store import Store
from escarmouche_gui.notebook.campaign_editor import CampaignEditor
from escarmouche_gui.warhammer.campaign.party_page import PartyPage
from escarmouche_gui.warhammer.campaign.passing_days import time_controls

if TYPE_CHECKING:
    from escarmouche.printing.blocks import Part


class WarhammerCampaignEditor(CampaignEditor):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id, "warhammer", Character, PartyPage, time_controls)

    def foes_parts(self) -> list["Part"]:
        from escarmouche.printing.warhammer.creature_cards import foes_part

        encounters = self.store.documents_of(Encounter, self.document.key).values()
        return list(filter(None, [foes_part(encounters)]))

    def preview(self) -> bool:
        from escarmouche.operations.importing import sheet_ancestries
        from escarmouche.printing.blocks import Part
        from escarmouche.printing.pdf import document_part
        from escarmouche.printing.warhammer import party
        from escarmouche_gui.widgets.preview import preview_shown

        def parts(shown: list[Any], ticked: set[str]) -> list[Part]:
            campaign, *members = shown
            lineage = dict(zip(map(id, members), ancestries, strict=True))
            members = [each for each in members if "npcs" in ticked or each.is_for_players]
            summary = partial(party.blocks, campaign, members, journal="journal" in ticked)
            sheets = (
                document_part(each, lineage[id(each)]) for each in members if "sheets" in ticked
            )
            return [Part(campaign.name, summary), *sheets]

        options = {
            "npcs": tr("Non-players too"),
            "sheets": tr("With their sheets"),
            "journal": tr("With the journal"),
        }
        held = self.store.documents_of(Character, self.document.key)
        entries = list(filter(None, map(self.store.entry, held)))
        ancestries = sheet_ancestries(self.store.library, entries)
        preview_shown(self, [self.document, *held.values()], parts, options)
        return True


def create(store: Store, _: QWidget) -> None:
    store.add_and_open(Message("New Warhammer campaign"), Campaign(name=tr("New campaign")))
