"""This game's editors, as the window finds them."""

from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.catalogue.rulebook import UserTables
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.play.record import Battle
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.season import Season
from escarmouche_gui.alterrag.battle import battle_editor, tables_editor
from escarmouche_gui.alterrag.events import event_editor, season_editor
from escarmouche_gui.alterrag.lists import army_editor, faction_editor
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.registration import GameViews, View
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.editor import replaying


def _open_odds(store: Store, parent: QWidget, editor: Editor[Any] | None) -> None:
    from escarmouche_gui.alterrag.battle.odds_dialog import open_odds

    open_odds(store, parent, editor)


VIEWS = GameViews(
    [
        View[Army](Army, army_editor.ArmyEditor, army_editor.create, army_editor.prepare),
        View[Faction](Faction, faction_editor.FactionEditor, faction_editor.create),
        View[Event](Event, event_editor.EventEditor, event_editor.create),
        View[Season](Season, season_editor.SeasonEditor, season_editor.create),
        View[UserTables](UserTables, tables_editor.AlterragTablesEditor),
        View[Battle](Battle, battle_editor.BattleEditor, battle_editor.create, replaying),
    ],
    _open_odds,
)
