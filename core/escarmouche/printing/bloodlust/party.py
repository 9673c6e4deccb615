"""A Bloodlust party on one page, for the game master."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable

from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.printing.blocks import Page
from escarmouche.printing.drawings import PencilLines
from escarmouche.printing.journal import journal_blocks
from escarmouche.printing.sections import outline_blocks
from escarmouche.reports.bloodlust.party_outline import party_outline


def blocks(
    campaign: Campaign, party: Sequence[Bearer], page: Page, *, journal: bool = False
) -> Iterator[Flowable]:
    yield from outline_blocks(party_outline(campaign, party), page)
    if journal:
        yield from journal_blocks(campaign, page)
    yield from page.notes(campaign.notes)
    yield PencilLines()
