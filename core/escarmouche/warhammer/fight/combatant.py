"""One fighter at one moment of a fight."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec import field
from msgspec.structs import replace

from escarmouche.common.sums import Part
from escarmouche.common.values import Value
from escarmouche.warhammer.character.ammunition import shots_left
from escarmouche.warhammer.character.kin import Nature, Traits, nature_of
from escarmouche.warhammer.character.phases import attack_phases
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import (
    Sheet,
    derive,
    with_hands_changed,
    with_own_effects,
)
from escarmouche.warhammer.character.spell_terms import terms_of
from escarmouche.warhammer.character.training import UNTRAINED_SCORE, is_untrained
from escarmouche.warhammer.effects.effect import Act
from escarmouche.warhammer.effects.effect_set import NO_EFFECTS, EffectSet, effect_set
from escarmouche.warhammer.effects.kinds.bonus import Bonus
from escarmouche.warhammer.fight.actions import ConditionKind, Status
from escarmouche.warhammer.fight.board.grid import Square, Stance
from escarmouche.warhammer.fight.conditions import condition_effects
from escarmouche.warhammer.fight.encounter import DefencePolicy, Fighter
from escarmouche.warhammer.fight.events import SlotUse, SpellBegun
from escarmouche.warhammer.fight.magic.influences import Influence, left_by
from escarmouche.warhammer.gear.hands import shield_of, with_main_hand
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.missiles import Loading, first_loading
from escarmouche.warhammer.injuries import Injury
from escarmouche.warhammer.rulings import Rulings
from escarmouche.warhammer.scores import Score
from escarmouche.warhammer.traits import TraitId

# A round and minus a phase, so that later moments compare greater.
Moment = tuple[int, int]
BEFORE_THE_FIRST_PHASE, AFTER_THE_LAST_PHASE = 1_000_000, -1_000_000


class Slot(NamedTuple):
    phase: int
    use: SlotUse


class Condition(NamedTuple):
    kind: ConditionKind
    until: Moment | None


def _kinds_at(conditions: tuple[Condition, ...], now: Moment) -> frozenset[str]:
    return frozenset([kind for kind, until in conditions if until is None or now <= until])


@lru_cache(maxsize=4_096)
def _effects_at(conditions: tuple[Condition, ...], now: Moment) -> EffectSet:
    return condition_effects(_kinds_at(conditions, now))


def useless_arms(injuries: Iterable[Injury]) -> frozenset[str]:
    return frozenset(
        each.location
        for each in injuries
        if each.handicap.arm_useless and each.hampers and each.location
    )


class Combatant(Value, frozen=True, kw_only=True):
    """`entry` is the fighter as he came in. Gear keeps its places, even once dropped or broken.

    The effects of his `influences` are among those of his sheet. `burnt` of his lost wounds came
    from fire, and `scorched` gives the last round in which it hurt him, with the total of that run.
    """

    entry: Fighter
    sheet: Sheet
    nature: Nature
    stance: Stance
    policy: DefencePolicy
    hidden: bool
    lost: int
    weapon: int | None = None
    loadings: Mapping[int, Loading]
    status: Status = "fighting"
    # On an explored map, one whom the heroes have not come upon takes no part in their fights.
    unmet: bool = False
    slots: tuple[Slot, ...] = ()
    conditions: tuple[Condition, ...] = ()
    bleeding: tuple[str, ...] = ()
    dropped: frozenset[int] = frozenset()
    # Each weapon that he has thrown and not picked up, with the square where it lies.
    thrown: tuple[tuple[int, Square], ...] = ()
    borrowed: int = 0
    has_dodged: bool = False
    has_shot: bool = False
    shots: int = 0
    squares_moved: float = 0
    insanity_gained: int = 0
    fate_spent: int = 0
    was_tended: bool = False
    influences: Mapping[str, Influence] = field(default_factory=dict)
    settled: frozenset[str] = frozenset()
    casting: SpellBegun | None = None
    points_spent: int = 0
    burnt: int = 0
    scorched: tuple[int, int] = (0, 0)
    # The weapon of each of his attacks in turn, if they are of several kinds.
    routine: tuple[int, ...] = ()
    # These two follow from `weapon` and from the sheet. They are kept, as every blow asks for them.
    weapon_effects: EffectSet = NO_EFFECTS
    useless_arms: frozenset[str] = frozenset()

    @property
    def label(self) -> str:
        return self.stance.label

    @property
    def character(self) -> Character:
        return self.sheet.character

    @property
    def wounds(self) -> int:
        return self.sheet.scores["w"].value - self.lost

    @property
    def fate(self) -> int:
        return self.character.fate - self.fate_spent

    @property
    def traits(self) -> Traits:
        return self.nature.traits

    @property
    def magic_points(self) -> int:
        return (self.character.magic_points or 0) - self.points_spent

    @property
    def item(self) -> Item | None:
        return None if self.weapon is None else self.sheet.character.gear[self.weapon]

    @property
    def shield(self) -> int | None:
        return shield_of(self.character.gear, self.sheet.hands)

    @property
    def second_weapon(self) -> int | None:
        """A melee weapon in his off hand."""
        main, off = self.sheet.hands
        return off if off is not None and off != main and self.character.gear[off].weapon else None

    def shots_left(self, place: int) -> int | None:
        """None when nobody counts them."""
        own = self.loadings[place].ammunition if place in self.loadings else None
        gear = self.character.gear
        return shots_left(gear, gear[place]) if own is None else own

    def skill_with(self, place: int | None, score: Score, now: Moment) -> tuple[Part, Part]:
        """His WS or BS, and what he loses of it with a specialist weapon that he never learnt."""
        value = self.score(score, now)
        lacks = place is not None and is_untrained(self.character, self.character.gear[place])
        return (score, value), ("untrained", min(0, UNTRAINED_SCORE - value) if lacks else 0)

    @property
    def is_fighting(self) -> bool:
        return self.status == "fighting" and not (self.hidden or self.unmet)

    def knows(self, skill: str) -> bool:
        return any(each.id == skill for each in self.sheet.skills)

    def suffers(self, now: Moment) -> frozenset[str]:
        """The conditions in force, with the arms that an injury has made useless."""
        return self.useless_arms | _kinds_at(self.conditions, now)

    def effects(self, now: Moment) -> EffectSet:
        """Those of his sheet and of his conditions, without those of the weapon in his hand."""
        own = self.sheet.effects
        return own + _effects_at(self.conditions, now) if self.conditions else own

    def effects_against(self, foe: "Combatant") -> EffectSet:
        """Those that count only when he strikes this foe."""
        if not self.influences:
            return NO_EFFECTS
        aimed = (
            each
            for each in self.influences.values()
            if each.against and self.nature.means(each.against, foe.nature)
        )
        return effect_set(tuple(effect for each in aimed for effect in each.effects))

    def has(self, trait: TraitId) -> bool:
        return trait in self.nature.traits

    def weapon_has(self, trait: TraitId) -> bool:
        return trait in self.weapon_effects.traits

    def strikes_with(self, trait: TraitId) -> bool:
        if trait in self.traits or self.weapon_has(trait):
            return True
        return trait == "magical" and self.item is not None and self.item.mithril

    def holding(self, weapon: int | None) -> "Combatant":
        """Claws and teeth take no hand."""
        gear, sheet = self.character.gear, self.sheet
        if weapon is None or not gear[weapon].is_natural:
            sheet = with_hands_changed(sheet, with_main_hand(gear, weapon))
        in_hand = NO_EFFECTS if weapon is None else gear[weapon].in_hand
        return replace(self, sheet=sheet, weapon=weapon, weapon_effects=in_hand)

    def under(self, influences: Mapping[str, Influence]) -> "Combatant":
        """With these influences in place of his own."""
        effects = (
            effect
            for each in influences.values()
            for effect in each.effects
            if not (each.against and isinstance(effect, Bonus))
        )
        sheet = with_own_effects(self.sheet, (*self.entry.character.effects, *effects))
        nature = nature_of(sheet.character, sheet.effects.traits)
        return replace(self, sheet=sheet, influences=influences, nature=nature)

    def forbidden(self, now: Moment) -> frozenset[Act]:
        own = self.sheet.effects.forbidden
        if self.weapon_effects.forbidden:
            own |= self.weapon_effects.forbidden
        return own | _effects_at(self.conditions, now).forbidden if self.conditions else own

    def score(self, score: Score, now: Moment) -> int:
        if not self.conditions:
            return self.sheet.scores[score].value
        return _effects_at(self.conditions, now).changed_score(score, self.sheet[score])

    def phases(self, now: Moment) -> tuple[int, ...]:
        modifier = self.effects(now).bonus["initiative"] + self.weapon_effects.bonus["initiative"]
        return attack_phases(self.score("i", now) + modifier, self.sheet.scores["a"].value)

    def is_prone(self, now: Moment) -> bool:
        return self.has("exposed") or (bool(self.conditions) and "prone" in self.suffers(now))

    def can_act(self, now: Moment) -> bool:
        return self.is_fighting and "act" not in self.forbidden(now)

    def open_slot(self, phase: int | None) -> int | None:
        slot = (phase, "open")
        return self.slots.index(slot) if slot in self.slots else None


def enlisted(fighter: Fighter, rulings: Rulings) -> Combatant:
    """The fight's rulings replace the character's own, and spells in force become influences."""
    spells = fighter.character.spells
    character = replace(
        fighter.character,
        rulings=rulings,
        spells=tuple(replace(each, in_force=False) for each in spells),
    )
    at_hand = [(place, item) for place, item in enumerate(character.gear) if item.is_at_hand]
    sheet = derive(character)
    made = Combatant(
        entry=fighter,
        sheet=sheet,
        nature=nature_of(character, sheet.effects.traits),
        routine=tuple(
            at for at, item in at_hand if item.weapon for _ in range(item.weapon.attacks)
        ),
        stance=fighter.stance,
        policy=fighter.policy,
        hidden=fighter.hidden,
        lost=character.wounds_lost,
        status="dead" if character.dead else "fighting",
        useless_arms=useless_arms(character.injuries),
        loadings={
            place: first_loading(item.missile, loaded=fighter.loaded)
            for place, item in at_hand
            if item.missile
        },
    ).holding(sheet.hands.main)
    in_force = (
        replace(left_by(terms_of(each)), effects=each.own_effects)
        for each in spells
        if each.in_force
    )
    influences = {each.key: each for each in in_force}
    return made.under(influences) if influences else made
