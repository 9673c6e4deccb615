"""What the selected unit can do in each phase."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from msgspec.structs import replace as changed

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import fronts
from escarmouche.alterrag.play.action_flow import has_leader
from escarmouche.alterrag.play.commanding import open_formations
from escarmouche.alterrag.play.exchange import implacable_line
from escarmouche.alterrag.play.gems import givers
from escarmouche.alterrag.play.rules import SHOT_DIFFICULTIES, SkillReroll
from escarmouche.alterrag.play.state import Force, State
from escarmouche.alterrag.terms import ABILITIES, BATTLE_FLAGS, FORMATIONS, PURPOSES, RANGES
from escarmouche.common.language import labelled, number_text, tr

Offers = Iterator[tuple[str, ev.Action]]
AIMED: tuple[ev.Phase, ...] = ("moves", "shots", "melees")


@dataclass(frozen=True, slots=True)
class Selection:
    """What is None comes from the cards and the frontage."""

    state: State
    page: ev.Phase
    unit: int
    target: int | None = None
    target_line: str | None = None
    count: int | None = None
    answering: int | None = None
    modifier: int = 0
    trapped: int = 0
    counter_attack: bool = False
    skill: SkillReroll | None = None

    @property
    def force(self) -> Force:
        return self.state[self.unit]

    @property
    def enemy(self) -> Force:
        return self.state[self.target or 0]

    @property
    def line(self) -> int | None:
        return None if self.target_line is None else int(self.target_line)


def _tactics(selection: Selection) -> Offers:
    unit, force = selection.unit, selection.force
    yield PURPOSES["tactics"], ev.RollTactics(unit=unit)
    yield PURPOSES["order"], ev.Test(unit=unit)
    if "chain" in force.flags:
        yield tr("End the chain of command"), ev.Mark(unit=unit, flag="chain", present=False)
    elif has_leader(force):
        yield BATTLE_FLAGS["chain"], ev.Mark(unit=unit, flag="chain", present=True)
    for hold in (each for each in get_args(ev.Hold) if givers(force, each)):
        yield f"{ABILITIES[f'{hold}-hold']} +1", ev.SpendGems(unit=unit, hold=hold)


def _moves(selection: Selection) -> Offers:
    unit, melee = selection.unit, selection.state.melee_of(selection.unit)
    if selection.target is not None and not (melee and selection.target in melee.units):
        yield tr("Charge it"), ev.Engage(unit=unit, target=selection.target, charge=True)
        yield tr("Engage it"), ev.Engage(unit=unit, target=selection.target)
    if melee:
        trapped = (*[0] * fronts.usual_line(selection.force), selection.trapped)
        yield PURPOSES["disengage"], ev.Test(unit=unit, purpose="disengage", trapped=trapped)
        yield tr("Leave with no test"), ev.LeaveMelee(unit=unit)
    for formation in open_formations(selection.state, unit):
        yield (
            labelled(tr("Formation"), FORMATIONS[formation]),
            ev.ChangeFormation(unit=unit, formation=formation),
        )
    yield tr("Reform or reorient"), ev.Test(unit=unit, purpose="reform")


def _shots(selection: Selection) -> Offers:
    if selection.target is None:
        return
    weapons = (
        fronts.missile_weapon(selection.force.rank(at)) for at in fronts.shooters(selection.force)
    )
    reaches = dict(
        zip(SHOT_DIFFICULTIES, next((each.ranges for each in weapons if each), ()), strict=False)
    )
    for distance in SHOT_DIFFICULTIES:
        reach = f" ({number_text(reaches[distance])} cm)" if distance in reaches else ""
        yield (
            RANGES[distance] + reach,
            ev.Volley(
                unit=selection.unit,
                target=selection.target,
                target_line=selection.line,
                range=distance,
                shots=selection.count,
                modifier=selection.modifier,
            ),
        )


def _melees(selection: Selection) -> Offers:
    if selection.target is None:
        return
    exchange = ev.Exchange(
        unit=selection.unit,
        target=selection.target,
        target_line=selection.line,
        fighters=selection.count,
        answering=selection.answering,
        counter_attack=selection.counter_attack,
        skill=selection.skill,
        modifier=selection.modifier,
    )
    yield tr("Fight an exchange"), exchange
    if implacable_line(selection.force) is not None and "pushed" not in selection.force.flags:
        yield BATTLE_FLAGS["implacable"], changed(exchange, implacable=True)


def _morale(selection: Selection) -> Offers:
    for melee in (each for each in selection.state.melees if not each.outcome):
        yield (
            tr("Settle melee {number}", number=melee.number),
            ev.SettleMelee(unit=melee.units[0], melee=melee.units),
        )
    is_routed = "routed" in selection.force.flags
    if selection.force.is_present:
        yield (
            tr("It rallies") if is_routed else tr("It routs"),
            ev.Mark(unit=selection.unit, flag="routed", present=not is_routed),
        )


_OFFERS = {
    "tactics": _tactics,
    "moves": _moves,
    "shots": _shots,
    "melees": _melees,
    "morale": _morale,
}


def offers(selection: Selection) -> list[tuple[str, ev.Action]]:
    is_able = selection.force.is_present or selection.page == "morale"
    return list(_OFFERS[selection.page](selection)) if is_able else []
