"""A campaign: its party, its rulings and its notes."""

from functools import partial

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.record import Character
from escarmouche_gui.editing.campaigns import CampaignEditor
from escarmouche_gui.editing.store import Store
from escarmouche_gui.warhammer.campaign.journal_page import JournalPage
from escarmouche_gui.warhammer.campaign.party_page import PartyPage


class WarhammerCampaignEditor(CampaignEditor):
    def __init__(self, store: Store, document_id: str) -> None:
        journal = {tr("Journal"): lambda: JournalPage(self)}
        super().__init__(store, document_id, "warhammer", Character, PartyPage, journal)

    def preview(self) -> bool:
        from escarmouche.printing.blocks import Part
        from escarmouche.printing.pdf import document_part
        from escarmouche.printing.warhammer import party
        from escarmouche_gui.widgets.preview import preview_parts

        campaign, members = (
            self.document,
            list(self.store.documents_of(Character, self.document.key).values()),
        )

        def parts(ticked: set[str]) -> list[Part]:
            shown = [each for each in members if "npcs" in ticked or not each.npc]
            summary = Part(
                campaign.name,
                partial(
                    party.blocks,
                    campaign,
                    shown,
                    notes="notes" in ticked,
                    journal="journal" in ticked,
                ),
            )
            return [summary, *map(document_part, shown if "sheets" in ticked else ())]

        options = {
            "npcs": tr("Non-players too"),
            "sheets": tr("With their sheets"),
            "journal": tr("With the journal"),
            "notes": tr("With my notes"),
        }
        preview_parts(self, parts, options)
        return True


def create(store: Store, _: QWidget) -> None:
    store.add_and_open(Message("New Warhammer campaign"), Campaign(name=tr("New campaign")))
