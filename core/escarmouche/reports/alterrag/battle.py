"""Where an Alter'Rag battle stands, and what the user's Alter'Rag tables hold."""

from collections.abc import Iterator

from escarmouche.alterrag.catalogue.rulebook import Column, UserTables, known_name
from escarmouche.alterrag.play.record import Battle, chronicle_of
from escarmouche.alterrag.play.state import State
from escarmouche.alterrag.terms import TABLES
from escarmouche.common.chronicle import LogLine
from escarmouche.common.language import labelled, tr
from escarmouche.common.text import DASH, shortened, signed
from escarmouche.reports.plain import section


def score_text(state: State, side: int) -> str:
    return tr("Has destroyed {points} AP", points=state.destroyed_by(side))


def objective_points(battle: Battle, side: int) -> int:
    return sum(each.points for each in battle.objectives if each.holder == "AB"[side])


def final_scores(battle: Battle, state: State) -> tuple[float, float]:
    """Those that were agreed, or else each side's points destroyed and objectives held."""
    one, other = (state.destroyed_by(side) + objective_points(battle, side) for side in (0, 1))
    return battle.scores or (one, other)


def result_text(battle: Battle, state: State) -> str:
    one, other = final_scores(battle, state)
    names = [shortened(army.player or army.name, 60) for army in battle.armies]
    winner = names[other > one] + (f" ({'AB'[other > one]})" if names[0] == names[1] else "")
    return tr("A draw") if one == other else tr("{name} wins", name=winner)


def battle_facts(battle: Battle) -> dict[str, object]:
    chronicle = chronicle_of(battle)
    state = chronicle.state
    units = [
        {
            "side": force.side,
            "name": force.listed.name,
            "might": force.might,
            "formation": force.formation,
            "standing": [rank.standing for rank in force.ranks],
            "flags": sorted(force.flags),
        }
        for force in state.forces
    ]
    return {
        "turn": state.turn,
        "phase": state.phase,
        "destroyed": [state.destroyed_by(side) for side in (0, 1)],
        "result": {"scores": final_scores(battle, state)} if battle.ended else None,
        "units": units,
        "log": [line.text for line in chronicle.log],
    }


def battle_log(battle: Battle) -> list[LogLine]:
    chronicle = chronicle_of(battle)
    scores = (
        LogLine(labelled(f"{'AB'[side]}. {army.name}", score_text(chronicle.state, side)), "action")
        for side, army in enumerate(battle.armies)
    )
    return [*scores, LogLine(tr("Turn {number}", number=1), "round"), *chronicle.log]


def column_texts(column: Column) -> tuple[str, str]:
    return f"≥ {signed(column.start)}", f"{column.needed}+" if column.needed else DASH


def tables_facts(own: UserTables) -> dict[str, object]:
    return {table: getattr(own, table) for table in TABLES}


def tables_lines(own: UserTables) -> Iterator[str]:
    for table in ("attack", "wound"):
        yield from section(
            TABLES[table], (labelled(*column_texts(each)) for each in getattr(own, table))
        )
    yield from section(
        TABLES["numbers"],
        (labelled(known_name(each.topic, each.case), each.value) for each in own.numbers),
    )
    yield from section(
        TABLES["glossary"], (labelled(each.name, each.text) for each in own.glossary)
    )
