"""A Bloodlust fight's summary: how everyone stands, and what was grave. The dice are on request."""

from collections.abc import Iterator
from itertools import chain, islice, repeat

from reportlab.platypus import Flowable

from escarmouche.bloodlust.record import Fight, account_of
from escarmouche.bloodlust.summary import deed_columns
from escarmouche.common.language import tr
from escarmouche.printing.blocks import Cell, Page
from escarmouche.printing.fight_log import log_blocks


def blocks(fight: Fight, page: Page, *, dice: bool = False) -> Iterator[Flowable]:
    account = account_of(fight)
    yield from page.masthead(fight.name, f"Bloodlust  ·  {account.result}")
    headers = (tr("Fighter"), tr("Side"), *deed_columns(), tr("State"))
    rows: list[list[Cell]] = [
        [*islice(chain(each, repeat("")), len(headers))] for each in account.rows
    ]
    yield page.table(headers, rows, (4, 2.4, 1.7, 1.6, 1.6, 1.6, 1.8, 3), align="<<^^^^^")
    if account.news:
        yield page.text(" ".join(account.news), "strong")
    lines = list(account.log)
    if not dice:
        grave = [each for each in lines if each.weight in ("round", "grave")]
        pairs = zip(grave, [*grave[1:], None], strict=True) if grave else ()
        lines = [
            e for e, after in pairs if e.weight == "grave" or (after and after.weight == "grave")
        ]
    yield from log_blocks(lines, page)
    yield from page.notes(fight.notes)
