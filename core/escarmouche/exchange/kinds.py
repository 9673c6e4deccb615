"""The kinds of document. A new kind is one entry here, and one in the window's table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from escarmouche.alterrag.army import Army
from escarmouche.alterrag.profiles import Faction
from escarmouche.common.language import Message
from escarmouche.common.values import Document
from escarmouche.reports import army, character
from escarmouche.warhammer.character import Character


@dataclass(frozen=True, slots=True)
class Kind:
    """`printer` names a module of `escarmouche.printing`, which is only imported to print."""

    type: type[Document]
    label: Message
    facts: Callable[[Any], dict[str, object]]
    lines: Callable[[Any], Iterable[str]]
    printer: str
    version: int = 1

    @property
    def id(self) -> str:
        return str(self.type.__struct_config__.tag)


KINDS = {
    kind.id: kind
    for kind in (
        Kind(
            Character, Message("Warhammer character"), character.facts, character.lines, "character"
        ),
        Kind(Army, Message("Alter'Rag list"), army.army_facts, army.army_lines, "roster"),
        Kind(
            Faction, Message("Alter'Rag faction"), army.faction_facts, army.faction_lines, "faction"
        ),
    )
}


def kind_of(document: Document) -> Kind:
    return KINDS[str(document.__struct_config__.tag)]
