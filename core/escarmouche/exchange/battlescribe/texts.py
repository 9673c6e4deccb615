"""The texts of an entry: its rules and cards."""

from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from escarmouche.alterrag.catalogue.entries import Text, TextKind
from escarmouche.common.text import bare, is_blank
from escarmouche.exchange.battlescribe.markup import name_of
from escarmouche.exchange.spreadsheets.profile_columns import is_confrontation_card

_KINDS: dict[str, TextKind] = {"spell": "spell", "sort": "spell", "miracl": "miracle"}

_is_card = lru_cache(maxsize=64)(is_confrontation_card)


@lru_cache(maxsize=256)
def _is_description(name: str) -> bool:
    return bare(name).startswith(("descri", "effe"))


def _cells(profile: Element) -> Iterator[tuple[str, str]]:
    for cell in profile.iter("characteristic"):
        if not is_blank(text := (cell.get("value") or cell.text or "").strip()):
            yield name_of(cell).removesuffix(":"), text


def text_of(element: Element, owner: str) -> Text | None:
    """Cards are often just called "Description", and then take the name of their `owner`."""
    name = name_of(element)
    name = (owner if bare(name).startswith("descri") else name) or owner or "?"
    if element.tag == "rule":
        text = (element.findtext("description") or "").strip()
        return Text(name=name, text=text[:100_000]) if text else None
    cells = list(_cells(element))
    if not cells:
        return None
    prose = [cell for cell in cells if _is_description(cell[0]) or len(cell[1]) > 200]
    type_name = bare(element.get("typeName", ""))
    kinds = (kind for word, kind in _KINDS.items() if type_name.startswith(word))
    is_card = _is_card(tuple(cell.get("name", "") for cell in element.iter("characteristic")))
    body = "\n".join(text if len(prose) == 1 else f"{key}: {text}" for key, text in prose)
    values = ((key, " ".join(text.split())) for key, text in cells if (key, text) not in prose)
    kind = next(kinds, "card" if is_card else "rule")
    return Text(name=name, kind=kind, values=tuple(values), text=body[:100_000])
