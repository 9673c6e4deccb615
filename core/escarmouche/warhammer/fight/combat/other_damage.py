"""Damage that no blow deals: spells, falls, fire and plain dice. It gives criticals too."""

from escarmouche.common.chronicle import Flow
from escarmouche.common.dice import Dice
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.sums import Parts, sum_of, total
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.damage import Damage
from escarmouche.warhammer.effects.kinds.harm import Harm
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.actions import Hurt
from escarmouche.warhammer.fight.combat import hit_arithmetic
from escarmouche.warhammer.fight.combat.criticals import (
    critical_taken,
    drop_held,
    is_spent,
    passes_test,
    suffer_wounds,
    takes_test,
)
from escarmouche.warhammer.fight.combat.poisons import take_dose
from escarmouche.warhammer.fight.combat.wound_reactions import react_to_wounds
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.locations import ALL_LOCATIONS, Location
from escarmouche.warhammer.terms import PERILS

_D6 = Dice(1, 6)
_FIRE_STRENGTH, _FLARE_CHANCE, _MOST_FLARES = 3, 10, 10
_ACROBAT_LANDING, _DROP_CHANCE = 2, 50
_MAY_RISE = Term(
    "He is above his last mark again, and may get up.",
    "Il est remonté au-dessus de son dernier palier, et peut se relever.",
)
_MOST_DOSES = 10


def harm_dice(harm: Harm, target: Combatant) -> dict[str, Dice]:
    """By the purpose of each roll."""
    flames = harm.flammable if target.has("flammable") else ""
    formulas = {"harm": harm.dice or "0", "flammable": flames}
    return {purpose: Dice.parse(each) for purpose, each in formulas.items() if each}


def harm_modifiers(state: State, harm: Harm, target: Combatant) -> Parts:
    """What lessens a blow on him lessens this too, unless nothing does."""
    if harm.less == "nothing":
        return ()
    return target.effects(state.now).taken(Damage((), ())).fixed


def weakest_place(target: Combatant) -> Location:
    armour = target.sheet.armour
    return min(ALL_LOCATIONS, key=lambda at: (armour[at].points, armour[at].leather))


def harm_wounds(
    harm: Harm, target: Combatant, gross: int, location: Location | None, *, is_halved: bool
) -> tuple[int, int, int]:
    """The wounds, then the toughness and the armour that counted. A half is rounded up.

    Without a location, no armour counts.
    """
    toughness = 0 if harm.less == "nothing" else target.sheet["t"]
    armour = target.sheet.armour[location].against(gross - toughness) if location else 0
    wounds = max(0, gross - toughness - armour)
    return -(-wounds // 2) if is_halved else wounds, toughness, armour


def may_halve(state: State, harm: Harm, target: Combatant) -> bool:
    return harm.halved and not target.is_prone(state.now)


def inflict(flow: Flow[State], label: str, harm: Harm, cause: Term, roller: str) -> None:
    dice = harm_dice(harm, flow.state[label]).items()
    parts = tuple(
        (
            purpose if purpose != "harm" else str(each) if each.count else "fixed",
            flow.referee.roll(roller, purpose, each),
        )
        for purpose, each in dice
    )
    _suffer(flow, label, harm, parts, cause, roller)


def _suffer(
    flow: Flow[State],
    label: str,
    harm: Harm,
    parts: Parts,
    cause: Term,
    roller: str,
    *,
    is_oiled: bool = False,
) -> int:
    def rolled_place() -> Location:
        return hit_arithmetic.location_at(
            flow.referee.roll(roller, "location-die", hit_arithmetic.D100)
        )

    state, target = flow.state, flow.state[label]
    parts += harm_modifiers(state, harm, target)
    place = (
        rolled_place()
        if harm.less == "all"
        else weakest_place(target)
        if harm.less == "weakest"
        else None
    )
    is_halved = may_halve(state, harm, target) and takes_test(flow, label, "i", "halving")
    wounds, toughness, armour = harm_wounds(harm, target, total(parts), place, is_halved=is_halved)
    wounds = flow.referee.settle(label, "wounds", min(wounds, 9_999), 0, 9_999)
    if place is None and critical_taken(target, wounds, state.rulings):
        place = rolled_place()
    event = ev.Harmed(label, cause, parts, wounds, toughness, armour, place, is_halved, harm.fire)
    suffer_wounds(flow, event, place or "body", roller)
    if wounds:
        react_to_wounds(flow, label, fire=harm.fire, is_oiled=is_oiled)
    return wounds


def heal(flow: Flow[State], label: str, dice: Dice, cause: Term, roller: str, most: int) -> None:
    if most > 0:
        before, regained = flow.state[label], flow.referee.roll(roller, "healing", dice)
        flow.emit(ev.Healed(label, cause, max(0, min(most, regained, 9_999))))
        if before.status == "out" and is_spent(before) and not is_spent(flow.state[label]):
            flow.emit(ev.Reminded(label, text=_MAY_RISE))


def hurt(flow: Flow[State], action: Hurt) -> None:
    """Each victim has dice of his own."""
    if action.peril == "poison" and action.amount > _MOST_DOSES:
        raise InputError(Message("Give at most {count} doses at once.", count=_MOST_DOSES))
    for label in dict.fromkeys(action.fighters):
        if action.peril == "dice":
            inflict(flow, label, Harm(action.dice, action.less), PERILS.term("dice"), label)
        elif action.peril == "poison":
            for _ in range(action.amount):
                take_dose(flow, label)
        elif action.peril in ("fall", "jump"):
            _land(flow, label, action)
        else:
            _burn(flow, label, action)


def _land(flow: Flow[State], label: str, action: Hurt) -> None:
    """A fall counts as a jump from twice the height."""
    landing = flow.referee.roll(label, "landing", _D6)
    parts = sum_of(
        ("height", action.amount * (2 if action.peril == "fall" else 1)),
        ("landing", -landing),
        ("skills", -_ACROBAT_LANDING * flow.state[label].knows("acrobatics")),
    )
    wounds = _suffer(flow, label, Harm(less="nothing"), parts, PERILS.term(action.peril), label)
    holds = flow.state[label].weapon is not None or flow.state[label].shield is not None
    if wounds and holds and not passes_test(flow, label, "grip", (("base", _DROP_CHANCE),)):
        drop_held(flow, label)


def _burn(flow: Flow[State], label: str, action: Hurt) -> None:
    """Each 4 has one chance in ten to add another D4."""
    is_oiled = action.peril == "oil"
    faces = [flow.referee.roll(label, "harm", hit_arithmetic.D4)]
    while (
        faces[-1] == hit_arithmetic.D4.sides
        and len(faces) < _MOST_FLARES
        and passes_test(flow, label, "flare", (("base", _FLARE_CHANCE),))
    ):
        faces.append(flow.referee.roll(label, "harm", hit_arithmetic.D4))
    is_flammable = is_oiled or flow.state[label].has("flammable")
    parts = sum_of(
        ("d4", faces[0]),
        ("s", _FIRE_STRENGTH),
        ("flare", sum(faces[1:])),
        (
            "flammable",
            flow.referee.roll(label, "flammable", hit_arithmetic.D4) if is_flammable else 0,
        ),
    )
    harm, cause = Harm(less=action.less, fire=True), PERILS.term(action.peril)
    _suffer(flow, label, harm, parts, cause, label, is_oiled=is_oiled)
