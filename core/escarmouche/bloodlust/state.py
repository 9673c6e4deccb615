"""A Bloodlust fight at one moment, and how each event changes it."""

from collections.abc import Mapping

from msgspec.structs import replace

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import DamageRow, DuelRow
from escarmouche.bloodlust.character import Bearer, Rulings
from escarmouche.bloodlust.declaration import Declaration, power_at, weapon_at
from escarmouche.bloodlust.god_weapon import Power, Weapon
from escarmouche.bloodlust.notions import COMBAT_SKILLS
from escarmouche.bloodlust.sheet_edits import with_powers, with_use
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.sums import Part
from escarmouche.common.values import Value

# A round, a phase, and minus a rank, so that later moments compare greater.
Moment = tuple[int, int, int]


class Combatant(Value, frozen=True, kw_only=True):
    """`haemorrhages` says of each whether a critical halved it.

    `changed` is his sheet once a power has been used or has affected him.
    """

    entry: ev.Fighter
    said: Declaration
    lost: int
    flags: frozenset[str] = frozenset()
    shaken_until: Moment | None = None
    haemorrhages: tuple[bool, ...] = ()
    carried: int = 0
    fumbles: int = 0
    defences_made: tuple[str, ...] = ()
    ticks: tuple[str, ...] = ()
    away: bool = False
    reloads: tuple[ev.Reloading, ...] = ()
    effects: tuple[ev.Affected, ...] = ()
    changed: Bearer | None = None

    @property
    def label(self) -> str:
        return self.entry.label

    @property
    def character(self) -> Bearer:
        return self.changed or self.entry.character

    @property
    def life(self) -> int:
        return sheet.life(self.character) - self.lost

    @property
    def is_stunned(self) -> bool:
        return "stunned" in self.flags

    @property
    def weapon(self) -> Weapon | None:
        return weapon_at(self.character, self.said.weapon)

    @property
    def power(self) -> Power | None:
        return power_at(self.character, self.said.power)

    @property
    def can_fight(self) -> bool:
        return self.flags.isdisjoint(("stunned", "out"))


class State(Value, frozen=True, kw_only=True):
    """Phase 0 is the time for declarations. `due` are the steps of the rank under way."""

    rulings: Rulings
    damage: Mapping[str, DamageRow]
    duels: Mapping[str, DuelRow]
    fighters: Mapping[str, Combatant]
    round: int = 1
    phase: int = 0
    rank: int = 0
    due: tuple[ev.StepKey, ...] = ()
    # Once a step of the rank is played, the others follow whatever befalls their fighters.
    rank_begun: bool = False
    last_played: tuple[int, int] = (1, 0)
    taken: tuple[ev.StepTaken, ...] = ()
    sweeps: tuple[ev.SweepBegan, ...] = ()

    def __getitem__(self, label: str) -> Combatant:
        if label not in self.fighters:
            raise InputError(Message("There is no fighter called “{label}”.", label=label))
        return self.fighters[label]

    @property
    def now(self) -> Moment:
        return self.round, self.phase, -self.rank

    def foes_of(self, label: str) -> list[str]:
        side = self[label].entry.side
        return [
            each.label
            for each in self.fighters.values()
            if each.entry.side != side and "out" not in each.flags
        ]

    def in_contact(self, label: str) -> list[str]:
        """The foes that he can strike. A charge reaches those who broke off."""
        fighter, foes = self[label], self.foes_of(label)
        if fighter.said.charge:
            return foes
        return [] if fighter.away else [each for each in foes if not self.fighters[each].away]

    def is_reloading(self, label: str) -> bool:
        fighter = self[label]
        return any(
            each.weapon == fighter.said.shot_weapon and each.until > self.round
            for each in fighter.reloads
        )

    def targets_of(self, label: str) -> tuple[str, ...]:
        """Those declared, or else the first foe."""
        return self[label].said.targets or tuple(self.foes_of(label)[:1])

    def handicaps(self, label: str, rank: int | None = None) -> list[tuple[Part, Part]]:
        """What weighs on all of a fighter's actions: on their chance, and on their rank.

        An action of phase 4 gives its own `rank`, so that it is shaken in both or in neither.
        """
        moment = self.now if rank is None else (self.round, 4, -rank)
        fighter = self[label]
        halves = [
            1 if halved else 2
            for halved in fighter.haemorrhages
            if not sheet.resists_pain(fighter.character)
        ]
        bleeding = sum(halves) if self.rulings.haemorrhages == "stack" else max(halves, default=0)
        shaken = int(fighter.shaken_until is not None and moment <= fighter.shaken_until)
        # Each is a number of times −25 % and −5 ranks.
        weights = {"shaken": shaken, "haemorrhage": bleeding, "fumble": 2 * fighter.fumbles}
        return [((name, -25 * weight), (name, -5 * weight)) for name, weight in weights.items()]


def _as_first_played(entry: ev.Fighter) -> ev.Fighter:
    """In older fights, a power changed the characteristics even before it was used."""
    bearer = entry.character
    kept = [
        Power(name=each.name, characteristics=each.characteristics)
        for each in bearer.powers
        if each.kind and each.characteristics
    ]
    if not kept:
        return entry
    powers = (replace(each, characteristics={}) if each.kind else each for each in bearer.powers)
    return replace(entry, character=replace(with_powers(bearer, powers), under=tuple(kept)))


def apply(state: State, event: ev.Event) -> State:
    match event:
        case ev.Joined():
            entry = event.fighter if event.powers_wait else _as_first_played(event.fighter)
            joiner = Combatant(entry=entry, said=event.declaration, lost=entry.character.life_lost)
            return replace(state, fighters={**state.fighters, entry.label: joiner})
        case ev.Left():
            others = {
                label: each for label, each in state.fighters.items() if label != event.fighter
            }
            return replace(
                state,
                fighters=others,
                due=tuple(key for key in state.due if key[0] != event.fighter),
            )
        case ev.RoundBegan():
            return replace(state, phase=1, rank=0, last_played=(1, 0))
        case ev.RankReached():
            return replace(
                state, phase=event.phase, rank=event.rank, due=event.steps, rank_begun=False
            )
        case ev.RankReopened():
            return replace(state, phase=state.last_played[0], rank=state.last_played[1], due=())
        case ev.StepTaken():
            return replace(
                state,
                taken=(*state.taken, event),
                rank_begun=True,
                last_played=(state.phase, state.rank) if state.due else state.last_played,
                due=tuple(key for key in state.due if key != event.step),
            )
        case ev.SweepBegan():
            return replace(state, sweeps=(*state.sweeps, event))
        case ev.RidersDie():
            return state
        case ev.RoundEnded():
            fighters = {
                label: replace(
                    each,
                    said=replace(each.said, drawing=0, preparation=0, charge=None),
                    carried=dict(event.carried).get(label, 0),
                    fumbles=0,
                    defences_made=(),
                )
                for label, each in state.fighters.items()
            }
            return replace(
                state,
                fighters=fighters,
                round=state.round + 1,
                phase=0,
                rank=0,
                due=(),
                taken=(),
                sweeps=(),
            )
    fighter = _fighter_after(state, state[event.fighter], event)
    return replace(state, fighters={**state.fighters, fighter.label: fighter})


def _fighter_after(state: State, fighter: Combatant, event: ev.Event) -> Combatant:
    match event:
        case ev.Declared():
            return replace(fighter, said=event.declaration)
        case ev.Rolled():
            if event.skill in ("parry", "dodge"):
                fighter = replace(fighter, defences_made=(*fighter.defences_made, event.skill))
            if event.skill in COMBAT_SKILLS and event.outcome in ("critical", "fumble"):
                ticks = (*fighter.ticks, event.skill, sheet.GOVERNING[event.skill])
                return replace(fighter, ticks=ticks)
            return fighter
        case ev.Fumbled():
            return replace(fighter, fumbles=fighter.fumbles + 1)
        case ev.Hurt():
            return replace(fighter, lost=fighter.lost + event.lost)
        case ev.Shaken():
            return replace(fighter, shaken_until=(state.round + 1, *state.now[1:]))
        case ev.Haemorrhaged():
            return replace(fighter, haemorrhages=(*fighter.haemorrhages, event.halved))
        case ev.FlagSet(flag="bleeding"):
            haemorrhages = (*fighter.haemorrhages, False) if event.present else ()
            return replace(fighter, haemorrhages=haemorrhages)
        case ev.FlagSet():
            flags = fighter.flags | {event.flag} if event.present else fighter.flags - {event.flag}
            return replace(fighter, flags=flags)
        case ev.ContactChanged():
            return replace(fighter, away=event.away)
        case ev.Reloading():
            others = (each for each in fighter.reloads if each.weapon != event.weapon)
            return replace(fighter, reloads=(*others, event))
        case ev.LifeSet():
            return replace(fighter, lost=event.lost)
        case ev.PowerUsed():
            return replace(fighter, changed=with_use(fighter.character, event.power))
        case ev.Affected():
            # The same power twice only lasts longer, but what is drained adds up.
            kept = (
                each
                for each in fighter.effects
                if each.effect != event.effect or each.effect.drains
            )
            return _under(fighter, (*kept, event))
        case ev.EffectEnded():
            return _under(
                fighter, tuple(each for each in fighter.effects if each.effect.name != event.name)
            )
    raise TypeError(event)


def _under(fighter: Combatant, effects: tuple[ev.Affected, ...]) -> Combatant:
    under = (*fighter.entry.character.under, *(each.effect for each in effects))
    return replace(fighter, effects=effects, changed=replace(fighter.character, under=under))
