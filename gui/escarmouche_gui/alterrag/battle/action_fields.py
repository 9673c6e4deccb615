"""The values that a player may change before the selected unit acts."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play import fronts
from escarmouche.alterrag.play.open_actions import Selection
from escarmouche.alterrag.terms import ABILITIES
from escarmouche.common.language import tr
from escarmouche.common.values import Count, Modifier
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.inputs import Choice, Flag, Number


def fields() -> list[Field[Selection]]:
    def on(*pages: str) -> Callable[[Selection], bool]:
        return lambda selection: selection.page in pages and selection.target is not None

    def number(
        name: str, title: str, page: str, kind: Any, usual: Callable[[Selection], int]
    ) -> Field[Selection]:
        def get(selection: Selection) -> Any:
            given = getattr(selection, name)
            return usual(selection) if given is None else given

        made = setting(name, title, Number(kind | None), applies=on(page), width=66)
        return replace(made, get=get)

    def lines(selection: Selection) -> dict[str, str]:
        return fronts.standing_lines(selection.enemy)

    aimed = setting(
        "target_line",
        tr("Aimed at"),
        Choice(),
        choices=lines,
        width=150,
        applies=lambda selection: on("shots", "melees")(selection) and len(lines(selection)) > 1,
    )
    skills = Choice(options={"": "—", "sixes": tr("6s, always"), "failures": tr("Failed dice")})
    change = Number(Modifier, change=True)
    return [
        replace(
            aimed,
            get=lambda selection: selection.target_line or str(fronts.usual_line(selection.enemy)),
        ),
        number(
            "count",
            tr("Shots"),
            "shots",
            ev.Handful,
            lambda selection: sum(fronts.shooters(selection.force).values()),
        ),
        setting("modifier", tr("Added difficulty"), change, applies=on("shots"), width=110),
        number(
            "count",
            tr("Fighters"),
            "melees",
            ev.Handful,
            lambda selection: sum(fronts.in_contact(selection.force, selection.enemy).values()),
        ),
        number(
            "answering",
            tr("Enemies"),
            "melees",
            Count,
            lambda selection: sum(fronts.in_contact(selection.enemy, selection.force).values()),
        ),
        setting("modifier", "± ATT", change, applies=on("melees"), width=50),
        setting(
            "skill",
            tr("Rerolls"),
            skills,
            applies=on("melees"),
            width=100,
            hint=tr("An ability rerolls"),
        ),
        setting(
            "counter_attack",
            ABILITIES["counter-attack"],
            Flag(),
            width=124,
            applies=lambda selection: (
                on("melees")(selection)
                and any(each.has("counter-attack") for each in selection.enemy.ranks)
            ),
        ),
        setting(
            "trapped",
            tr("Engaged on 3 sides or more"),
            Number(Count),
            width=170,
            applies=lambda selection: (
                selection.page == "moves" and selection.state.melee_of(selection.unit) is not None
            ),
        ),
    ]
