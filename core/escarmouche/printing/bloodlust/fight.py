"""A Bloodlust fight's summary: how everyone stands, and what was grave. The dice are on request."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.record import Fight, chronicle_of
from escarmouche.bloodlust.terms import FLAGS
from escarmouche.common.language import tr
from escarmouche.printing.blocks import Cell, Page
from escarmouche.printing.fight_log import log_blocks


def blocks(fight: Fight, page: Page, *, dice: bool = False) -> Iterator[Flowable]:
    chronicle = chronicle_of(fight)
    state = chronicle.state
    standing = {e.entry.side for e in state.fighters.values() if "out" not in e.flags}
    is_won = len(standing) == 1 < len({each.entry.side for each in state.fighters.values()})
    result = tr("Left standing: {side}", side=min(standing)) if is_won else ""
    about = ("Bloodlust", tr("Round {number}", number=state.round), result)
    yield from page.masthead(fight.name, "  ·  ".join(filter(None, about)))
    rows: list[list[Cell]] = [
        [
            label,
            each.entry.side,
            f"{each.life} / {sheet.life(each.character)}",
            ", ".join(FLAGS[flag] for flag in sorted(each.flags)),
        ]
        for label, each in state.fighters.items()
    ]
    headers = (tr("Fighter"), tr("Side"), tr("Life"), tr("State"))
    yield page.table(headers, rows, (4, 3, 1.5, 4), align="<<^")
    lines = chronicle.log
    if not dice:
        grave = [each for each in lines if each.weight in ("round", "grave")]
        pairs = zip(grave, [*grave[1:], None], strict=True) if grave else ()
        lines = [
            e for e, after in pairs if e.weight == "grave" or (after and after.weight == "grave")
        ]
    yield from log_blocks(lines, page)
    yield from page.notes(fight.notes)
