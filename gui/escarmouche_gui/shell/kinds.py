"""How the window shows each kind of document. Editors are imported when first opened."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from escarmouche.common.language import Message

if TYPE_CHECKING:
    from escarmouche_gui.editing.registration import GameViews


def _warhammer() -> "GameViews":
    from escarmouche_gui.warhammer.registration import VIEWS

    return VIEWS


def _bloodlust() -> "GameViews":
    from escarmouche_gui.bloodlust.registration import VIEWS

    return VIEWS


def _alterrag() -> "GameViews":
    from escarmouche_gui.alterrag.registration import VIEWS

    return VIEWS


def _page() -> "GameViews":
    from escarmouche_gui.notebook.page_editor import VIEWS

    return VIEWS


_GAMES = {"warhammer": _warhammer, "bloodlust": _bloodlust, "alterrag": _alterrag, "page": _page}


def views_of(kind: str) -> "GameViews":
    """Those of the game that a kind's id starts with."""
    return _GAMES[kind.partition("-")[0]]()


@dataclass(frozen=True, slots=True)
class KindView:
    """`page` is the manual's, and `joins` says whether it can be in a campaign."""

    group: Message
    new: Message | None
    glyph: str
    page: str
    keys: str = ""
    joins: bool = False


KIND_VIEWS = {
    "warhammer-character": KindView(
        Message("Warhammer characters"),
        Message("New Warhammer character…"),
        "account",
        "warhammer-characters",
        "Ctrl+N",
        joins=True,
    ),
    "warhammer-encounter": KindView(
        Message("Encounters"),
        Message("New Warhammer encounter"),
        "map-marker-multiple",
        "warhammer-fights",
        joins=True,
    ),
    "warhammer-fight": KindView(
        Message("Fights"),
        None,
        "sword-cross",
        "warhammer-fights",
        joins=True,
    ),
    "warhammer-campaign": KindView(
        Message("Campaigns"),
        Message("New Warhammer campaign"),
        "book-open-page-variant",
        "warhammer-campaigns",
    ),
    "bloodlust-character": KindView(
        Message("Bloodlust characters"),
        Message("New Bloodlust character…"),
        "sword",
        "bloodlust",
        joins=True,
    ),
    "bloodlust-fight": KindView(
        Message("Bloodlust fights"),
        Message("New Bloodlust fight"),
        "sword-cross",
        "bloodlust-fights",
        joins=True,
    ),
    "bloodlust-campaign": KindView(
        Message("Campaigns"),
        Message("New Bloodlust campaign"),
        "book-open-page-variant",
        "bloodlust",
    ),
    "page": KindView(
        Message("Pages"), Message("New page"), "text-box-outline", "notebook", "Ctrl+Shift+N", True
    ),
    "alterrag-army": KindView(
        Message("Alter'Rag lists"),
        Message("New Alter'Rag list"),
        "flag-variant",
        "alterrag-lists",
        "Ctrl+L",
    ),
    "alterrag-faction": KindView(
        Message("Factions"),
        Message("New faction"),
        "cards-outline",
        "alterrag-lists",
    ),
    "alterrag-event": KindView(
        Message("Events"),
        Message("New event"),
        "trophy-outline",
        "alterrag-events",
    ),
    "alterrag-season": KindView(
        Message("Seasons"), Message("New season"), "podium", "alterrag-season"
    ),
    "alterrag-battle": KindView(
        Message("Battles"),
        Message("New Alter'Rag battle…"),
        "sword-cross",
        "alterrag-battles",
    ),
    "alterrag-tables": KindView(
        Message("Packs"),
        None,
        "table-edit",
        "alterrag-battles",
    ),
    "warhammer-tables": KindView(Message("Packs"), None, "table-edit", "packs"),
    "bloodlust-tables": KindView(Message("Packs"), None, "table-edit", "bloodlust"),
}
