"""The example party: the hero of the example files, and three friends rolled from fixed seeds."""

import datetime
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from escarmouche.common.journal import noted, tonight
from escarmouche.common.language import tr
from escarmouche.common.values import Document
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.careers import with_entry
from escarmouche.warhammer.character.healing_and_buying import with_item
from escarmouche.warhammer.character.magic import with_spell
from escarmouche.warhammer.character.ready import Wish, roll_ready
from escarmouche.warhammer.character.record import Character, LedgerEntry
from escarmouche.warhammer.character.skills import with_current_rules
from escarmouche.warhammer.content.catalogue import Tables, named
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import Purse

_FRIENDS = (
    ("dwarf", ("troll-slayer",), 3),
    ("human", ("wizards-apprentice", "wizard-1"), 5),
    ("halfling", ("thief",), 2),
)


def _friend(race: str, path: Sequence[str], seed: int, tables: Tables) -> Character:
    today, wish = datetime.date.today(), Wish(path=tuple(tables.careers[key] for key in path))
    made = roll_ready(race, wish, tables, Random(seed), today)
    earned = LedgerEntry(date=today, amount=200, note=tr("The road to the mill"))
    if made.spells:
        sulphur = Item(name=tr("Ball of sulphur"), count=12)
        made = with_item(with_spell(made, tables.spells["fire-ball"]), sulphur)
    return replace(with_entry(made, earned), name=tr("{name} (example)", name=made.name))


def example_party(documents: Sequence[Document]) -> list[Document]:
    tables = Tables()

    def with_career(hero: Character) -> Character:
        career = tables.careers["mercenary"]
        hero = replace(hero, careers=(career,), career_class=career.career_class)
        return with_current_rules(hero, tables.skills)

    def with_traits(fighter: Fighter) -> Fighter:
        entry = named(tables.creatures, fighter.character.race)
        return (
            replace(fighter, character=replace(fighter.character, traits=entry.traits))
            if entry
            else fighter
        )

    def completed(document: Document) -> Document:
        if isinstance(document, Encounter):
            return replace(document, fighters=tuple(map(with_traits, document.fighters)))
        return with_career(document) if isinstance(document, Character) else document

    own = map(completed, documents)
    return [*own, *(_friend(race, path, seed, tables) for race, path, seed in _FRIENDS)]


def with_current_copies(documents: Sequence[Document]) -> list[Document]:
    """So that the encounter does not open by asking to be updated from the sheets."""
    sheets = {each.name: each for each in documents if isinstance(each, Character)}

    def current(fighter: Fighter) -> Fighter:
        return replace(fighter, character=sheets.get(fighter.character.name, fighter.character))

    return [
        replace(each, fighters=tuple(map(current, each.fighters)))
        if isinstance(each, Encounter)
        else each
        for each in documents
    ]


def with_first_day(campaign: Campaign) -> Campaign:
    text = tr("The miller pays 12 crowns to learn who lights fires in his ruined mill.")
    return noted(replace(campaign, purse=Purse(12)), text, tonight())
