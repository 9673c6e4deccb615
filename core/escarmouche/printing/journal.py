"""A campaign's journal on paper, in any game."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from escarmouche.common.journal import Journalled
from escarmouche.common.language import date_text, tr
from escarmouche.printing.blocks import Cell, Page


def journal_blocks(campaign: Journalled, page: Page) -> Iterator[Flowable]:
    if campaign.journal:
        yield from page.heading(tr("Journal"))
        entries: list[list[Cell]] = [
            [campaign.day_text(each.day), date_text(each.date), each.text]
            for each in campaign.journal
        ]
        yield page.table((tr("Day"), tr("Played on"), ""), entries, (26, 12, 62))
