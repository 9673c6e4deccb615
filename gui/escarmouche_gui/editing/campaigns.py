"""Which campaign a document is in, for every game."""

from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from escarmouche.common.campaigns import joined
from escarmouche.common.language import tr
from escarmouche.common.values import CampaignDocument, Document
from escarmouche.operations.campaigns import campaign_with
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.store import Store

G = TypeVar("G", bound=CampaignDocument)


def campaign_in_view(kind: type[G], store: Store, window: QWidget) -> G | None:
    """The campaign of the open document, which a new character or encounter joins."""
    shown = (editor.document for editor in window.findChildren(Editor) if editor.isVisible())
    return campaign_with(kind, store, next((document.campaign_key for document in shown), ""))


def campaign_choice(kind: type[CampaignDocument], store: Store) -> Choice:
    return Choice(
        options=lambda: (
            {"": tr("No campaign")} | {each.campaign: each.name for each in store.entries_of(kind)}
        )
    )


def campaign_field(
    kind: type[CampaignDocument], member: type[Document], store: Store
) -> Field[Any]:
    field = attribute(
        member,
        "campaign",
        tr("Campaign"),
        campaign_choice(kind, store),
        hint=tr("Its rulings apply."),
    )
    return replace(
        field, put=lambda document, key: joined(document, campaign_with(kind, store, key))
    )
