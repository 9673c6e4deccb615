"""What happened in one evening of play, from a campaign's journal."""

import datetime
from collections.abc import Iterator
from itertools import groupby

from reportlab.platypus import Flowable

from escarmouche.common.journal import Journalled
from escarmouche.common.language import tr
from escarmouche.printing.blocks import Cell, Page, padding


def blocks(campaign: Journalled, evening: datetime.date, page: Page) -> Iterator[Flowable]:
    yield from page.masthead(campaign.name, tr("The evening of {date}", date=evening))
    lines = [each for each in campaign.journal if each.date == evening]
    for day, told in groupby(lines, key=lambda each: each.day):
        yield from page.heading(campaign.day_text(day))
        rows: list[list[Cell]] = [
            ["•", page.text(e.text, "prose-italic" if e.secret else "prose")] for e in told
        ]
        yield page.grid(rows, (2.5, 97.5), padding(0, 2), style="prose")
    if not lines:
        yield page.text(tr("The journal has nothing for the players on this evening."), "aside")
