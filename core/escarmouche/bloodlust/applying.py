"""How each event changes a Bloodlust fight."""

from msgspec.structs import replace

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.declaration import Declaration, needs_drawing, weapon_at, without_attack
from escarmouche.bloodlust.god_weapon import Power
from escarmouche.bloodlust.notions import COMBAT_SKILLS
from escarmouche.bloodlust.sheet_edits import with_powers, with_use
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.succession import armed_like, laid_down, taken_up
from escarmouche.common.values import replaced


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
            joiner = Combatant(
                entry=entry,
                said=event.declaration,
                lost=entry.character.life_lost,
                haemorrhages=entry.character.haemorrhages,
                origin=entry.label if entry.character.god_weapon else "",
                unready=state.phase > 0,
            )
            return replace(state, fighters={**state.fighters, entry.label: joiner})
        case ev.Left():
            others = {
                label: each for label, each in state.fighters.items() if label != event.fighter
            }
            return replace(
                state,
                fighters=others,
                gone={**state.gone, event.fighter: state[event.fighter]},
                due=tuple(key for key in state.due if key[0] != event.fighter),
            )
        case ev.Returned():
            back = replace(state.gone[event.fighter], unready=state.phase > 0)
            return _with(
                state, replace(back, said=without_attack(replace(back.said, shot="", power=None)))
            )
        case ev.RoundBegan():
            fighters = {label: _armed(each) for label, each in state.fighters.items()}
            return replace(state, fighters=fighters, phase=1, rank=0, last_played=(1, 0))
        case ev.WeaponPassed():
            return _after_passing(state, event)
        case ev.RankReached():
            return replace(
                state, phase=event.phase, rank=event.rank, due=event.steps, rank_begun=False
            )
        case ev.RankReopened():
            return replace(state, phase=state.last_played[0], rank=state.last_played[1], due=())
        case ev.StepTaken():
            return replace(
                _with_step_shaken(state, event),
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
                    unready=False,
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
    return _with(state, _fighter_after(state, state[event.fighter], event))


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
            return replace(fighter, shaken_until=(state.round + 1, *state.now[1:]), shaken_steps=())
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
            # A power that has to be waited for is waited for again.
            switches = tuple(e for e in fighter.switches if e.power != event.power or event.result)
            return replace(
                fighter, changed=with_use(fighter.character, event.power), switches=switches
            )
        case ev.PowerSwitched():
            powers = fighter.character.powers
            powers = replaced(
                powers, event.power, replace(powers[event.power], dormant=not event.on)
            )
            switches = (*(each for each in fighter.switches if each.power != event.power), event)
            return replace(
                fighter, changed=with_powers(fighter.character, powers), switches=switches
            )
        case ev.Died():
            flags = fighter.flags | {"dead", "out"} if event.dead else fighter.flags - {"dead"}
            return replace(fighter, flags=flags)
        case ev.Tested():
            return fighter
        case ev.LifeChanged():
            return replace(fighter, lost=max(0, fighter.lost - event.amount))
        case ev.SheetRead():
            return _read_again(fighter, event.character)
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


def _with(state: State, fighter: Combatant) -> State:
    return replace(state, fighters={**state.fighters, fighter.label: fighter})


def _armed(fighter: Combatant) -> Combatant:
    """With what he strikes or shoots with in his hand. A kick or a shield leaves it there."""
    said = fighter.said
    weapon = weapon_at(
        fighter.character, said.weapon if said.tactic else said.shot_weapon if said.shot else None
    )
    is_new = weapon and needs_drawing(weapon) and weapon.name != fighter.in_hand
    return replace(fighter, in_hand=weapon.name) if weapon and is_new else fighter


def _with_step_shaken(state: State, event: ev.StepTaken) -> State:
    fighter = state.fighters.get(event.step[0])
    if fighter and fighter.shaken_until and fighter.shaken_until[0] > state.round:
        return _with(state, replace(fighter, shaken_steps=(*fighter.shaken_steps, event.step)))
    return state


def _read_again(fighter: Combatant, character: Bearer) -> Combatant:
    """What the game master has changed in the fight stays changed."""
    old = fighter.entry.character
    is_as_before = fighter.haemorrhages == old.haemorrhages
    fighter = replace(
        fighter,
        lost=max(0, fighter.lost + character.life_lost - old.life_lost),
        haemorrhages=character.haemorrhages if is_as_before else fighter.haemorrhages,
    )
    if fighter.has_changed_hands:
        entry = replace(fighter.entry, character=armed_like(character, old))
        return replace(fighter, entry=entry, changed=armed_like(character, fighter.character))
    entry, origin = replace(fighter.entry, character=character), fighter.label
    return replace(
        fighter,
        entry=entry,
        changed=None,
        switches=(),
        origin=origin if character.god_weapon else "",
    )


def _named(fighter: Combatant) -> Bearer:
    """As a weapon's line of bearers will know him."""
    return replace(fighter.character, name=fighter.label, dead=fighter.is_dead)


def _rearmed(state: State, fighter: Combatant, bearer: Bearer, origin: str) -> State:
    """His weapons have changed places, so that he has nothing left to play in this round."""
    said = Declaration(targets=fighter.said.targets, dodges=min(1, fighter.said.dodges))
    changed = replace(bearer, name=fighter.character.name, dead=fighter.character.dead)
    fighter = replace(
        fighter,
        changed=changed,
        origin=origin,
        said=said,
        reloads=(),
        switches=(),
        in_hand="",
        unready=state.phase > 0,
    )
    due = tuple(key for key in state.due if key[0] != fighter.label)
    return replace(_with(state, fighter), due=due)


def _after_passing(state: State, event: ev.WeaponPassed) -> State:
    dropped = dict(state.dropped)
    if giver := state.holder_of(event.brought_by):
        # What the fight has switched on or off goes back to how it was.
        resting = {each.power for each in giver.switches if not each.on}
        powers = (
            replace(each, dormant=each.dormant and at not in resting)
            for at, each in enumerate(giver.character.powers)
        )
        bearer, dropped[event.brought_by] = laid_down(with_powers(_named(giver), powers))
        state = _rearmed(state, giver, bearer, "")
    if event.to:
        bearer = taken_up(_named(state[event.to]), dropped.pop(event.brought_by))
        state = _rearmed(state, state[event.to], bearer, event.brought_by)
    return replace(state, dropped=dropped)
