"""A battle's report: the score, the objectives, each unit's losses, and the log on request."""

from collections.abc import Iterator
from itertools import dropwhile

from reportlab.platypus import Flowable, Spacer

from escarmouche.alterrag.play.record import Battle, chronicle_of
from escarmouche.common.language import labelled, number_text, tr
from escarmouche.common.text import shortened
from escarmouche.printing.blocks import Cell, Page
from escarmouche.printing.fight_log import log_blocks
from escarmouche.reports.alterrag.battle import (
    battle_log,
    final_scores,
    objective_points,
    result_text,
    score_text,
)
from escarmouche.reports.alterrag.forces import condition_text, figures_text


def blocks(battle: Battle, page: Page, *, dice: bool = False) -> Iterator[Flowable]:
    state = chronicle_of(battle).state
    names = [
        f"{side}. {shortened(army.name, 60)}"
        for side, army in zip("AB", battle.armies, strict=True)
    ]
    about = (
        tr("Battle report"),
        tr("Turn {number}", number=state.turn),
        result_text(battle, state) if battle.ended else "",
    )
    yield from page.masthead(battle.name, "  ·  ".join(filter(None, about)))

    def sums(side: int) -> str:
        parts = [shortened(battle.armies[side].player, 60), score_text(state, side)]
        if battle.objectives:
            parts.append(labelled(tr("Objectives"), objective_points(battle, side)))
        return "  ·  ".join(filter(None, parts))

    yield page.boxes(
        [
            (names[side], number_text(score), sums(side))
            for side, score in enumerate(final_scores(battle, state))
        ]
    )
    if battle.objectives:
        held: list[list[Cell]] = [
            [each.name, each.points, names["AB".index(each.holder)] if each.holder else "—"]
            for each in battle.objectives
        ]
        yield Spacer(0, 8)
        yield page.table(
            (tr("Objective"), tr("Points"), tr("Held by")), held, (4, 1, 4), align="<^"
        )
    for side, name in enumerate(names):
        units: list[list[Cell]] = [
            [
                force.label,
                figures_text(force),
                force.might,
                force.points_lost,
                condition_text(force, state.melee_of(at)),
            ]
            for at, force in enumerate(state.forces)
            if force.side == side
        ]
        yield from page.heading(name)
        yield page.table(
            (tr("Unit"), tr("Figures"), tr("Might"), tr("AP lost"), tr("State")),
            units,
            (4, 1.2, 1.2, 1.2, 3),
            align="<^^^",
        )
    if dice:
        yield from log_blocks(
            dropwhile(lambda line: line.weight != "round", battle_log(battle)), page
        )
    yield from page.notes(battle.notes)
