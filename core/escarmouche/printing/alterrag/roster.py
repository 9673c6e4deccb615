"""The printed tournament roster."""

from collections.abc import Iterator
from typing import Any

from reportlab.platypus import Flowable

from escarmouche.alterrag.lists.army import Army
from escarmouche.printing.blocks import Page
from escarmouche.printing.sections import masthead, section_blocks
from escarmouche.reports.alterrag.roster import outline


def blocks(army: Army, page: Page, **options: Any) -> Iterator[Flowable]:
    """The options are those of its `outline`."""
    whole = outline(army, **options)
    yield from masthead(whole, page)
    yield from section_blocks(whole.sections.values(), page)
