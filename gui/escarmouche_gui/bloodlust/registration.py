"""This game's editors, as the window finds them."""

from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust.catalogue import UserTables
from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.bloodlust.record import Fight
from escarmouche_gui.bloodlust import (
    bearer_editor,
    campaign_editor,
    creation_dialog,
    fight_editor,
    tables_editor,
)
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.registration import GameViews, View
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.editor import replaying


def _open_odds(store: Store, parent: QWidget, editor: Editor[Any] | None) -> None:
    from escarmouche_gui.bloodlust.odds_dialog import open_odds

    open_odds(store, parent, editor)


VIEWS = GameViews(
    [
        View[Bearer](Bearer, bearer_editor.BearerEditor, creation_dialog.create),
        View[Campaign](Campaign, campaign_editor.BloodlustCampaignEditor, campaign_editor.create),
        View[UserTables](UserTables, tables_editor.BloodlustTablesEditor),
        View[Fight](Fight, fight_editor.BloodlustFightEditor, fight_editor.create, replaying),
    ],
    _open_odds,
)
