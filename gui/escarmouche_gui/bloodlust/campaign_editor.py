"""A Bloodlust campaign: its bearers side by side, and its rulings."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust.catalogue import UserTables
from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.common.language import Message, tr
from escarmouche_gui.bloodlust.party_page import BloodlustPartyPage, new_day_button
from escarmouche_gui.editing.campaigns import campaign_in_view
from escarmouche_gui.editing.store import Store
from escarmouche_gui.notebook.campaign_editor import CampaignEditor
from escarmouche_gui.widgets.basics import column

if TYPE_CHECKING:
    from escarmouche.printing.blocks import Part


def preview_reference(store: Store, parent: QWidget) -> None:
    """Under the rulings of the campaign in view, and with the user's tables."""
    from escarmouche.printing.blocks import Part
    from escarmouche.printing.bloodlust.reference import blocks
    from escarmouche_gui.widgets.preview import preview_shown

    campaign = campaign_in_view(Campaign, store, parent.window()) or Campaign(name="Bloodlust")
    own = store.packs(UserTables)
    preview_shown(
        parent,
        [campaign],
        lambda shown, _: [Part(campaign.name, partial(blocks, shown[0], own=own))],
    )


class BloodlustCampaignEditor(CampaignEditor):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(
            store,
            document_id,
            "bloodlust",
            Bearer,
            BloodlustPartyPage,
            lambda editor: [column(None, new_day_button(editor))],
        )

    def manual_page(self) -> str:
        return "bloodlust-fights" if self.pages.title == tr("Rulings") else super().manual_page()

    def preview_rules(self) -> None:
        preview_reference(self.store, self)

    def print_options(self) -> dict[str, str]:
        return {**super().print_options(), "weapons": tr("With their god-weapons")}

    def party_parts(self, campaign: Any, members: Sequence[Any], ticked: set[str]) -> list["Part"]:
        from escarmouche.printing.blocks import Part
        from escarmouche.printing.bloodlust import party, weapon

        summary = partial(party.blocks, campaign, members, journal="journal" in ticked)
        weapons = weapon.weapon_parts([*members, campaign] if "weapons" in ticked else ())
        return [Part(campaign.name, summary), *weapons]


def create(store: Store, _: QWidget) -> None:
    store.add_and_open(
        Message("New Bloodlust campaign"), Campaign(name=tr("New Bloodlust campaign"))
    )
