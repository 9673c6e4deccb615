"""The five phases of a round, and the rank of each step in them."""

from collections.abc import Iterator
from dataclasses import dataclass

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.declaration import lacks_weapon, most_attacks
from escarmouche.bloodlust.events import StepKey, StepKind, Void
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.common.sums import Part, Parts, sum_of, total

PHASE_OF: dict[StepKind, int] = {
    "defensive": 1,
    "shot": 2,
    "move": 3,
    "attack": 4,
    "power": 4,
    "sweep": 4,
    "break-off": 5,
}
DRAWING, SLOW_ATTACK_BONUS, PREPARATION, RIDERS_REACH = 8, 5, 5, 10
ASSAULT_RANKS, IMPALING_RANKS, RIPOSTE_RANKS = -2, -2, 2


@dataclass(frozen=True, slots=True)
class Step:
    """`void` says why it will not take place."""

    key: StepKey
    parts: Parts
    void: Void | None = None

    @property
    def phase(self) -> int:
        return PHASE_OF[self.key[1]]

    @property
    def rank(self) -> int:
        return total(self.parts)


def lance_against_lance(one: int, other: int, *, brutal: bool) -> Parts:
    """One rank for both: 11, with half their weapons' modifiers rounded toward zero."""
    return sum_of(("lances", 11), ("weapon", int((one + other) / 2)), ("brutal", -2 * brutal))


def target_of(state: State, label: str, attack: int) -> str:
    targets = state.targets_of(label)
    return targets[0 if state[label].said.sweep else attack % len(targets)] if targets else ""


def assaulting(state: State, one: str, other: str) -> bool:
    """Whether `one` is open to `other`'s riposte."""
    return one in state.fighters and state[one].said.assault and target_of(state, one, 0) == other


def _has_lance(fighter: Combatant) -> bool:
    return bool(fighter.said.tactic and fighter.weapon and fighter.weapon.is_lance)


def _opponents(state: State, label: str) -> list[Combatant]:
    """Those whose first attack is for this fighter, in a charge by either."""
    is_charging = state[label].said.charge
    return [
        each
        for each in state.fighters.values()
        if (is_charging or each.said.charge)
        and each.said.tactic
        and each.can_fight
        and target_of(state, each.label, 0) == label
    ]


def unshaken(parts: Parts) -> int:
    return sum(amount for code, amount in parts if code != "shaken")


def _delayed(state: State, fighter: Combatant, step: StepKey, *parts: Part) -> Parts:
    """Only an attack gains from one that was too slow."""
    carried = fighter.carried if step[1] == "attack" else min(0, fighter.carried)
    parts += (("slow-attack" if carried > 0 else "carried", carried),)
    rank = unshaken((*parts, *(ranks for _, ranks in state.handicaps(fighter.label))))
    return sum_of(*parts, *(ranks for _, ranks in state.handicaps(fighter.label, rank, step)))


def _against_target(state: State, fighter: Combatant, attack: int) -> Bearer:
    if not any(each.condition for each in fighter.character.powers):
        return fighter.character
    target = state.fighters.get(target_of(state, fighter.label, attack))
    return fighter.facing(target).character if target else fighter.character


def attack_rank(state: State, fighter: Combatant, attack: int) -> Parts:
    said, bearer, weapon = fighter.said, _against_target(state, fighter, attack), fighter.weapon
    assert weapon is not None and said.tactic is not None
    opponents, target = _opponents(state, fighter.label), target_of(state, fighter.label, attack)
    for foe in opponents:
        if foe.label == target and all(
            each.said.charge and _has_lance(each) for each in (fighter, foe)
        ):
            other = foe.character.weapons[foe.said.weapon or 0].initiative
            return lance_against_lance(
                weapon.initiative, other, brutal="brutal" in (said.tactic, foe.said.tactic)
            )
    drawing = DRAWING + (weapon.initiative if state.rulings.drawing == "literal" else 0)
    spacing = ("later-attack", -attack * sheet.combination(bearer, weapon).spacing)
    parts = _delayed(
        state,
        fighter,
        (fighter.label, "attack", attack),
        *sheet.attack_rank(bearer, weapon, said.tactic),
        spacing,
        ("drawing", -drawing * bool(said.drawing)),
        ("assault", ASSAULT_RANKS * (said.assault and said.tactic == "brutal" and not attack)),
        ("impaling", IMPALING_RANKS * (attack + 1 in said.impaling)),
        ("riposte", RIPOSTE_RANKS * assaulting(state, target, fighter.label)),
        ("preparation", PREPARATION * said.preparation * any(foe.said.charge for foe in opponents)),
    )
    lancers = [foe for foe in opponents if _strikes_first(foe, fighter)]
    if lancers and not _has_lance(fighter):
        first = min(_rank_of_first_attack(state, foe) for foe in lancers)
        parts = sum_of(*parts, ("lance-first", min(0, first - 2 + spacing[1] - total(parts))))
    return parts


def _strikes_first(fighter: Combatant, target: Combatant | None) -> bool:
    """A lance strikes first in a charge, whichever of the two fighters charges."""
    return _has_lance(fighter) and bool(fighter.said.charge or (target and target.said.charge))


def _is_late(state: State, fighter: Combatant, attack: int, parts: Parts) -> bool:
    """A lance in a charge is never late. Nor is a first attack that is only delayed by a lance."""
    if attack:
        return total(parts) < 0
    target = state.fighters.get(target_of(state, fighter.label, 0))
    own = sum(amount for code, amount in parts if code != "lance-first")
    return own < 0 and not _strikes_first(fighter, target)


def _rank_of_first_attack(state: State, fighter: Combatant) -> int:
    played = (each.rank for each in state.taken if each.step == (fighter.label, "attack", 0))
    return next(played, total(attack_rank(state, fighter, 0)))


def _steps_of(state: State, fighter: Combatant) -> Iterator[Step]:
    said, bearer, label = fighter.said, fighter.character, fighter.label
    speed: Parts = (("ra", sheet.characteristic(bearer, "ra")),)
    if (power := fighter.power) and power.kind == "defensive":
        yield Step((label, "defensive", 0), ())
    elif power and power.kind:
        yield Step(
            (label, "power", 0),
            _delayed(state, fighter, (label, "power", 0), *sheet.power_rank(bearer, power.kind)),
        )
    if said.shot:
        yield Step((label, "shot", 0), speed, "reloading" if state.is_reloading(label) else None)
    if said.move:
        yield Step((label, said.move, 0), speed)
    for attack in range(0 if lacks_weapon(bearer, said) else said.attack_count):
        faced = _against_target(state, fighter, attack)
        if faced is not bearer and attack >= max(1, most_attacks(faced, said)):
            continue  # the power that gives it spares this target
        parts = attack_rank(state, fighter, attack)
        is_late = _is_late(state, fighter, attack, parts)
        is_lost = is_late and state.rulings.late_attacks == "lost"
        yield Step(
            (label, "attack", attack),
            parts,
            "fumbled" if is_late and fighter.fumbles else "late" if is_lost else None,
        )


def later_targets(state: State, label: str) -> list[tuple[int, int, str]]:
    """For each later target of a fighter's sweeps: the sweep, its place in it from 1, and who."""
    sweeps = [(at, each) for at, each in enumerate(state.sweeps) if each.fighter == label]
    return [
        (at, place, target) for at, sweep in sweeps for place, target in enumerate(sweep.targets, 1)
    ]


def _not_in_the_past(state: State, step: Step) -> Step:
    """One who recovers after his rank has gone by acts at once."""
    if step.phase == state.phase > 1 and step.rank > state.rank:
        return Step(step.key, (*step.parts, ("overdue", state.rank - step.rank)), step.void)
    return step


def steps_to_come(state: State) -> list[Step]:
    """In order, at their ranks as things now stand. Those under way are not among them."""
    settled = {*state.due, *(each.step for each in state.taken)}
    steps = [
        step
        for each in state.fighters.values()
        if each.can_fight
        for step in _steps_of(state, each)
    ]
    for label in state.fighters:
        for number, (sweep, place, _) in enumerate(later_targets(state, label)):
            parts = ("rank", state.sweeps[sweep].rank), ("later-target", -place)
            steps.append(Step((label, "sweep", number), parts))
    coming = (
        _not_in_the_past(state, step)
        for step in steps
        if step.key not in settled and step.phase >= state.phase
    )
    return sorted(coming, key=lambda step: (step.phase, -step.rank))


def is_out_of_reach(state: State, target: str, rank: int) -> bool:
    """Ten ranks after his attack, a charging rider is gone."""
    struck = (
        each.rank for each in state.taken if each.step[:2] == (target, "attack") and not each.void
    )
    return state[target].said.charge == "mounted" and any(
        rank <= at - RIDERS_REACH for at in struck
    )


def carried_over(state: State) -> tuple[tuple[str, int], ...]:
    """The lowest rank lost to a fumble, or else the bonus for an attack that was too slow."""
    carried: dict[str, int] = {}
    for each in state.taken:
        if each.void == "fumbled":
            carried[each.step[0]] = min(each.rank, carried.get(each.step[0], 0))
        elif each.void == "late":
            carried.setdefault(each.step[0], SLOW_ATTACK_BONUS)
    return tuple(carried.items())
