"""What each side's selected unit can do in a phase. An action keeps its place when it cannot."""

from collections.abc import Iterator
from dataclasses import dataclass

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import fronts
from escarmouche.alterrag.play.action_flow import has_leader
from escarmouche.alterrag.play.commanding import open_formations
from escarmouche.alterrag.play.gems import givers
from escarmouche.alterrag.play.guidance import is_fighting_again
from escarmouche.alterrag.play.rules import (
    FORMATION_DIFFICULTIES,
    SHOT_DIFFICULTIES,
    Range,
    SkillReroll,
)
from escarmouche.alterrag.play.state import Force, Melee, State
from escarmouche.alterrag.terms import BATTLE_FLAGS, FORMATIONS, PURPOSES, RANGES
from escarmouche.common.language import number_text, tr

Offers = Iterator[tuple[str, ev.Action | None]]


@dataclass(frozen=True, slots=True)
class Selection:
    """One side's unit, and what its player has typed. What is None comes from the cards."""

    state: State
    unit: int
    target: int
    target_line: str | None = None
    count: int | None = None
    range: Range = "medium"
    modifier: int = 0
    trapped: int = 0
    counter_attack: bool = False
    skill: SkillReroll | None = None
    wounds: int | None = None
    on_friends: int | None = None

    @property
    def force(self) -> Force:
        return self.state[self.unit]

    @property
    def enemy(self) -> Force:
        return self.state[self.target]

    @property
    def line(self) -> int | None:
        return None if self.target_line is None else int(self.target_line)

    @property
    def page(self) -> ev.Phase:
        """An Implacable unit's second combat is fought whatever the phase."""
        is_fighting = self.state.phase == "morale" and is_fighting_again(
            self.state, self.unit, self.target
        )
        return "melees" if is_fighting else self.state.phase

    @property
    def can_shoot(self) -> bool:
        return self.page == "shots" and self.enemy.is_present and bool(fronts.shooters(self.force))

    @property
    def can_fight(self) -> bool:
        return self.page == "melees" and self.force.is_present and self.enemy.is_present

    @property
    def volley(self) -> ev.Volley:
        return ev.Volley(
            unit=self.unit,
            target=self.target,
            target_line=self.line,
            range=self.range,
            shots=self.count,
            modifier=self.modifier,
            dealt=self.wounds,
            returned=self.on_friends,
        )


def exchange_between(one: Selection, other: Selection) -> ev.Exchange | None:
    """None until the players have said who has the initiative."""
    first, second = (one, other) if other.unit in one.force.over else (other, one)
    if not (first.can_fight and second.unit in first.force.over):
        return None
    return ev.Exchange(
        unit=first.unit,
        target=second.unit,
        target_line=first.line,
        answering_line=second.line,
        fighters=first.count or None,
        answering=second.count,
        counter_attack=second.counter_attack,
        skill=first.skill,
        answering_skill=second.skill,
        dealt=first.wounds,
        returned=second.wounds,
    )


def range_names(force: Force) -> dict[str, str]:
    weapons = (fronts.missile_weapon(force.rank(at)) for at in fronts.shooters(force))
    reaches = dict(zip(SHOT_DIFFICULTIES, next((e.ranges for e in weapons if e), ()), strict=False))
    return {
        key: RANGES[key] + (f" ({number_text(reaches[key])} cm)" if key in reaches else "")
        for key in SHOT_DIFFICULTIES
    }


def _if(is_open: object, action: ev.Action) -> ev.Action | None:
    return action if is_open else None


def _tactics(selection: Selection) -> Offers:
    unit, force = selection.unit, selection.force
    yield PURPOSES["tactics"], ev.RollTactics(unit=unit)
    yield PURPOSES["order"], ev.Test(unit=unit)
    is_chained = "chain" in force.flags
    chain = ev.Mark(unit=unit, flag="chain", present=not is_chained)
    yield (
        tr("End the chain") if is_chained else BATTLE_FLAGS["chain"],
        _if(has_leader(force), chain),
    )
    yield tr("Spend a point"), _if(force.command_left, ev.SpendCommand(unit=unit))
    # Worded apart from the abilities, whose French names are too long for a button.
    holds: dict[ev.Hold, str] = {"light": tr("Light hold +1"), "dark": tr("Dark hold +1")}
    for hold, text in holds.items():
        yield text, _if(givers(force, hold), ev.SpendGems(unit=unit, hold=hold))


def _moves(selection: Selection) -> Offers:
    unit, target, melee = selection.unit, selection.target, selection.state.melee_of(selection.unit)
    is_apart = selection.enemy.is_present and not (melee and target in melee.units)
    name = selection.enemy.label.partition(".")[0]
    yield (
        tr("Charge {unit}", unit=name),
        _if(is_apart, ev.Engage(unit=unit, target=target, charge=True)),
    )
    yield tr("Engage {unit}", unit=name), _if(is_apart, ev.Engage(unit=unit, target=target))
    trapped = (*[0] * fronts.usual_line(selection.force), selection.trapped)
    yield (
        PURPOSES["disengage"],
        _if(melee, ev.Test(unit=unit, purpose="disengage", trapped=trapped)),
    )
    yield tr("Leave with no test"), _if(melee, ev.LeaveMelee(unit=unit))
    formations = open_formations(selection.state, unit)
    for each in FORMATION_DIFFICULTIES:
        yield (
            f"› {FORMATIONS[each]}",
            _if(each in formations, ev.ChangeFormation(unit=unit, formation=each)),
        )
    yield tr("Reform, turn"), ev.Test(unit=unit, purpose="reform")


def _shots(selection: Selection) -> Offers:
    name = selection.enemy.label.partition(".")[0]
    yield tr("Shoot at {unit}", unit=name), _if(selection.can_shoot, selection.volley)


def _melees(selection: Selection) -> Offers:
    is_open = selection.can_fight and selection.target not in selection.force.over
    yield (
        tr("It has the initiative"),
        _if(is_open, ev.TakeInitiative(unit=selection.unit, target=selection.target)),
    )
    yield tr("It pushes"), _if("melees" in selection.force.acted, ev.Push(unit=selection.unit))


def _morale(selection: Selection) -> Offers:
    unit, is_routed = selection.unit, "routed" in selection.force.flags
    yield tr("It rallies"), _if(is_routed, ev.Rally(unit=unit))
    yield tr("It does not rally"), _if(is_routed, ev.Rally(unit=unit, passed=False))
    yield tr("It routs"), _if(not is_routed, ev.Mark(unit=unit, flag="routed", present=True))
    yield tr("It pushes"), _if("melees" in selection.force.acted, ev.Push(unit=unit))


_OFFERS = {
    "tactics": _tactics,
    "moves": _moves,
    "shots": _shots,
    "melees": _melees,
    "morale": _morale,
}


def offers(selection: Selection) -> list[tuple[str, ev.Action | None]]:
    is_able = selection.force.is_present
    return [(text, each if is_able else None) for text, each in _OFFERS[selection.page](selection)]


def next_settlement(state: State, *units: int) -> tuple[Melee, ev.SettleMelee] | None:
    """That of these units if it is due, or else any other."""
    due = sorted(
        (e for e in state.melees if not e.outcome), key=lambda e: set(units).isdisjoint(e.units)
    )
    return next(
        ((each, ev.SettleMelee(unit=each.units[0], melee=each.units)) for each in due), None
    )
