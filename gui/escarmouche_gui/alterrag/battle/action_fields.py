"""The values that a player may change under his unit's card."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from operator import attrgetter
from typing import Any, get_args

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import fronts
from escarmouche.alterrag.play.narration import modifier_name
from escarmouche.alterrag.play.open_actions import Selection, range_names
from escarmouche.alterrag.terms import ABILITIES
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.values import Count, Modifier
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.inputs import Choice, Flag, Number

_MODIFIED: dict[str, tuple[ev.Modifiable, ...]] = {
    "tactics": ("dis",),
    "moves": ("mov", "dis"),
    "shots": ("aim", "shot", "res"),
    "melees": ("ini", "att", "str", "def", "res", "dice"),
    "morale": ("cou", "dis"),
}


def modifier_fields() -> list[Field[Selection]]:
    """Those that count in this phase. Each makes an action."""

    def modify(
        selection: Selection, values: Mapping[ev.Modifiable, int], lasting: bool
    ) -> ev.Modify:
        return ev.Modify(
            unit=selection.unit, values={**selection.force.modifiers, **values}, lasting=lasting
        )

    def one(key: ev.Modifiable) -> Field[Selection]:
        return Field(
            f"± {modifier_name(key)}",
            lambda selection: selection.force.modifiers.get(key, 0),
            lambda selection, value: modify(
                selection, {key: value}, selection.force.keeps_modifiers
            ),
            Number(Modifier, change=True),
            width=64 if key == "shot" else 38,
            applies=lambda selection: key in _MODIFIED[selection.page],
        )

    return [
        *map(one, get_args(ev.Modifiable)),
        Field(
            tr("Command points"),
            lambda selection: selection.force.command,
            lambda selection, points: ev.SetCommand(unit=selection.unit, points=points),
            Number(Count),
            width=110,
            hint=tr("Those that your rulebook gives it in each turn. Holds add to them."),
            applies=lambda selection: selection.page == "tactics",
        ),
        Field(
            tr("Keep"),
            lambda selection: selection.force.keeps_modifiers,
            lambda selection, lasting: modify(selection, {}, lasting),
            Flag(),
            width=66,
            hint=tr("Without this, its modifiers end with the turn."),
            applies=lambda selection: bool(selection.force.modifiers),
        ),
    ]


def _fighters(selection: Selection) -> int:
    force = selection.force
    return sum(
        fronts.in_contact(force, selection.enemy, None, force.taken_up(selection.target)).values()
    )


def _with_fighters(selection: Selection, count: int | None) -> Selection:
    if count == 0 and selection.target in selection.force.over:
        raise InputError(Message("A unit with the initiative has at least one fighter."))
    return replace(selection, count=count)


def choice_fields() -> list[list[Field[Selection]]]:
    shoots, fights = attrgetter("can_shoot"), attrgetter("can_fight")

    def count(
        title: str,
        kind: Any,
        applies: Callable[[Selection], bool],
        usual: Callable[[Selection], int],
    ) -> Field[Selection]:
        made = setting("count", title, Number(kind | None), applies=applies, width=56)
        return replace(made, get=lambda each: usual(each) if each.count is None else each.count)

    def lines(selection: Selection) -> dict[str, str]:
        return fronts.standing_lines(selection.enemy)

    aimed = setting(
        "target_line",
        tr("Aimed at"),
        Choice(),
        choices=lines,
        applies=lambda each: (each.can_shoot or each.can_fight) and len(lines(each)) > 1,
    )
    skills = Choice(options={"": "—", "sixes": tr("6s, always"), "failures": tr("Failed dice")})
    first = [
        count(
            tr("Shots"), ev.Handful, shoots, lambda each: sum(fronts.shooters(each.force).values())
        ),
        setting(
            "range",
            tr("Range"),
            Choice(),
            choices=lambda each: range_names(each.force),
            applies=shoots,
        ),
        setting(
            "modifier", tr("± Difficulty"), Number(Modifier, change=True), applies=shoots, width=70
        ),
        replace(count(tr("Fighters"), Count, fights, _fighters), put=_with_fighters),
        setting("skill", tr("Rerolls"), skills, applies=fights, hint=tr("An ability rerolls")),
        setting(
            "trapped",
            tr("Engaged on 3 sides or more"),
            Number(Count),
            applies=lambda each: (
                each.page == "moves" and each.state.melee_of(each.unit) is not None
            ),
        ),
    ]
    counter = setting(
        "counter_attack",
        ABILITIES["counter-attack"],
        Flag(),
        applies=lambda each: (
            each.can_fight
            and each.unit in each.enemy.over
            and any(rank.has("counter-attack") for rank in each.force.ranks)
        ),
    )
    aimed = replace(aimed, get=lambda each: each.target_line or str(fronts.usual_line(each.enemy)))
    return [first, [aimed, counter]]
