"""The example Bloodlust campaign: the bearer of the example files, two friends, and an ambush."""

from random import Random

from msgspec.structs import replace

from escarmouche.bloodlust import forge
from escarmouche.bloodlust.catalogue import of_people, shipped
from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.bloodlust.events import Action, Join
from escarmouche.bloodlust.god_weapon import GodWeapon
from escarmouche.bloodlust.opponents import animal, enlisted, quick_fighter
from escarmouche.bloodlust.record import ENGINE, Fight, Turn, chronicle_of, new_fight
from escarmouche.bloodlust.short_declarations import paired_off
from escarmouche.common.campaigns import joined
from escarmouche.common.language import tr
from escarmouche.common.referee import Referee
from escarmouche.common.values import Document


def _friend(name: str, people: str, weapon: str, god: str, *powers: str) -> Bearer:
    made = quick_fighter(shipped("peoples")[people], shipped("levels")["veteran"], weapon=weapon)
    forged = GodWeapon(name=god, host=made.weapons[0].name, prestige=8)
    for key in powers:
        forged = forge.with_power(forged, shipped("powers")[key], shipped("powers"))
    return replace(made, name=tr("{name} (example)", name=name), npc=False, god_weapon=forged)


def _after(fight: Fight, actions: list[Action]) -> Fight:
    chronicle = chronicle_of(fight)
    for action in actions:
        events = ENGINE.decide(chronicle.state, action, Referee(Random()))
        fight = replace(fight, turns=(*fight.turns, Turn(action=action, events=tuple(events))))
        chronicle.follow(fight.turns)
    return fight


def bloodlust_example(hero: Bearer) -> list[Document]:
    """The fight finds the heroes' sheets by their names."""
    campaign, people = Campaign(name=tr("The Salt Road (example)")), shipped("peoples")
    party = [
        replace(hero, other_skills=of_people(hero, people[hero.people], None).other_skills),
        _friend(
            "Oszan",
            "vorozion",
            "lance",
            tr("Old Grudge"),
            "exotic-aura-of-invulnerability",
            "principal-increased-strength-2",
            "exotic-acid",
            "exotic-aura-of-courage",
        ),
        _friend(
            "Tuuli",
            "thunk",
            "short-bow",
            tr("Whisper"),
            "exotic-composition-obsidian",
            "exotic-aura-of-fear",
            "exotic-temporary-increase-perception",
            "principal-increased-agility-1",
        ),
    ]
    party = [joined(each, campaign) for each in party]
    fighters = [one for each in party for one in enlisted(each, each.name, tr("Heroes"), 1, ())]
    raider = quick_fighter(people["alweg"], shipped("levels")["recruit"])
    for foe, count in ((raider, 3), (animal(shipped("animals")["war-dog"]), 2)):
        fighters += enlisted(foe, "", tr("Foes"), count, ())
    fight = joined(new_fight(tr("Ambush at the ford (example)")), campaign)
    fight = _after(fight, [Join(each) for each in fighters])
    return [*party, _after(fight, list(paired_off(chronicle_of(fight).state))), campaign]
