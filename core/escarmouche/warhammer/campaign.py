"""A campaign: the rulings that its characters and encounters share, its purse and its journal."""

import datetime
import re
from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta, field
from msgspec.structs import replace

from escarmouche.common.audience import players_copy
from escarmouche.common.language import labelled, tr_count
from escarmouche.common.text import shortened
from escarmouche.common.values import (
    ADDS,
    PUBLIC,
    SINCE_2,
    SINCE_3,
    CampaignDocument,
    Line,
    Many,
    Value,
)
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.resting import Rest, rest_report
from escarmouche.warhammer.gear.money import Purse
from escarmouche.warhammer.rulings import Rulings

Day = Annotated[int, Meta(ge=1, le=1_000_000)]
# Such a stored line told how every member had rested, the non-player characters among the heroes.
_REST_OF_FORMAT_2 = re.compile(
    r"(\d+ (?:days?|jours?) pass\w*\.) .{1,2000}?: "
    r"(?:regains|regagne|heavily wounded|gravement blessé|soigné"
    r"|.* (?:is treated|ends|prend fin)[.,])"
)


class JournalEntry(Value, frozen=True, kw_only=True):
    """`day` is the story's, and `date` that of the evening when it was played."""

    day: Day
    date: datetime.date
    text: Line
    secret: Annotated[bool, SINCE_3, PUBLIC] = False

    def without_secrets(self) -> Self:
        found = _REST_OF_FORMAT_2.match(self.text)
        return replace(self, text=found[1]) if found else self


class Campaign(CampaignDocument, frozen=True, kw_only=True, tag="warhammer-campaign"):
    """Each member holds a copy of the rulings, so that its file stands alone."""

    rulings: Rulings = field(default_factory=Rulings)
    purse: Annotated[Purse, SINCE_2, ADDS] = Purse()
    day: Annotated[Day, SINCE_2] = 1
    journal: Annotated[Many[JournalEntry], SINCE_2, ADDS] = ()

    def without_secrets(self) -> Self:
        return replace(self, journal=tuple(each for each in self.journal if not each.secret))

    def with_secrets_of(self, old: Self) -> Self:
        """Each secret line goes back to its place, and a line that was cut is whole again."""
        whole = {players_copy(each): each for each in old.journal}
        journal = [whole.get(each, each) for each in self.journal]
        told = {each.text for each in journal}
        for place, each in enumerate(old.journal):
            if each.secret and each.text not in told:
                journal.insert(place, each)
        return replace(super().with_secrets_of(old), journal=tuple(journal))


def noted(campaign: Campaign, text: str, today: datetime.date, *, secret: bool = False) -> Campaign:
    entry = JournalEntry(day=campaign.day, date=today, text=text, secret=secret)
    return replace(campaign, journal=(*campaign.journal, entry))


def after_rest(
    campaign: Campaign,
    members: Iterable[tuple[Character, Character]],
    rest: Rest,
    today: datetime.date,
) -> Campaign:
    """Each member comes as he was before and after. The line on non-heroes is secret."""
    passed = tr_count("{count} day passes.", "{count} days pass.", rest.days)
    campaign = noted(replace(campaign, day=campaign.day + rest.days), passed, today)
    reports: dict[bool, list[str]] = {False: [], True: []}
    for member, after in members:
        if report := ", ".join(rest_report(member, after)):
            reports[not member.is_for_players].append(f"{labelled(member.name, report)}.")
    for is_secret, told in reports.items():
        if told:
            campaign = noted(campaign, shortened(" ".join(told), 2_000), today, secret=is_secret)
    return campaign
