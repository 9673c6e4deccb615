"""Old states thin out as backups do, and a document deleted for good keeps only their names.

The names always stay, since by them another library's copy is known to be older than ours.
"""

import datetime
from collections.abc import Callable
from itertools import pairwise

from sqlalchemy import Connection, bindparam, delete, select, update

from escarmouche.common.values import Document
from escarmouche.library import journal
from escarmouche.library.assets import store_pictures
from escarmouche.library.backups import period_of
from escarmouche.library.journal import Mark, State
from escarmouche.library.sql_schema import STATES

_AT = STATES.c.position == bindparam("at")
_WHOLE_DAYS = 7


def thin(
    connection: Connection, today: datetime.date, present: Callable[[str], Document | None]
) -> None:
    recent = journal.first_recent(connection)
    may_thin = (STATES.c.position <= recent) | (STATES.c.place == "gone")
    ids = connection.scalars(select(STATES.c.document).where(may_thin).distinct()).all()
    for key, states in (journal.states_of(connection) if ids else {}).items():
        last = states[-1]
        if last.place == "gone" and (last.action != "undo" or last.position <= recent):
            if len(states) > 1:
                _forget(connection, states)
        elif surplus := _surplus(states, today, recent):
            _fold(connection, key, present(key), surplus)


def _surplus(states: list[State], today: datetime.date, recent: int) -> set[int]:
    """The positions of all but the last of each week, month or year. The first state stays."""
    days = [datetime.date.fromtimestamp(each.date) for each in states]
    return (
        {
            state.position
            for state, (day, next_day) in zip(states[1:], pairwise(days[1:]), strict=False)
            if state.position <= recent
            and (today - day).days >= _WHOLE_DAYS
            and period_of(day, today) == period_of(next_day, today)
            and not state.marks & Mark.SHARED
            and state.place != "gone"
        }
        - {one.position for one, other in pairwise(states) if other.action == "arrive"}
        - {other.position for one, other in pairwise(states) if one.action == "arrive"}
    )


def _names(states: list[State]) -> str:
    return " ".join(
        dict.fromkeys(name for each in states for name in (each.state, *each.ancestors.split()))
    )


def _forget(connection: Connection, states: list[State]) -> None:
    *older, last = states
    connection.execute(delete(STATES).where(_AT), [{"at": each.position} for each in older])
    emptied = {"ancestors": _names(older), "delta": None, "label": "", "step": ""}
    connection.execute(update(STATES).where(_AT).values(emptied), {"at": last.position})
    store_pictures(connection, journal.pictures_key(last.document), {}, set(), are_all=True)


def _fold(connection: Connection, key: str, present: Document | None, surplus: set[int]) -> None:
    """Each state that stays gets a way back to the one that now comes before it."""
    pictures: dict[str, bytes] = {}
    folded: list[State] = []
    revised = []
    later: tuple[State, Document | None] | None = None
    for state, document in journal.walk(connection, key, present):
        if document is None and state.place != "gone":
            return  # what cannot be read is left as it is
        if state.position in surplus:
            folded.append(state)
            continue
        if later:
            way = journal.way_back(later[1], document, pictures)
            if folded:
                names = f"{later[0].ancestors} {_names(folded)}".strip()
                revised.append(
                    {
                        "at": later[0].position,
                        "delta": way,
                        "ancestors": names,
                        "label": "",
                        "step": "",
                    }
                )
        later, folded = (state, document), []
    connection.execute(update(STATES).where(_AT), revised)
    connection.execute(delete(STATES).where(_AT), [{"at": each} for each in surplus])
    store_pictures(connection, journal.pictures_key(key), pictures, set(), are_all=True)
