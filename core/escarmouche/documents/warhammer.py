"""Warhammer's kinds of document."""

from random import Random
from typing import Any

from escarmouche.common.chronicle import log_text
from escarmouche.common.language import LANGUAGES, current_language, speaking
from escarmouche.common.portraits import with_portrait
from escarmouche.common.turns import Routine
from escarmouche.documents.registration import Registration
from escarmouche.reports.campaign import campaign_facts, campaign_lines, tables_facts, tables_lines
from escarmouche.reports.plain import as_text
from escarmouche.reports.warhammer.character import facts
from escarmouche.reports.warhammer.character_outline import outline
from escarmouche.reports.warhammer.encounter import encounter_facts, encounter_lines, fight_facts
from escarmouche.warhammer.campaign import Campaign, news_of
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import skill_names
from escarmouche.warhammer.content.catalogue import UserTables, item_name
from escarmouche.warhammer.content.supplement import supplement_pack
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.fight.portraits import with_portraits
from escarmouche.warhammer.fight.record import Fight, chronicle_of, log_of
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.file_checks import vetted_character, vetted_encounter, with_checked_map
from escarmouche.warhammer.terms import RACES
from escarmouche.warhammer.traits import trait_name


def _routine(start: State, random: Random) -> Routine:
    """The simulator is slow to load, so it waits for its first use."""
    from escarmouche.warhammer.simulation.standing_in import routine

    return routine(start, random)


def _passages(character: Character) -> dict[str, list[str]]:
    """In both languages, the user's own first."""
    found: dict[str, list[str]] = {"race": [], "skills": [], "traits": [], "gear": []}
    for language in dict.fromkeys((current_language(), *LANGUAGES)):
        with speaking(language):
            found["race"].append(RACES[character.people])
            found["skills"] += skill_names(character)
            found["traits"] += map(trait_name, character.traits)
            found["gear"] += map(item_name, character.gear)
    found["gear"] += (each.note for each in character.gear)
    return found


KINDS: tuple[Registration[Any], ...] = (
    Registration[Character](
        Character,
        facts,
        as_text(outline),
        vet=vetted_character,
        with_pictures=with_portrait,
        passages=_passages,
        news=news_of,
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
