"""The kinds of document. Listing them loads no game: each registers its code on first use."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from escarmouche.common.language import Message
from escarmouche.common.values import FORMAT_VERSION, Document

if TYPE_CHECKING:
    from escarmouche.common.chronicle import LogLine
    from escarmouche.common.turns import Routine
    from escarmouche.documents.registration import Registration

Game = Callable[[], Sequence["Registration[Any]"]]


@dataclass(frozen=True)
class Kind:
    id: str
    label: Message
    game: Game

    @cached_property
    def code(self) -> "Registration[Any]":
        return next(each for each in self.game() if each.type.__struct_config__.tag == self.id)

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


def _warhammer() -> Sequence["Registration[Any]"]:
    from escarmouche.documents.warhammer import KINDS

    return KINDS


def _bloodlust() -> Sequence["Registration[Any]"]:
    from escarmouche.documents.bloodlust import KINDS

    return KINDS


def _alterrag() -> Sequence["Registration[Any]"]:
    from escarmouche.documents.alterrag import KINDS

    return KINDS


KINDS = {
    kind.id: kind
    for kind in (
        Kind("warhammer-character", Message("Warhammer character"), _warhammer),
        Kind("warhammer-campaign", Message("Warhammer campaign"), _warhammer),
        Kind("warhammer-tables", Message("Warhammer tables"), _warhammer),
        Kind("warhammer-encounter", Message("Warhammer encounter"), _warhammer),
        Kind("warhammer-fight", Message("Warhammer fight"), _warhammer),
        Kind("bloodlust-character", Message("Bloodlust character"), _bloodlust),
        Kind("bloodlust-campaign", Message("Bloodlust campaign"), _bloodlust),
        Kind("bloodlust-tables", Message("Bloodlust tables"), _bloodlust),
        Kind("bloodlust-fight", Message("Bloodlust fight"), _bloodlust),
        Kind("alterrag-army", Message("Alter'Rag list"), _alterrag),
        Kind("alterrag-faction", Message("Alter'Rag faction"), _alterrag),
        Kind("alterrag-event", Message("Alter'Rag event"), _alterrag),
        Kind("alterrag-tables", Message("Alter'Rag tables"), _alterrag),
        Kind("alterrag-battle", Message("Alter'Rag battle"), _alterrag),
    )
}


def kind_of(document: Document) -> Kind:
    return KINDS[str(document.__struct_config__.tag)]
