"""A Bloodlust fight at one moment."""

from collections.abc import Mapping

from msgspec import field
from msgspec.structs import replace

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import DamageRow, DuelRow
from escarmouche.bloodlust.character import Bearer, Rulings
from escarmouche.bloodlust.declaration import Declaration, power_at, weapon_at
from escarmouche.bloodlust.god_weapon import GodWeapon, Power, Weapon
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.sums import Part
from escarmouche.common.values import Value

# A round, a phase, and minus a rank, so that later moments compare greater.
Moment = tuple[int, int, int]


class Combatant(Value, frozen=True, kw_only=True):
    """`haemorrhages` says of each whether a critical halved it.

    `changed` is his sheet once a power has been used or has affected him. `origin` is the
    label of who brought the god-weapon that he holds. `shaken_steps` are those that his being
    shaken has already weighed on. One who is `unready` has declared nothing for this round.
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
    origin: str = ""
    in_hand: str = ""
    shaken_steps: tuple[ev.StepKey, ...] = ()
    switches: tuple[ev.PowerSwitched, ...] = ()
    unready: bool = False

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

    @property
    def is_dead(self) -> bool:
        return "dead" in self.flags

    @property
    def has_changed_hands(self) -> bool:
        """Whether he has lost the god-weapon that he came with, or taken another."""
        return self.origin != (self.label if self.entry.character.god_weapon else "")

    def facing(self, other: "Combatant") -> "Combatant":
        """Without the powers whose condition spares that opponent."""
        faced = sheet.facing(self.character, other.character)
        return self if faced is self.character else replace(self, changed=faced)

    def switch_of(self, power: int) -> ev.PowerSwitched | None:
        return next((each for each in self.switches if each.power == power), None)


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
    # The god-weapons on the ground, by the label of who brought each.
    dropped: Mapping[str, GodWeapon] = field(default_factory=dict)
    gone: Mapping[str, Combatant] = field(default_factory=dict)

    def __getitem__(self, label: str) -> Combatant:
        if label not in self.fighters:
            raise InputError(Message("There is no fighter called “{label}”.", label=label))
        return self.fighters[label]

    @property
    def now(self) -> Moment:
        return self.round, self.phase, -self.rank

    @property
    def has_begun(self) -> bool:
        return self.round > 1 or self.phase > 0

    def holder_of(self, brought_by: str) -> Combatant | None:
        return next((each for each in self.fighters.values() if each.origin == brought_by), None)

    @property
    def god_weapons(self) -> dict[str, GodWeapon]:
        """Those held and those on the ground, by the label of who brought each."""
        held = ((each.origin, each.character.god_weapon) for each in self.fighters.values())
        return {**{origin: god for origin, god in held if god}, **self.dropped}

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

    def is_reloading(self, label: str, said: Declaration | None = None) -> bool:
        weapon = (said or self[label].said).shot_weapon
        return any(
            each.weapon == weapon and each.until > self.round for each in self[label].reloads
        )

    def targets_of(self, label: str) -> tuple[str, ...]:
        """Those declared, or else the first foe."""
        return self[label].said.targets or tuple(self.foes_of(label)[:1])

    def handicaps(
        self, label: str, rank: int | None = None, step: ev.StepKey | None = None
    ) -> list[tuple[Part, Part]]:
        """What weighs on all of a fighter's actions: on their chance, and on their rank.

        An action of phase 4 gives its own `rank`, so that it is shaken in both or in neither,
        and its `step`, so that it is not shaken in two rounds.
        """
        moment = self.now if rank is None else (self.round, 4, -rank)
        fighter = self[label]
        halves = [
            1 if halved else 2
            for halved in fighter.haemorrhages
            if not sheet.resists_pain(fighter.character)
        ]
        bleeding = sum(halves) if self.rulings.haemorrhages == "stack" else max(halves, default=0)
        until = fighter.shaken_until
        is_over = until is None or (until[0] == self.round and step in fighter.shaken_steps)
        shaken = int(until is not None and moment <= until and not is_over)
        # Each is a number of times −25 % and −5 ranks.
        weights = {"shaken": shaken, "haemorrhage": bleeding, "fumble": 2 * fighter.fumbles}
        return [((name, -25 * weight), (name, -5 * weight)) for name, weight in weights.items()]
