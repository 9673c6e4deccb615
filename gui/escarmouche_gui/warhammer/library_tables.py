"""What the Warhammer editors look up in the library."""

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import tr
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.tables import Tables, UserTables
from escarmouche_gui.widgets.editor import Editor
from escarmouche_gui.widgets.inputs import Choice
from escarmouche_gui.widgets.store import Store


def tables_of(store: Store) -> Tables:
    return Tables(list(store.documents_of(UserTables).values()))


def campaign_with(store: Store, key: str | None) -> Campaign | None:
    return next(iter(store.documents_of(Campaign, key or "").values()), None)


def campaign_in_view(store: Store, window: QWidget) -> Campaign | None:
    """The campaign of the open document, which a new character or encounter joins."""
    shown = (editor.document for editor in window.findChildren(Editor) if editor.isVisible())
    return campaign_with(store, next((document.campaign_key for document in shown), ""))


def campaign_choice(store: Store) -> Choice:
    return Choice(
        options=lambda: (
            {"": tr("No campaign")}
            | {each.campaign: each.name for each in store.entries_of(Campaign)}
        )
    )
