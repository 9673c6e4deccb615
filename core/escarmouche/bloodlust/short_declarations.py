"""A declaration in four choices: an action, a target, a defence and a manoeuvre.

Each has its options, its current key, and the declaration that another key leads to.
"""

from collections import Counter
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.declaration import (
    Declaration,
    allowance,
    first_declaration,
    fitted,
    most_attacks,
    with_charge,
    without_attack,
)
from escarmouche.bloodlust.events import Declare
from escarmouche.bloodlust.god_weapon import Power
from escarmouche.bloodlust.notions import DEFENCES, TACTICS
from escarmouche.bloodlust.sheet import is_god_weapon, repeats
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.terms import CHARGES, MOVES, PARTS, SKILLS
from escarmouche.common.language import tr

_POWER = "power:"
SEVERAL = "several"


def _powers(fighter: Combatant, *, offensive: bool) -> dict[str, int]:
    return {
        _POWER + each.name: at
        for at, each in enumerate(fighter.character.powers)
        if each.kind and (each.kind == "offensive") == offensive
    }


def _power(fighter: Combatant, *, offensive: bool) -> Power | None:
    power = fighter.power
    return power if power and power.kind and (power.kind == "offensive") == offensive else None


def action_options(fighter: Combatant) -> dict[str, str]:
    said = fighter.said
    return {
        **{key: SKILLS[key] for key in TACTICS if said.weapon is not None},
        **({} if said.shot_weapon is None else {"shot": SKILLS["shooting"]}),
        **{key: key.removeprefix(_POWER) for key in _powers(fighter, offensive=True)},
        "": tr("No attack"),
    }


def action_of(fighter: Combatant) -> str:
    if power := _power(fighter, offensive=True):
        return _POWER + power.name
    return fighter.said.tactic or ("shot" if fighter.said.shot else "")


def with_action(state: State, fighter: Combatant, key: str) -> Declaration:
    """It takes the place of his other action, and keeps its target."""
    target = target_of(state, fighter)
    said = replace(fighter.said, shot="")
    if _power(fighter, offensive=True):
        said = replace(said, power=None, targets=said.targets[:1])
    for tactic in (each for each in TACTICS if each == key):
        said = replace(
            said, tactic=tactic, move="move" if fighter.away and not said.charge else said.move
        )
        return replace(
            said, attacks=1 if said.charge else max(1, most_attacks(fighter.character, said))
        )
    said = without_attack(said)
    if (place := _powers(fighter, offensive=True).get(key)) is not None:
        count = fighter.character.powers[place].targets or 1
        return replace(said, power=place, targets=_led_by(state, fighter, target)[:count])
    return replace(said, shot=target if key == "shot" else "")


def _led_by(state: State, fighter: Combatant, first: str) -> tuple[str, ...]:
    """All his foes, from this one."""
    return tuple(dict.fromkeys(filter(None, (first, *state.foes_of(fighter.label)))))


def target_of(state: State, fighter: Combatant) -> str:
    said = fighter.said
    return (
        said.shot
        if said.shot and not said.tactic
        else next(iter(state.targets_of(fighter.label)), "")
    )


def with_target(fighter: Combatant, foe: str) -> Declaration:
    """If it was a later target, it changes places with the first."""
    said = fighter.said
    later = (said.targets[0] if each == foe else each for each in said.targets[1:])
    return replace(
        said, targets=(foe, *later), shot=foe if said.shot and not said.tactic else said.shot
    )


def with_further_target(
    state: State, fighter: Combatant, foe: str, is_aimed_at: bool
) -> Declaration:
    first, *later = state.targets_of(fighter.label)
    others = (each for each in later if each != foe)
    return replace(fighter.said, targets=(first, *others, *[foe] * (is_aimed_at and foe != first)))


def defence_text(parries: int, dodges: int) -> str:
    counts = ((SKILLS["parry"].lower(), parries), (SKILLS["dodge"].lower(), dodges))
    words = (
        f"{count}\u00a0×\u00a0{name}" if count > 1 else name for name, count in counts if count
    )
    return ", ".join(words).capitalize() or "—"


def defence_options(fighter: Combatant) -> dict[str, str]:
    said, bearer = fighter.said, fighter.character
    most = allowance(bearer, said).defences
    more = [repeats(bearer, fighter.weapon, key) - 1 for key in DEFENCES]
    shares = [*((most - at, at) for at in range(most + 1)), *([(1, 0), (0, 1)] if most > 0 else [])]
    pairs = [
        *(
            (min(20, one and one + more[0]), min(20, other and other + more[1]))
            for one, other in shares
        ),
        *shares,
        (said.parries, said.dodges),
        (0, 0),
    ]
    return {f"{parries} {dodges}": defence_text(parries, dodges) for parries, dodges in pairs}


def defence_of(fighter: Combatant) -> str:
    return f"{fighter.said.parries} {fighter.said.dodges}"


def with_defence(fighter: Combatant, key: str) -> Declaration:
    parries, dodges = map(int, key.split())
    return replace(fighter.said, parries=parries, dodges=dodges)


def _manoeuvres(fighter: Combatant) -> list[str]:
    said, power = fighter.said, _power(fighter, offensive=False)
    flags = (name for name in ("sweep", "assault", "impaling", "drawing") if getattr(said, name))
    return [
        each for each in (said.charge, *flags, said.move, power and _POWER + power.name) if each
    ]


def manoeuvre_options(fighter: Combatant) -> dict[str, str]:
    """Defensive and utility powers are among them, as they go with any action."""
    options = {
        "": "—",
        **{key: CHARGES[key] for key in CHARGES},
        **{key: PARTS[key].capitalize() for key in ("sweep", "assault", "impaling", "drawing")},
        **{key: MOVES[key] for key in MOVES},
        **{key: key.removeprefix(_POWER) for key in _powers(fighter, offensive=False)},
    }
    made = _manoeuvres(fighter)
    return options | ({SEVERAL: ", ".join(options[key] for key in made)} if len(made) > 1 else {})


def manoeuvre_of(fighter: Combatant) -> str:
    made = _manoeuvres(fighter)
    return SEVERAL if len(made) > 1 else "".join(made)


def with_manoeuvre(state: State, fighter: Combatant, key: str) -> Declaration:
    """It takes the place of the others, and brings the tactic, weapon and targets that it needs."""
    said, bearer = fighter.said, fighter.character
    if key == SEVERAL:
        return said
    said = replace(
        without_attack(said),
        tactic=said.tactic,
        move=None,
        drawing=0,
        targets=said.targets[:1] if said.sweep else said.targets,
        power=said.power if _power(fighter, offensive=True) else None,
        weapon=first_declaration(bearer).weapon if said.charge else said.weapon,
    )
    heavy = said.tactic if said.tactic in ("brutal", "normal") else "normal"
    match key:
        case "foot" | "mounted":
            lances = (at for at, each in enumerate(bearer.weapons) if each.is_lance)
            said = replace(
                said, tactic="brutal" if key == "foot" else heavy, weapon=next(lances, said.weapon)
            )
            return fitted(bearer, with_charge(said, key))
        case "sweep":
            return replace(
                said,
                sweep=True,
                tactic=heavy,
                targets=_led_by(state, fighter, target_of(state, fighter)),
            )
        case "assault":
            return replace(said, assault=True, tactic="brutal")
        case "impaling":
            return replace(
                said, impaling=(1,), tactic="quick" if said.tactic == "quick" else "normal"
            )
        case "drawing":
            return replace(said, drawing=1)
        case "move" | "break-off":
            return replace(said, move=key)
    return replace(said, power=_powers(fighter, offensive=False).get(key, said.power))


def _is_shooter(bearer: Bearer) -> bool:
    hosts = (each for each in bearer.weapons if is_god_weapon(bearer, each))
    return any(each.ranges for each in [*hosts, *bearer.weapons][:1])


def paired_off(state: State, again: Collection[str] = ()) -> Iterator[Declare]:
    """Gives each fighter who has no foe left among his targets the one least attacked.

    One who never had a target, and whose first weapon is a missile one, shoots with it. Those to
    pair `again` forget their targets.
    """
    attacked = Counter(
        target
        for each in state.fighters.values()
        if each.can_fight and each.label not in again
        for target in each.said.targets[:1]
    )
    for label, fighter in state.fighters.items():
        said, foes = fighter.said, state.foes_of(label)
        if not foes or "out" in fighter.flags:
            continue
        near = state.in_contact(label) if said.tactic and said.move != "move" else []
        targets = tuple(
            each for each in said.targets if each in (near or foes) and label not in again
        )
        if not targets:
            targets = (min(state.in_contact(label) or foes, key=attacked.__getitem__),)
            attacked.update(targets)
        if not said.targets and not state.phase and _is_shooter(fighter.character):
            said = replace(without_attack(said), shot=targets[0])
        is_aimed = said.shot in foes and label not in again
        shot = said.shot if is_aimed or not said.shot else targets[0]
        if (targets, shot) != (said.targets, said.shot):
            yield Declare(label, replace(said, targets=targets, shot=shot))
