"""Healing a Warhammer character between fights, with anything that his party has."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from escarmouche.common.dice import Dice
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.referee import Referee
from escarmouche.common.values import replaced
from escarmouche.library.contents import Contents
from escarmouche.library.history import Step
from escarmouche.warhammer.character import magic, remedies
from escarmouche.warhammer.character.healing_and_buying import healed
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.resting import cared_for, needs_care
from escarmouche.warhammer.character.score_tests import passes
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.spell_terms import terms_of
from escarmouche.warhammer.content.catalogue import item_name

D100 = Dice(1, 100)


@dataclass(frozen=True, slots=True)
class Remedy:
    """The skill of the sheet `healer`, or the potion or the spell at this `place` on it."""

    healer: str
    means: Literal["skill", "potion", "spell"]
    place: int = 0
    # In place of the spell's own.
    cost: int | None = None


@dataclass(frozen=True, slots=True)
class Cure:
    step: Step
    works: bool
    text: str
    sums: str


def party_of(contents: Contents, character_id: str) -> dict[str, Character]:
    """He, then the living members of his campaign."""
    own = contents.library.load(character_id).document
    assert isinstance(own, Character)
    others = contents.documents_of(Character, own.campaign)
    return {character_id: own} | {key: each for key, each in others.items() if not each.dead}


def most_hurt(party: Mapping[str, Character]) -> str:
    return max(party, key=lambda key: (party[key].is_for_players, party[key].wounds_lost))


def remedies_of(key: str, healer: Character) -> Iterator[tuple[Remedy, str]]:
    """Each with its name."""
    if remedies.is_healer(healer):
        yield Remedy(key, "skill"), tr("Healing skill (Int {value})", value=derive(healer)["int"])
    for place, potion in remedies.potions(healer).items():
        yield Remedy(key, "potion", place), f"{item_name(potion)} × {potion.count}"
    for place, terms in enumerate(map(terms_of, healer.spells)):
        if remedies.healing_dice(terms.spell.effects):
            yield Remedy(key, "spell", place), str(terms.name)


def dice_of(healer: Character, remedy: Remedy) -> tuple[Dice | None, list[Dice]]:
    """Those of the test, if there is one, and those of the wounds regained."""
    if remedy.means == "skill":
        return D100, [remedies.SKILL_DICE]
    if remedy.means == "potion":
        return None, remedies.healing_dice(healer.gear[remedy.place].effects)
    test = magic.CASTING_DICE if magic.needs_a_roll(healer) else None
    return test, remedies.healing_dice(terms_of(healer.spells[remedy.place]).spell.effects)


def heal(contents: Contents, patient_id: str, remedy: Remedy, referee: Referee) -> Cure:
    """The referee rolls for the purposes "test" and "healing"."""
    party = party_of(contents, patient_id)
    sheets = {patient_id: party[patient_id], remedy.healer: party[remedy.healer]}
    healer, before = sheets[remedy.healer], sheets[patient_id]
    test, dice = dice_of(healer, remedy)
    _require_a_use(before, remedy)
    if not dice:
        name = item_name(healer.gear[remedy.place])
        raise InputError(Message("Nothing says what {name} heals.", name=name))
    roll = referee.roll(healer.name, "test", test) if test else 0
    sheets[remedy.healer], works, target = _attempted(healer, remedy, roll)
    sums = [f"{test} = {roll} {'≤' if works else '>'} {target}"] if test else []
    if remedy.means == "skill":
        is_light = derive(before).wounds >= remedies.LIGHTLY_WOUNDED_FROM
        dice = dice if is_light and not before.tended else []
        tried = replace(before, tended=before.tended or (is_light and before.wounds_lost > 0))
        sheets[patient_id] = cared_for(before) if works else tried
    for each in dice if works else ():
        regained = max(0, referee.roll(healer.name, "healing", each))
        sheets[patient_id] = healed(sheets[patient_id], regained)
        sums.append(f"{each} = {regained}")
    step = Step(Message("Heal {name}", name=before.name), contents.replaced(sheets))
    return Cure(step, works, _outcome(before, sheets[patient_id], works=works), " · ".join(sums))


def _require_a_use(patient: Character, remedy: Remedy) -> None:
    if patient.dead:
        raise InputError(Message("{name} is dead.", name=patient.name))
    if remedy.means == "skill" and needs_care(patient):
        return
    if not patient.wounds_lost:
        raise InputError(Message("{name} is unhurt.", name=patient.name))
    if remedy.means == "skill" and patient.tended:
        raise InputError(Message("A healer has already seen to these wounds."))


def _attempted(healer: Character, remedy: Remedy, roll: int) -> tuple[Character, bool, int]:
    """The healer once he has paid for it, whether it works, and what the roll was against."""
    if remedy.means == "skill":
        chance = derive(healer)["int"]
        return healer, passes(roll, chance), chance
    if remedy.means == "potion":
        left = replace(potion := healer.gear[remedy.place], count=potion.count - 1)
        return replace(healer, gear=replaced(healer.gear, remedy.place, left)), True, 0
    usual = magic.usual_cost(terms_of(healer.spells[remedy.place]).spell) or 0
    casting = magic.cast(healer, remedy.place, usual if remedy.cost is None else remedy.cost, roll)
    paid = replace(healer, magic_points=casting.character.magic_points)
    return paid, casting.works, healer.magic_points or 0


def _outcome(before: Character, after: Character, *, works: bool) -> str:
    if not works:
        return tr("The healing of {name} fails.", name=before.name)
    if regained := before.wounds_lost - after.wounds_lost:
        left = derive(after).wounds
        return tr(
            "{name} regains {count} W, and has {left}.", name=before.name, count=regained, left=left
        )
    return tr("{name} is treated, and will mend with rest.", name=before.name)
