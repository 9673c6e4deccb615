"""The helpers of a battle: for each, the action that it drafts and the fields that edit it."""

from collections.abc import Callable
from dataclasses import dataclass
from dataclasses import replace as replace_field
from functools import partial
from textwrap import shorten
from typing import Any

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.cards import line_name
from escarmouche.alterrag.catalogue.rulebook import ability_value
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.state import State
from escarmouche.alterrag.terms import ABILITIES, FORMATIONS, PURPOSES, RANGES, REMINDERS
from escarmouche.common.language import tr
from escarmouche.common.values import Count, replaced
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Slot
from escarmouche_gui.editing.inputs import Choice, Number


@dataclass(frozen=True, slots=True)
class Actor:
    """The selected figures, and the enemy figures last selected or aimed at."""

    state: State
    unit: int
    line: int
    target: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Helper:
    draft: Any
    lines: list[list[Slot]]
    reminder: str = ""
    rolls: bool = True


def _number(kind: Any, name: str, title: str, hint: str = "") -> Field[Any]:
    return attribute(kind, name, title, Number(), hint=hint)


def _losses(actor: Actor) -> Helper:
    back = tr("Less than 0 gives some back.")
    fields: list[Slot] = [
        _number(ev.Lose, "figures", tr("Figures lost"), back),
        _number(ev.Lose, "wounds", tr("Wound levels lost"), back),
        attribute(ev.Lose, "in_melee", tr("In melee")),
    ]
    return Helper(
        ev.Lose(unit=actor.unit, line=actor.line), [fields], REMINDERS["losses"], rolls=False
    )


def _allocation(actor: Actor) -> Helper:
    number = partial(_number, ev.Allocate)
    fields: list[Slot] = [
        number("wounds", tr("Wounds dealt")),
        number("in_contact", tr("Figures in contact")),
        number("nearby", tr("Others within 2.5 cm")),
    ]
    return Helper(
        ev.Allocate(unit=actor.unit, line=actor.line), [fields], REMINDERS["allocate"], rolls=False
    )


def _tactics(actor: Actor) -> Helper:
    score = _number(ev.RollTactics, "score", "DIS", tr("Empty: from the cards."))
    return Helper(ev.RollTactics(unit=actor.unit), [[score]], REMINDERS["tactics"])


def _hold(actor: Actor) -> Helper:
    holds = Choice(options={key: ABILITIES[f"{key}-hold"] for key in ("light", "dark")})
    fields: list[Slot] = [
        attribute(ev.SpendGems, "hold", tr("Hold"), holds),
        _number(ev.SpendGems, "gems", tr("Gems")),
    ]
    return Helper(ev.SpendGems(unit=actor.unit), [fields], rolls=False)


def _formation(actor: Actor) -> Helper:
    is_standard = actor.state[actor.unit].formation == "standard"
    draft = ev.ChangeFormation(
        unit=actor.unit, formation="dispersed" if is_standard else "standard"
    )
    field = attribute(ev.ChangeFormation, "formation", tr("New formation"), Choice.of(FORMATIONS))
    return Helper(draft, [[field]], REMINDERS["formation"])


def _test(actor: Actor) -> Helper:
    ranks = actor.state[actor.unit].ranks

    def trapped(line: int) -> Slot:
        return Field(
            tr(
                "{name} on 3+ sides",
                name=shorten(line_name(ranks[line].figure), 36, placeholder="…"),
            ),
            lambda draft: draft.trapped[line],
            lambda draft, count: replace(draft, trapped=replaced(draft.trapped, line, count)),
            Number(kind=Count),
            applies=lambda draft: draft.purpose == "disengage",
        )

    purposes = Choice(options={key: PURPOSES[key] for key in ("reform", "disengage", "order")})
    first: list[Slot] = [
        (attribute(ev.Test, "purpose", tr("Test"), purposes), 3),
        _number(ev.Test, "score", tr("Score"), tr("Empty: the unit's DIS.")),
        _number(ev.Test, "difficulty", tr("Difficulty")),
    ]
    counts = [trapped(at) for at, each in enumerate(ranks) if each.standing]
    draft = ev.Test(unit=actor.unit, purpose="reform", trapped=(0,) * len(ranks))
    return Helper(
        draft, [first, *(counts[at : at + 2] for at in range(0, len(counts), 2))], REMINDERS["test"]
    )


def _target(actor: Actor, *, by_line: bool) -> Field[Any]:
    state = actor.state
    options = {
        f"{at} {line}": f"{force.label}, {line_name(rank.figure)}" if by_line else force.label
        for at, force in enumerate(state.forces)
        if force.side != state[actor.unit].side and force.is_present
        for line, rank in enumerate(force.ranks if by_line else force.ranks[:1])
    }

    def put(draft: Any, key: str) -> Any:
        unit, line = map(int, key.split())
        if not by_line:
            return replace(draft, target=unit)
        armour = ability_value(state[unit].rank(line).figure.profile, "sacred-armour") is not None
        return replace(draft, target=unit, target_line=line, sacred_armour=armour)

    return Field(
        tr("Target"),
        lambda draft: f"{draft.target} {draft.target_line if by_line else 0}",
        put,
        Choice(options=options),
    )


def _shot(actor: Actor) -> Helper:
    shots = min(999, max(1, actor.state[actor.unit].rank(actor.line).standing))
    lines: list[list[Slot]] = [
        [
            (_target(actor, by_line=False), 2),
            attribute(ev.Shoot, "range", tr("Range"), Choice.of(RANGES)),
        ],
        [
            _number(ev.Shoot, "shots", tr("Shots")),
            _number(ev.Shoot, "modifier", tr("Added difficulty")),
            attribute(ev.Shoot, "independent", tr("At an independent")),
        ],
    ]
    return Helper(
        ev.Shoot(unit=actor.unit, line=actor.line, target=actor.target[0], shots=shots),
        lines,
        REMINDERS["shot"],
    )


def _strike(actor: Actor, kind: Any) -> Helper:
    number, derived = partial(_number, ev.Strike), tr("Empty: from the cards.")
    card = actor.state[actor.unit].rank(actor.line).figure.profile
    draft = ev.Strike(
        unit=actor.unit,
        line=actor.line,
        kind=kind,
        dice=1 if kind == "wound" else None,
        sacred_weapon=ability_value(card, "sacred-weapon") is not None,
        killing_blow=ability_value(card, "killing-blow") is not None,
    )
    target = _target(actor, by_line=True)
    assert target.put is not None
    skills = Choice(options={"": "—", "sixes": tr("6s, always"), "failures": tr("Failed dice")})
    tables = tr("Empty: from your tables.")
    lines: list[list[Slot]] = [
        [(target, 2), attribute(ev.Strike, "skill", tr("An ability rerolls"), skills)],
        [
            replace_field(number("fighters", tr("Fighters")), applies=lambda _: kind == "attack"),
            number("dice", tr("Dice"), derived),
            number("difference", tr("Difference"), derived),
            number("needed", tr("Needed"), tables),
            number("reroll_needed", tr("On a reroll"), tables),
        ],
    ]
    if kind == "wound":
        names = ("sacred_weapon", "sacred_armour", "killing_blow")
        lines.append(
            [attribute(ev.Strike, name, ABILITIES[name.replace("_", "-")]) for name in names]
        )
    return Helper(target.put(draft, "{} {}".format(*actor.target)), lines, REMINDERS["dice"])


def _ability(actor: Actor) -> Helper:
    uses = {
        "answer": tr("Strike without the initiative"),
        "implacable": tr("Fight again, having fought and pushed"),
    }
    field = attribute(ev.UseAbility, "ability", tr("Ability"), Choice(options=uses))
    return Helper(ev.UseAbility(unit=actor.unit, line=actor.line), [[field]], rolls=False)


def _melee(actor: Actor) -> Helper:
    field = _number(ev.SettleMelee, "difficulty", tr("Morale difficulty"))
    return Helper(ev.SettleMelee(unit=actor.unit), [[field]], REMINDERS["melee"])


def helpers() -> dict[str, Callable[[Actor], Helper]]:
    return {
        tr("Losses"): _losses,
        tr("Tactics"): _tactics,
        tr("Hold"): _hold,
        tr("Formation"): _formation,
        tr("Manoeuvre"): _test,
        tr("Shot"): _shot,
        tr("Attack"): partial(_strike, kind="attack"),
        tr("Wound"): partial(_strike, kind="wound"),
        tr("Allocation"): _allocation,
        tr("Ability"): _ability,
        tr("End of melee"): _melee,
    }
