"""Fear, terror, frenzy, hatred, animosity and stupidity: when each is tested, and what follows."""

from msgspec.structs import replace

from escarmouche.common.chronicle import Flow
from escarmouche.warhammer.character.score_tests import TERROR_INSANITY
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.combat import hit_arithmetic
from escarmouche.warhammer.fight.combat.criticals import drop_held, takes_test, told_roll
from escarmouche.warhammer.fight.combat.psychology_causes import (
    Meeting,
    left_to_the_game_master,
    meeting,
)
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.magic.influences import Influence, influence, stupors
from escarmouche.warhammer.fight.state import State

_ROUSED = 20


def take_mind_tests(flow: Flow[State], *, is_new_round: bool = False) -> None:
    """Take the tests that are due. Each comes once in a fight, except that a failed fear recurs."""
    state = flow.state
    if not state.minds:
        return
    present = [(each, each.nature) for each in state.fighters.values() if each.is_fighting]
    foes_of = {
        side: tuple({nature: 0 for each, nature in present if each.stance.side != side})
        for side in {each.stance.side for each, _ in present}
    }
    is_screened = state.fog.rows or state.obstacles or state.barriers
    for fighter, nature in present:
        label, met = fighter.stance.label, meeting(nature, foes_of[fighter.stance.side])
        if is_new_round and fighter.influences:
            _calm_down(flow, fighter, met)
        for trait in left_to_the_game_master(nature):
            _remind(flow, fighter, trait)
        if not met.causes <= fighter.settled:
            if is_screened:
                seen = (other for each, other in present if _meet(state, fighter, each))
                met = meeting(nature, tuple(dict.fromkeys(seen)))
            _take_tests(flow, label, met)
        if "stupidity" in flow.state.fighters[label].influences and (
            is_new_round or "stupidity" not in fighter.influences
        ):
            _roll_stupor(flow, flow.state[label])


def _meet(state: State, fighter: Combatant, foe: Combatant) -> bool:
    own, other = fighter.stance, foe.stance
    is_fogged = state.fog.hides(own) or state.fog.hides(other)
    return own.side != other.side and not is_fogged and state.sees(own, other)


def _take_tests(flow: Flow[State], label: str, met: Meeting) -> None:
    if "frenzy" in met.causes:
        risk_frenzy(flow, label)
    for key in met.dislikes:
        trait, _, detail = key.partition(": ")
        if _fails_once(flow, label, key, trait):
            laid = _while_prone_to(flow.state[label], trait)
            until = flow.state.round if trait == "animosity" else laid.until
            put_under(flow, label, replace(laid, key=key, against=detail, until=until))
    _dread(flow, label, met)
    if "stupidity" in met.causes and _fails_once(flow, label, "stupidity", "int", "stupidity"):
        put_under(flow, label, _while_prone_to(flow.state[label], "stupidity"))


def put_under(flow: Flow[State], label: str, laid: Influence) -> None:
    """Lay an influence on him. If it stops him acting or lowers his A, he loses those attacks."""
    before = flow.state[label]
    flow.emit(ev.Influenced(label, laid))
    state, fighter = flow.state, flow.state[label]
    slot = fighter.open_slot(state.phase)
    if slot is not None and label in state.tied and "act" in fighter.forbidden(state.now):
        flow.emit(ev.Spent(label, (slot,), "nothing"))
    elif (attacks := fighter.sheet["a"]) < before.sheet["a"]:
        beyond = list(enumerate(fighter.slots))[attacks:]
        if lost := tuple(at for at, each in beyond if each.use == "open"):
            flow.emit(ev.Spent(label, lost, "nothing"))


def _fails_once(flow: Flow[State], label: str, key: str, test: str, purpose: str = "") -> bool:
    if key in flow.state[label].settled:
        return False
    flow.emit(ev.Settled(label, key))
    return not takes_test(flow, label, test, purpose)


def _while_prone_to(fighter: Combatant, trait: str) -> Influence:
    """It ends with the spell that made him prone to it, if one did."""
    givers = (
        each.until
        for each in fighter.influences.values()
        if any(effect.gives_trait == trait for effect in each.effects)
    )
    return influence(trait, next(givers, None))


def risk_frenzy(flow: Flow[State], label: str) -> None:
    fighter = flow.state[label]
    if "frenzy" not in fighter.influences and _fails_once(flow, label, "frenzy", "frenzy"):
        put_under(flow, label, _while_prone_to(fighter, "frenzy"))


def _dread(flow: Flow[State], label: str, met: Meeting) -> None:
    """One test covers all the causes in sight, and a success holds for creatures of their kinds."""
    fighter = flow.state[label]
    if fighter.has("fearless") or "terror" in fighter.influences:
        return
    if terrors := [key for key in met.terrors if key not in fighter.settled]:
        for key in terrors:
            flow.emit(ev.Settled(label, key))
        flow.emit(ev.Faced(label, _kinds(terrors)))
        if not takes_test(flow, label, "terror"):
            _terrify(flow, fighter)
            return
    risk_fear(flow, label, [key for key in met.fears if key not in fighter.settled])


def _kinds(causes: list[str]) -> tuple[str, ...]:
    return tuple(each.partition(": ")[2] for each in causes)


def risk_fear(flow: Flow[State], label: str, causes: list[str]) -> None:
    if not causes or "fear" in flow.state[label].influences:
        return
    flow.emit(ev.Faced(label, _kinds(causes)))
    if takes_test(flow, label, "fear"):
        for key in causes:
            flow.emit(ev.Settled(label, key))
    else:
        put_under(flow, label, influence("fear", flow.state.round))


def _terrify(flow: Flow[State], fighter: Combatant) -> None:
    label = fighter.label
    put_under(flow, label, influence("terror"))
    drop_held(flow, label)
    if fighter.character.is_player:
        flow.emit(ev.Maddened(label, flow.referee.roll(label, "insanity", TERROR_INSANITY)))


def _calm_down(flow: Flow[State], fighter: Combatant, met: Meeting) -> None:
    """Terror and hatred end once their cause has left the fight, unless they were set by hand."""
    for key in fighter.influences:
        if key == "terror":
            is_over = not met.terrors and any(
                each.startswith("terror: ") for each in fighter.settled
            )
        else:
            is_over = key.startswith("hatred: ") and key not in met.dislikes
        if is_over:
            flow.emit(ev.Lifted(fighter.label, key))


def _roll_stupor(flow: Flow[State], fighter: Combatant) -> None:
    label = fighter.label
    roll = told_roll(flow, label, "stupor", hit_arithmetic.D100)
    if "roused" in fighter.settled:
        roll += _ROUSED
    key = next(key for key, most in stupors().items() if min(100, roll) <= most)
    put_under(flow, label, influence(key, flow.state.round))


def _remind(flow: Flow[State], fighter: Combatant, trait: str) -> None:
    """Once for all the creatures of a kind."""
    key, race = f"reminder: {trait}", fighter.character.race
    if not any(
        key in each.settled for each in flow.state.fighters.values() if each.character.race == race
    ):
        flow.emit(ev.Settled(fighter.label, key))
        flow.emit(ev.Reminded(fighter.label, trait))
