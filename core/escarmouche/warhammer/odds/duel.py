"""One blow between two sheets, outside any fight, and its variants."""

from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import replace as replace_fields
from fractions import Fraction
from typing import Literal, get_args

from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import fold
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.spell_terms import terms_of
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.actions import Attack, Manoeuvre
from escarmouche.warhammer.fight.apply_event import apply
from escarmouche.warhammer.fight.combat.attack import Defence
from escarmouche.warhammer.fight.combat.attack_plan import Plan, plan_attack
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.state import State, opening_state
from escarmouche.warhammer.gear.hands import hands_of
from escarmouche.warhammer.gear.items import Armour, Item, Material
from escarmouche.warhammer.gear.missiles import Band, first_loading
from escarmouche.warhammer.locations import ALL_LOCATIONS, Location
from escarmouche.warhammer.odds.blow import Odds, blow_odds
from escarmouche.warhammer.odds.manoeuvre import manoeuvre_chance
from escarmouche.warhammer.odds.spell import is_harmful, spell_odds
from escarmouche.warhammer.terms import BANDS, DEFENCES, LOCATIONS, MATERIALS

Comparison = Literal["weapon", "aim", "defence", "armour"]
BARE_HANDS = -1
_SUITS: tuple[tuple[Material, ...], ...] = (
    (),
    ("leather",),
    ("studded",),
    ("mail",),
    ("plate",),
    ("mail", "plate"),
)


@dataclass(frozen=True, slots=True)
class Duel:
    """Under the attacker's rulings. `weapon` is a place in his gear; None is the readied one.

    With a `spell`, which is a place among his spells, he casts that instead.
    """

    attacker: Character
    defender: Character
    weapon: int | None = None
    band: Band = "short"
    aim: Location | None = None
    defence: Defence | None = None
    unopposed: bool = False
    spell: int | None = None

    @property
    def spells(self) -> dict[int, str]:
        """Those that wound."""
        known = enumerate(map(terms_of, self.attacker.spells))
        return {at: str(terms.name) for at, terms in known if is_harmful(terms)}

    @property
    def weapons(self) -> dict[int, Item]:
        gear = enumerate(self.attacker.gear)
        return {at: item for at, item in gear if item.is_at_hand and (item.weapon or item.missile)}

    @property
    def place(self) -> int:
        if self.weapon is not None:
            return self.weapon
        held = hands_of(self.attacker.gear).main
        return BARE_HANDS if held is None else held

    @property
    def is_shot(self) -> bool:
        return self.place in self.weapons and self.weapons[self.place].missile is not None

    @property
    def weapon_name(self) -> str:
        if self.spell is not None:
            return self.spells[self.spell]
        item = self.weapons.get(self.place)
        return item_name(item) if item else tr("bare hands").capitalize()

    def with_weapon_named(self, name: str) -> "Duel":
        for at, item in self.weapons.items():
            if fold(name) in (fold(item.name), fold(item_name(item))):
                return replace_fields(self, weapon=at)
        for at in self.spells:
            if terms_of(self.attacker.spells[at]).name.is_named(name):
                return replace_fields(self, spell=at)
        if fold(name) in ("bare hands", "mains nues"):
            return replace_fields(self, weapon=BARE_HANDS)
        names = ", ".join(
            (*map(item_name, self.weapons.values()), *self.spells.values(), tr("bare hands"))
        )
        raise InputError(Message("“{text}” is not one of: {names}.", text=name, names=names))


def _face_to_face(duel: Duel) -> State:
    one, other = duel.attacker.name, duel.defender.name
    if one == other:
        other += " (2)"
    span = 2 if duel.attacker.size == "large" else 1
    fighters = (
        Fighter(label=one, side="1", x=0, y=0, facing="S", character=duel.attacker),
        Fighter(label=other, side="2", x=0, y=span, facing="N", character=duel.defender),
    )
    return opening_state(Encounter(name=one, fighters=fighters, rulings=duel.attacker.rulings))


def duel_odds(duel: Duel) -> Odds:
    if duel.spell is not None:
        state = _face_to_face(duel)
        caster, target = state.fighters.values()
        return spell_odds(state, caster, terms_of(duel.attacker.spells[duel.spell]), target)
    state, plan, target = _planned(duel)
    return blow_odds(state, plan, target, duel.aim, duel.defence)


def manoeuvre_odds(duel: Duel, manoeuvre: Manoeuvre, grapple_penalty: int) -> Fraction:
    """The chance that it succeeds. One that the rules refuse raises an InputError."""
    plain = replace_fields(duel, aim=None)
    return manoeuvre_chance(*_planned(plain, manoeuvre, grapple_penalty), duel.defence)


def _planned(
    duel: Duel, manoeuvre: Manoeuvre | None = None, grapple_penalty: int = 0
) -> tuple[State, Plan, Combatant]:
    """The two stand face to face, and the defender has an attack left to defend with."""
    state = _face_to_face(duel)
    one, other = state.fighters
    state = apply(state, ev.Scheduled(other, state[other].phases(state.now)))
    item = duel.weapons.get(duel.place)
    state = apply(state, ev.Readied(one, duel.place if item else None))
    if item and item.missile:  # the odds hold even for an empty quiver
        loading = first_loading(replace(item.missile, ammunition=1_000), loaded=True)
        state = apply(state, ev.LoadingChanged(one, duel.place, loading))
    attack = Attack(one, other, aim=duel.aim, band=duel.band, free=True, manoeuvre=manoeuvre)
    plan = plan_attack(state, attack, grapple_penalty)
    is_unopposed = duel.unopposed and not duel.is_shot
    plan = replace(plan, doubled="unopposed" if is_unopposed else None, from_behind=False)
    return state, plan, state[other]


def _suited(defender: Character, materials: tuple[Material, ...]) -> Character:
    """The shield stays. The suit weighs nothing, so that only its protection is compared."""
    gear = (
        replace(item, state="carried")
        if item.armour and item.armour.material != "shield" and item.placement == "worn"
        else item
        for item in defender.gear
    )
    suit = (
        Item(name=each, armour=Armour(material=each, covers=ALL_LOCATIONS)) for each in materials
    )
    return replace(defender, gear=(*gear, *suit))


def variants(duel: Duel, by: Comparison) -> Iterator[tuple[str, Duel]]:
    if by == "weapon":
        for at in (*duel.weapons, BARE_HANDS):
            armed = replace_fields(duel, weapon=at, spell=None)
            yield armed.weapon_name, replace_fields(armed, aim=None) if armed.is_shot else armed
        yield from ((name, replace_fields(duel, spell=at)) for at, name in duel.spells.items())
    elif by == "aim" and duel.is_shot:
        yield from ((BANDS[band], replace_fields(duel, band=band)) for band in get_args(Band))
    elif by == "aim":
        yield tr("Anywhere"), replace_fields(duel, aim=None)
        yield from ((LOCATIONS[at], replace_fields(duel, aim=at)) for at in ALL_LOCATIONS)
    elif by == "defence":
        for defence in (None, *get_args(Defence)):
            yield DEFENCES[defence or "none"], replace_fields(duel, defence=defence)
    else:
        yield tr("As worn"), duel
        for suit in _SUITS:
            name = " + ".join(MATERIALS[each] for each in suit) or tr("No armour")
            yield name, replace_fields(duel, defender=_suited(duel.defender, suit))
