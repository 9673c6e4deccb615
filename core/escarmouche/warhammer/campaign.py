"""A campaign: the rulings that its characters and encounters share, its purse and its journal."""

import datetime
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from escarmouche.common.values import SINCE_2, CampaignDocument, Line, Many, Value
from escarmouche.warhammer.gear.money import Purse
from escarmouche.warhammer.rulings import Rulings

Day = Annotated[int, Meta(ge=1, le=1_000_000)]


class JournalEntry(Value, frozen=True, kw_only=True):
    """`day` is the story's, and `date` that of the evening when it was played."""

    day: Day
    date: datetime.date
    text: Line


class Campaign(CampaignDocument, frozen=True, kw_only=True, tag="warhammer-campaign"):
    """Each member holds a copy of the rulings, so that its file stands alone."""

    rulings: Rulings = field(default_factory=Rulings)
    purse: Annotated[Purse, SINCE_2] = Purse()
    day: Annotated[Day, SINCE_2] = 1
    journal: Annotated[Many[JournalEntry], SINCE_2] = ()


def noted(campaign: Campaign, text: str, today: datetime.date) -> Campaign:
    entry = JournalEntry(day=campaign.day, date=today, text=text)
    return replace(campaign, journal=(*campaign.journal, entry))
