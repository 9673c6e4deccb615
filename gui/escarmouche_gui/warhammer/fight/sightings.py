"""What the board says of the fighter under the pointer: the range, and the odds."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from escarmouche.common.chances import decimal_text, mean, percent
from escarmouche.common.distances import distance_text
from escarmouche.common.errors import InputError
from escarmouche.common.language import labelled, tr
from escarmouche.reports.warhammer.chances import band_name
from escarmouche.warhammer.fight.actions import Attack, Cast
from escarmouche.warhammer.fight.apply_event import apply
from escarmouche.warhammer.fight.board.moving import approach
from escarmouche.warhammer.fight.combat.attack import defences_against
from escarmouche.warhammer.fight.combat.attack_plan import Plan, plan_attack, yards_between
from escarmouche.warhammer.fight.magic.casting import plan_spell, within_reach
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.gear.missiles import band_at
from escarmouche.warhammer.terms import BANDS, DEFENCES, MANOEUVRES, PARTS
from escarmouche_gui.board.overlay import Sighting

if TYPE_CHECKING:
    from escarmouche.warhammer.odds.blow import Odds


def range_sighting(state: State, fighter: str, target: str) -> Sighting:
    yards = yards_between(state, fighter, target)
    missile = (item := state[fighter].item) and item.missile
    band = band_at(missile, yards) if missile else None
    parts = (target, str(distance_text(yards)), BANDS[band or ""].lower())
    return Sighting(" · ".join(filter(None, parts)), is_allowed=False)


def attack_sighting(state: State, attack: Attack, grapple_penalty: int | None = None) -> Sighting:
    """The range, then the chance to hit or the reason why there is none."""
    plain = range_sighting(state, attack.fighter, attack.target)
    if state[attack.fighter].stance.side == state[attack.target].stance.side or not (
        attack.free or attack.fighter in state.acting
    ):
        return plain
    try:
        step, attack = approach(state, attack)
        state = apply(state, step) if step else state
        plan = plan_attack(state, attack, grapple_penalty or 0)
    except InputError as error:
        return Sighting(f"{plain.text}\n{error.message}", is_allowed=False)
    title = f"{plain.text} · {PARTS['charge']}" if "charge" in attack.situations else plain.text
    odds = (
        _manoeuvre_lines(state, plan, attack)
        if attack.manoeuvre
        else _odds_lines(state, plan, attack)
    )
    is_open = attack.manoeuvre == "grapple" and not plan.attacker.knows("wrestling")
    if is_open and grapple_penalty is None:
        odds = iter([tr("The first grapple asks for its penalty.")])
    lines = "\n".join((title, *odds))
    return Sighting(lines, is_allowed=True, ends=state[attack.fighter].stance if step else None)


def spell_sighting(state: State, cast: Cast) -> Sighting:
    """Those whom it would reach, and its odds on the one under the pointer."""
    from escarmouche.warhammer.odds.spell import is_harmful, spell_odds

    distance = distance_text(yards_between(state, cast.fighter, cast.target))
    try:
        plan = plan_spell(state, cast)
    except InputError as error:
        return Sighting(f"{cast.target} · {distance}\n{error.message}", is_allowed=False)
    terms = plan.terms
    odds = spell_odds(state, state[cast.fighter], terms, state[plan.target])
    lines = [
        f"{terms.name} · {plan.target} · {distance}",
        tr("{chance} to take effect", chance=percent(odds.hit)),
    ]
    lines += _wound_lines(odds) if is_harmful(terms) else ()
    within = tuple(within_reach(state, cast.fighter, terms, plan.target))
    radius = terms.area / 2 / state.scale if plan.target == cast.target else 0.0
    return Sighting("\n".join(lines), True, radius, within)


def _wound_lines(odds: "Odds") -> Iterator[str]:
    yield tr(
        "Wounds {chance} · {mean} on average",
        chance=percent(odds.wounding),
        mean=decimal_text(mean(odds.wounds)),
    ) + (f" ({DEFENCES[odds.defence].lower()})" if odds.defence else "")
    if bands := [f"{percent(p)} ({band_name(band)})" for band, p in odds.criticals.items() if p]:
        yield labelled(tr("Critical"), " · ".join(bands))


def _manoeuvre_lines(state: State, plan: Plan, attack: Attack) -> Iterator[str]:
    from escarmouche.warhammer.odds.manoeuvre import hit_chance, manoeuvre_chance

    target, name = state[attack.target], MANOEUVRES[attack.manoeuvre or ""]
    allowed = defences_against(state, target, plan)[1]
    defence = next((each for each in allowed if each == target.policy), None)
    yield tr("{chance} % to hit", chance=round(100 * hit_chance(plan)))
    yield labelled(name, percent(manoeuvre_chance(state, plan, target, defence)))
    for kind in allowed if target.policy == "ask" else ():
        chance = percent(manoeuvre_chance(state, plan, target, kind))
        yield labelled(f"{name} ({DEFENCES[kind].lower()})", chance)


def _odds_lines(state: State, plan: Plan, attack: Attack) -> Iterator[str]:
    """With the defence that the target is set to make. One who will be asked gets a line each."""
    from escarmouche.warhammer.odds.blow import blow_odds

    target = state[attack.target]
    allowed = defences_against(state, target, plan)[1]
    odds = blow_odds(
        state,
        plan,
        target,
        attack.aim,
        next((each for each in allowed if each == target.policy), None),
    )
    hit = tr("{chance} % to hit", chance=round(100 * odds.hit))
    yield hit + (f" · {tr('double damage')}" if plan.doubled else "")
    yield from _wound_lines(odds)
    if odds.broken_bow:
        yield labelled(tr("Broken bow"), percent(odds.broken_bow))
    for kind in allowed if target.policy == "ask" else ():
        wounding = blow_odds(state, plan, target, attack.aim, kind).wounding
        yield tr(
            "Wounds {chance} against: {defence}",
            chance=percent(wounding),
            defence=DEFENCES[kind].lower(),
        )
