"""How the window shows each kind of document. Editors are imported when first opened."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from escarmouche.common.language import Message
from escarmouche_gui.widgets.editor import Editor
from escarmouche_gui.widgets.store import Store


@dataclass(frozen=True, slots=True)
class KindView:
    """`module` has an `editor(store, id)` and a `create(store, parent widget)`.

    `page` is the manual's, and `campaign` the kind of campaign that it can join.
    """

    group: Message
    new: Message | None
    glyph: str
    module: str
    page: str
    keys: str = ""
    campaign: str = ""

    def editor(self, store: Store, document_id: str) -> Editor[Any]:
        made: Editor[Any] = resolve_name(f"escarmouche_gui.{self.module}:editor")(
            store, document_id
        )
        return made

    def create(self, store: Store, parent: object) -> None:
        resolve_name(f"escarmouche_gui.{self.module}:create")(store, parent)


KIND_VIEWS = {
    "warhammer-character": KindView(
        Message("Warhammer characters"),
        Message("New Warhammer character…"),
        "account",
        "warhammer.character_editor",
        "warhammer-characters",
        "Ctrl+N",
        campaign="warhammer-campaign",
    ),
    "warhammer-encounter": KindView(
        Message("Encounters"),
        Message("New Warhammer encounter"),
        "map-marker-multiple",
        "warhammer.encounter_editor",
        "warhammer-fights",
        campaign="warhammer-campaign",
    ),
    "warhammer-fight": KindView(
        Message("Fights"),
        None,
        "sword-cross",
        "warhammer.fight_editor",
        "warhammer-fights",
        campaign="warhammer-campaign",
    ),
    "warhammer-campaign": KindView(
        Message("Campaigns"),
        Message("New Warhammer campaign"),
        "book-open-page-variant",
        "warhammer.campaign_editor",
        "warhammer-campaigns",
    ),
    "bloodlust-character": KindView(
        Message("Bloodlust characters"),
        Message("New Bloodlust character"),
        "sword",
        "bloodlust.bearer_editor",
        "bloodlust",
        campaign="bloodlust-campaign",
    ),
    "bloodlust-fight": KindView(
        Message("Bloodlust fights"),
        Message("New Bloodlust fight"),
        "sword-cross",
        "bloodlust.fight_editor",
        "bloodlust",
        campaign="bloodlust-campaign",
    ),
    "bloodlust-campaign": KindView(
        Message("Campaigns"),
        Message("New Bloodlust campaign"),
        "book-open-page-variant",
        "bloodlust.campaign_editor",
        "bloodlust",
    ),
    "alterrag-army": KindView(
        Message("Alter'Rag lists"),
        Message("New Alter'Rag list"),
        "flag-variant",
        "alterrag.army_editor",
        "alterrag-lists",
        "Ctrl+L",
    ),
    "alterrag-faction": KindView(
        Message("Factions"),
        Message("New faction"),
        "cards-outline",
        "alterrag.faction_editor",
        "alterrag-lists",
    ),
    "alterrag-event": KindView(
        Message("Events"),
        Message("New event"),
        "trophy-outline",
        "events.event_editor",
        "alterrag-events",
    ),
    "alterrag-battle": KindView(
        Message("Battles"),
        Message("New Alter'Rag battle…"),
        "sword-cross",
        "alterrag.battle_editor",
        "alterrag-battles",
    ),
    "alterrag-tables": KindView(
        Message("Tables"),
        None,
        "table-edit",
        "alterrag.tables_editor",
        "alterrag-battles",
    ),
    "warhammer-tables": KindView(
        Message("Tables"), None, "table-edit", "warhammer.tables_editor", "warhammer-campaigns"
    ),
    "bloodlust-tables": KindView(
        Message("Tables"), None, "table-edit", "bloodlust.tables_editor", "bloodlust"
    ),
}
