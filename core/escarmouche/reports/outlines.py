"""The outline of any sheet or roster. Each game's code loads on first use."""

from typing import Any

from escarmouche.common.values import Document
from escarmouche.reports.sections import Outline

# A sheet makes no sense without these, or draws them among its other parts.
_ALWAYS_PRINTED = ("armour", "breaches", "secrets")


def outline_of(document: Any) -> Outline | None:
    """None for the kinds that have none."""
    match document.__struct_config__.tag:
        case "warhammer-character":
            from escarmouche.reports.warhammer import character_outline

            return character_outline.outline(document)
        case "bloodlust-character":
            from escarmouche.reports.bloodlust import bearer_outline

            return bearer_outline.outline(document)
        case "alterrag-army":
            from escarmouche.reports.alterrag import roster

            return roster.outline(document)
    return None


def titles_of(document: Document) -> dict[str, str]:
    """By key, those of the sections that the user may leave out."""
    sections = outline.sections.items() if (outline := outline_of(document)) else ()
    titled = ((key, each) for key, each in sections if each.title and each.parts)
    return {key: each.title for key, each in titled if key not in _ALWAYS_PRINTED}
