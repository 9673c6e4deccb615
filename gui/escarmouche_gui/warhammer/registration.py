"""This game's editors, as the window finds them."""

from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.fight.record import Fight
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.registration import GameViews, View
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.editor import replaying
from escarmouche_gui.warhammer.campaign import campaign_editor
from escarmouche_gui.warhammer.character import character_editor
from escarmouche_gui.warhammer.fight import encounter_editor, fight_editor
from escarmouche_gui.warhammer.tables import tables_editor


def _open_odds(store: Store, parent: QWidget, editor: Editor[Any] | None) -> None:
    from escarmouche_gui.warhammer.odds.blow_dialog import open_odds

    open_odds(store, parent, editor)


VIEWS = GameViews(
    [
        View[Character](Character, character_editor.CharacterEditor, character_editor.create),
        View[Campaign](Campaign, campaign_editor.WarhammerCampaignEditor, campaign_editor.create),
        View[UserTables](UserTables, tables_editor.WarhammerTablesEditor),
        View[Encounter](Encounter, encounter_editor.EncounterEditor, encounter_editor.create),
        View[Fight](Fight, fight_editor.WarhammerFightEditor, prepare=replaying),
    ],
    _open_odds,
)
