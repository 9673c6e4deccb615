"""A Bloodlust fight's summary: how everyone stands, and what was grave. The dice are on request."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from escarmouche.bloodlust.narration import troubles
from escarmouche.bloodlust.record import Fight, chronicle_of
from escarmouche.bloodlust.summary import deed_columns, summary_of
from escarmouche.common.language import tr
from escarmouche.printing.blocks import Cell, Page
from escarmouche.printing.fight_log import log_blocks


def blocks(fight: Fight, page: Page, *, dice: bool = False) -> Iterator[Flowable]:
    chronicle = chronicle_of(fight)
    summary, columns = summary_of(fight, chronicle.states), deed_columns()
    yield from page.masthead(fight.name, f"Bloodlust  ·  {summary.result}")
    rows: list[list[Cell]] = [
        [
            each.fighter.label,
            each.fighter.entry.side,
            *(str(get(each)) for get in columns.values()),
            ", ".join(
                troubles(chronicle.state, each.fighter)
                if each.fighter.label in chronicle.state.fighters
                else ()
            ).capitalize(),
        ]
        for each in summary.deeds
    ]
    headers = (tr("Fighter"), tr("Side"), *columns, tr("State"))
    yield page.table(headers, rows, (4, 2.4, 1.7, 1.6, 1.6, 1.6, 1.8, 3), align="<<^^^^^")
    if summary.news:
        yield page.text(" ".join(summary.news), "strong")
    lines = chronicle.log
    if not dice:
        grave = [each for each in lines if each.weight in ("round", "grave")]
        pairs = zip(grave, [*grave[1:], None], strict=True) if grave else ()
        lines = [
            e for e, after in pairs if e.weight == "grave" or (after and after.weight == "grave")
        ]
    yield from log_blocks(lines, page)
    yield from page.notes(fight.notes)
