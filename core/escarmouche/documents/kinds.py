"""The kinds of document. Listing them loads no game: each registers its code on first use."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Any

from escarmouche.common.language import Message
from escarmouche.common.values import FORMAT_VERSION, Document

if TYPE_CHECKING:
    from escarmouche.common.chronicle import LogLine
    from escarmouche.common.turns import Routine
    from escarmouche.documents.registration import Registration


@dataclass(frozen=True)
class Kind:
    id: str
    label: Message

    @property
    def game(self) -> str:
        return self.id.partition("-")[0]

    @cached_property
    def code(self) -> "Registration[Any]":
        kinds: Sequence[Registration[Any]] = import_module(f"{__package__}.{self.game}").KINDS
        return next(each for each in kinds if each.type.__struct_config__.tag == self.id)

    @property
    def type(self) -> type[Document]:
        return self.code.type

    def upgrade(self, data: dict[str, Any]) -> None:
        for version in range(data["version"], FORMAT_VERSION):
            if step := self.code.upgrades.get(version):
                step(data)
        data["version"] = 1  # as every document has it in memory

    def facts(self, document: Document) -> dict[str, object]:
        return self.code.facts(document)

    def lines(self, document: Document) -> Iterable[str]:
        return self.code.lines(document)

    def log(self, document: Document) -> Iterable["LogLine"]:
        if self.code.log:
            return list(self.code.log(document))
        return self.code.chronicle(document).log if self.code.chronicle else ()

    def routine(self, start: object, random: Random) -> "Routine":
        return self.code.routine(start, random) if self.code.routine else lambda _: ()

    def packed(self, document: Document) -> Document:
        """As it is written, with what its parts share only once."""
        return self.code.sharing.packed(document) if self.code.sharing else document

    def unpacked(self, document: Document) -> Document:
        return self.code.sharing.unpacked(document) if self.code.sharing else document

    def as_file(self, document: Document) -> Document:
        return self.code.filing[0](document) if self.code.filing else self.packed(document)

    def from_file(self, document: Document) -> Document:
        return self.code.filing[1](document) if self.code.filing else self.unpacked(document)

    def respelt(self, document: Document) -> Document:
        """With the ids in a user's file spelt as the program does."""
        return self.code.respell(document) if self.code.respell else document

    def vetted(self, document: Document) -> Document:
        """After the checks of a user's file that are too slow to make at each edit."""
        if self.code.chronicle:
            from escarmouche.common.chronicle import replayable

            document = replayable(document, self.code.chronicle)
        return self.code.vet(document) if self.code.vet else document


KINDS = {
    kind.id: kind
    for kind in (
        Kind("warhammer-character", Message("Warhammer character")),
        Kind("warhammer-campaign", Message("Warhammer campaign")),
        Kind("warhammer-tables", Message("Warhammer tables")),
        Kind("warhammer-encounter", Message("Warhammer encounter")),
        Kind("warhammer-fight", Message("Warhammer fight")),
        Kind("bloodlust-character", Message("Bloodlust character")),
        Kind("bloodlust-campaign", Message("Bloodlust campaign")),
        Kind("bloodlust-tables", Message("Bloodlust tables")),
        Kind("bloodlust-fight", Message("Bloodlust fight")),
        Kind("alterrag-army", Message("Alter'Rag list")),
        Kind("alterrag-faction", Message("Alter'Rag faction")),
        Kind("alterrag-event", Message("Alter'Rag event")),
        Kind("alterrag-season", Message("Alter'Rag season")),
        Kind("alterrag-tables", Message("Alter'Rag tables")),
        Kind("alterrag-battle", Message("Alter'Rag battle")),
        Kind("page", Message("Page")),
    )
}


def kind_of(document: Document) -> Kind:
    return KINDS[str(document.__struct_config__.tag)]
