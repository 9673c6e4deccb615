"""The kinds of document. A new kind is one entry here, and one in the window's table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from escarmouche.common.language import Message
from escarmouche.common.values import Document

if TYPE_CHECKING:
    from escarmouche.common.chronicle import LogLine


@cache
def _named(name: str) -> Any:
    return resolve_name(f"escarmouche.{name}")


@dataclass(frozen=True, slots=True)
class Kind:
    """Its code is named, not imported, so that a start loads only the games in use.

    `report` starts the names of its `facts` and `lines` functions in `escarmouche.reports`.
    `printer` is a module of `escarmouche.printing`. `chronicle` replays a fight's turns,
    and `logger` words them if its log is not enough.
    """

    id: str
    label: Message
    struct: str
    report: str
    printer: str
    vetter: str = ""
    chronicle: str = ""
    speller: str = ""
    logger: str = ""
    version: int = 1

    @property
    def type(self) -> type[Document]:
        found: type[Document] = _named(self.struct)
        return found

    @property
    def facts(self) -> Callable[[Any], dict[str, object]]:
        found: Callable[[Any], dict[str, object]] = _named(f"reports.{self.report}facts")
        return found

    @property
    def lines(self) -> Callable[[Any], Iterable[str]]:
        found: Callable[[Any], Iterable[str]] = _named(f"reports.{self.report}lines")
        return found

    def log(self, document: Document) -> Iterable["LogLine"]:
        if self.logger:
            return list(_named(self.logger)(document))
        return _named(self.chronicle)(document).log if self.chronicle else ()

    def respelt(self, document: Document) -> Document:
        """With the ids in a user's file spelt as the program does."""
        return _named(self.speller)(document) if self.speller else document

    def vetted(self, document: Document) -> Document:
        """After the checks of a user's file that are too slow to make at each edit."""
        if self.chronicle:
            from escarmouche.common.chronicle import replayable

            document = replayable(document, _named(self.chronicle))
        return _named(self.vetter)(document) if self.vetter else document


KINDS = {
    kind.id: kind
    for kind in (
        Kind(
            "warhammer-character",
            Message("Warhammer character"),
            "warhammer.character:Character",
            "character:",
            "character",
            vetter="exchange.vetting:vetted_character",
        ),
        Kind(
            "warhammer-campaign",
            Message("Warhammer campaign"),
            "warhammer.campaign:Campaign",
            "campaign:campaign_",
            "reference",
        ),
        Kind(
            "warhammer-tables",
            Message("Warhammer tables"),
            "warhammer.tables:UserTables",
            "campaign:tables_",
            "tables",
        ),
        Kind(
            "warhammer-encounter",
            Message("Warhammer encounter"),
            "warhammer.encounter:Encounter",
            "encounter:encounter_",
            "encounter",
            vetter="exchange.vetting:vetted_encounter",
        ),
        Kind(
            "warhammer-fight",
            Message("Warhammer fight"),
            "warhammer.fight.record:Fight",
            "encounter:fight_",
            "fight_log",
            chronicle="warhammer.fight.record:chronicle_of",
        ),
        Kind(
            "bloodlust-character",
            Message("Bloodlust character"),
            "bloodlust.character:Bearer",
            "bearer:",
            "bearer",
        ),
        Kind(
            "bloodlust-campaign",
            Message("Bloodlust campaign"),
            "bloodlust.character:Campaign",
            "campaign:campaign_",
            "bloodlust_reference",
        ),
        Kind(
            "bloodlust-tables",
            Message("Bloodlust tables"),
            "bloodlust.tables:UserTables",
            "campaign:tables_",
            "bloodlust_reference",
        ),
        Kind(
            "bloodlust-fight",
            Message("Bloodlust fight"),
            "bloodlust.record:Fight",
            "bearer:fight_",
            "fight_log",
            vetter="bloodlust.record:vetted",
            chronicle="bloodlust.record:chronicle_of",
        ),
        Kind(
            "alterrag-army",
            Message("Alter'Rag list"),
            "alterrag.army:Army",
            "army:army_",
            "roster",
            speller="alterrag.editing:with_exact_ids",
        ),
        Kind(
            "alterrag-faction",
            Message("Alter'Rag faction"),
            "alterrag.profiles:Faction",
            "army:faction_",
            "faction",
        ),
        Kind(
            "alterrag-event",
            Message("Alter'Rag event"),
            "alterrag.tournament.event:Event",
            "event:event_",
            "event",
        ),
        Kind(
            "alterrag-tables",
            Message("Alter'Rag tables"),
            "alterrag.tables:UserTables",
            "battle:tables_",
            "alterrag_reference",
        ),
        Kind(
            "alterrag-battle",
            Message("Alter'Rag battle"),
            "alterrag.play.record:Battle",
            "battle:battle_",
            "fight_log",
            chronicle="alterrag.play.record:chronicle_of",
            logger="reports.battle:battle_log",
        ),
    )
}


def kind_of(document: Document) -> Kind:
    return KINDS[str(document.__struct_config__.tag)]
