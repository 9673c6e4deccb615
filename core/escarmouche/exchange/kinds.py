"""The kinds of document. A new kind is one entry here, and one in the window's table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from escarmouche.alterrag import tables as alterrag_tables
from escarmouche.alterrag.army import Army
from escarmouche.alterrag.play import record as alterrag_record
from escarmouche.alterrag.profiles import Faction
from escarmouche.alterrag.tournament.event import Event
from escarmouche.bloodlust import character as bloodlust
from escarmouche.bloodlust import record as bloodlust_record
from escarmouche.bloodlust import tables as bloodlust_tables
from escarmouche.common.chronicle import LogLine, replayable
from escarmouche.common.language import Message
from escarmouche.common.values import Document
from escarmouche.exchange.portraits import with_checked_portrait
from escarmouche.reports import army, battle, bearer, campaign, character, encounter, event
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character import Character
from escarmouche.warhammer.encounter import Encounter
from escarmouche.warhammer.fight.record import Fight, chronicle_of
from escarmouche.warhammer.skills import with_skill_ids
from escarmouche.warhammer.tables import UserTables


@dataclass(frozen=True, slots=True)
class Kind:
    """`printer` names a module of `escarmouche.printing`, which is only imported to print.

    `vetted` makes the checks of a user's file that are too slow to make at each edit.
    """

    type: type[Document]
    label: Message
    facts: Callable[[Any], dict[str, object]]
    lines: Callable[[Any], Iterable[str]]
    printer: str
    version: int = 1
    vetted: Callable[[Any], Document] = lambda document: document
    log: Callable[[Any], Iterable[LogLine]] = lambda _: ()

    @property
    def id(self) -> str:
        return str(self.type.__struct_config__.tag)


def _with_skill_ids(scene: Encounter) -> Encounter:
    fighters = (replace(each, character=with_skill_ids(each.character)) for each in scene.fighters)
    return replace(scene, fighters=tuple(fighters))


KINDS = {
    kind.id: kind
    for kind in (
        Kind(
            Character,
            Message("Warhammer character"),
            character.facts,
            character.lines,
            "character",
            vetted=lambda sheet: with_checked_portrait(with_skill_ids(sheet)),
        ),
        Kind(
            Campaign,
            Message("Warhammer campaign"),
            campaign.campaign_facts,
            campaign.campaign_lines,
            "reference",
        ),
        Kind(
            UserTables,
            Message("Warhammer tables"),
            campaign.tables_facts,
            campaign.tables_lines,
            "tables",
        ),
        Kind(
            Encounter,
            Message("Warhammer encounter"),
            encounter.encounter_facts,
            encounter.encounter_lines,
            "encounter",
            vetted=_with_skill_ids,
        ),
        Kind(
            Fight,
            Message("Warhammer fight"),
            encounter.fight_facts,
            encounter.fight_lines,
            "fight_log",
            vetted=lambda fight: replayable(fight, chronicle_of),
            log=lambda fight: chronicle_of(fight).log,
        ),
        Kind(
            bloodlust.Bearer, Message("Bloodlust character"), bearer.facts, bearer.lines, "bearer"
        ),
        Kind(
            bloodlust.Campaign,
            Message("Bloodlust campaign"),
            campaign.campaign_facts,
            campaign.campaign_lines,
            "bloodlust_reference",
        ),
        Kind(
            bloodlust_tables.UserTables,
            Message("Bloodlust tables"),
            campaign.tables_facts,
            campaign.tables_lines,
            "bloodlust_reference",
        ),
        Kind(
            bloodlust_record.Fight,
            Message("Bloodlust fight"),
            bearer.fight_facts,
            bearer.fight_lines,
            "fight_log",
            vetted=lambda fight: replayable(fight, bloodlust_record.chronicle_of),
            log=lambda fight: bloodlust_record.chronicle_of(fight).log,
        ),
        Kind(Army, Message("Alter'Rag list"), army.army_facts, army.army_lines, "roster"),
        Kind(
            Faction, Message("Alter'Rag faction"), army.faction_facts, army.faction_lines, "faction"
        ),
        Kind(Event, Message("Alter'Rag event"), event.event_facts, event.event_lines, "event"),
        Kind(
            alterrag_tables.UserTables,
            Message("Alter'Rag tables"),
            battle.tables_facts,
            battle.tables_lines,
            "alterrag_reference",
        ),
        Kind(
            alterrag_record.Battle,
            Message("Alter'Rag battle"),
            battle.battle_facts,
            battle.battle_lines,
            "fight_log",
            vetted=lambda played: replayable(played, alterrag_record.chronicle_of),
            log=battle.battle_log,
        ),
    )
}


def kind_of(document: Document) -> Kind:
    return KINDS[str(document.__struct_config__.tag)]
