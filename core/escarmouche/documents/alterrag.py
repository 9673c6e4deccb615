"""Alter'Rag's kinds of document."""

from typing import Any

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.catalogue.rulebook import UserTables
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.editing import with_exact_ids
from escarmouche.alterrag.lists.linking import after_renaming
from escarmouche.alterrag.play.guidance import routine
from escarmouche.alterrag.play.record import Battle, chronicle_of
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.season import Season
from escarmouche.common.chronicle import log_text
from escarmouche.documents.alterrag_sharing import SHARING, as_file, from_file
from escarmouche.documents.registration import Registration
from escarmouche.reports.alterrag.army import army_facts, faction_facts, faction_outline
from escarmouche.reports.alterrag.battle import battle_facts, battle_log, tables_facts, tables_lines
from escarmouche.reports.alterrag.event import event_facts, event_lines
from escarmouche.reports.alterrag.roster import outline
from escarmouche.reports.alterrag.season import season_facts, season_lines
from escarmouche.reports.plain import as_text

KINDS: tuple[Registration[Any], ...] = (
    Registration[Army](Army, army_facts, as_text(outline), respell=with_exact_ids, sharing=SHARING),
    Registration[Faction](
        Faction,
        faction_facts,
        as_text(faction_outline),
        sharing=SHARING,
        named_by=(Army, lambda army, *both: after_renaming(army, "faction", *both)),
    ),
    Registration[Event](
        Event,
        event_facts,
        event_lines,
        sharing=SHARING,
        filing=(as_file, from_file),
        long_field="players",
        named_by=(Army, lambda army, *both: after_renaming(army, "event", *both)),
    ),
    Registration[Season](Season, season_facts, season_lines),
    Registration[UserTables](UserTables, tables_facts, tables_lines),
    Registration[Battle](
        Battle,
        battle_facts,
        lambda battle: log_text(battle_log(battle)),
        chronicle=chronicle_of,
        routine=routine,
        sharing=SHARING,
        long_field="turns",
        log=battle_log,
    ),
)
