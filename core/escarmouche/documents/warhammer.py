"""Warhammer's kinds of document."""

from random import Random
from typing import Any

from escarmouche.common.chronicle import log_text
from escarmouche.common.portraits import with_portrait
from escarmouche.common.turns import Routine
from escarmouche.documents.registration import Registration
from escarmouche.reports.campaign import campaign_facts, campaign_lines, tables_facts, tables_lines
from escarmouche.reports.plain import as_text
from escarmouche.reports.warhammer.character import facts
from escarmouche.reports.warhammer.character_outline import outline
from escarmouche.reports.warhammer.encounter import encounter_facts, encounter_lines, fight_facts
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.content.supplement import supplement_pack
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.fight.portraits import with_portraits
from escarmouche.warhammer.fight.record import Fight, chronicle_of, log_of
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.file_checks import vetted_character, vetted_encounter, with_checked_map


def _routine(start: State, random: Random) -> Routine:
    """The simulator is slow to load, so it waits for its first use."""
    from escarmouche.warhammer.simulation.standing_in import routine

    return routine(start, random)


KINDS: tuple[Registration[Any], ...] = (
    Registration[Character](
        Character, facts, as_text(outline), vet=vetted_character, with_pictures=with_portrait
    ),
    Registration[Campaign](Campaign, campaign_facts, campaign_lines),
    Registration[UserTables](
        UserTables, tables_facts, tables_lines, bundled=lambda: [supplement_pack()]
    ),
    Registration[Encounter](
        Encounter,
        encounter_facts,
        encounter_lines,
        vet=vetted_encounter,
        with_pictures=with_portraits,
    ),
    Registration[Fight](
        Fight,
        fight_facts,
        lambda fight: log_text(log_of(fight)),
        vet=with_checked_map,
        chronicle=chronicle_of,
        routine=_routine,
        log=log_of,
        long_field="turns",
        with_pictures=with_portraits,
    ),
)
