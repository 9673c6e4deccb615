"""A campaign's journal, in any game: its days, its lines and its evenings."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from escarmouche.common.audience import players_copy
from escarmouche.common.language import tr, tr_count
from escarmouche.common.text import one_line, shortened
from escarmouche.common.values import (
    ADDS,
    PUBLIC,
    SINCE_3,
    CampaignDocument,
    Line,
    Many,
    Value,
)

J = TypeVar("J", bound="Journalled")
Day = Annotated[int, Meta(ge=1, le=1_000_000)]

# An evening of play goes on past midnight.
_DAWN = datetime.timedelta(hours=6)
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


class Journalled(CampaignDocument, frozen=True, kw_only=True):
    day: Annotated[Day, SINCE_3, PUBLIC] = 1
    journal: Annotated[Many[JournalEntry], SINCE_3, PUBLIC, ADDS] = ()

    def day_text(self, day: int) -> str:
        return tr("Day {day}", day=day)

    @property
    def evenings(self) -> list[datetime.date]:
        """The latest first."""
        return sorted({each.date for each in self.journal}, reverse=True)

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


def tonight() -> datetime.date:
    return (datetime.datetime.now() - _DAWN).date()


def noted(campaign: J, text: str, today: datetime.date, *, secret: bool = False) -> J:
    text = shortened(one_line(text), 2_000)
    entry = JournalEntry(day=campaign.day, date=today, text=text, secret=secret)
    return replace(campaign, journal=(*campaign.journal, entry))


def days_later(campaign: J, days: int, today: datetime.date, text: str = "") -> J:
    passed = text or tr_count("{count} day passes.", "{count} days pass.", days)
    return noted(replace(campaign, day=campaign.day + days), passed, today)


def fight_text(
    foes: str, rounds: int, *, heroes_stand: bool, foes_stand: bool, dead: Sequence[str] = ()
) -> str:
    length = tr_count("{count} round", "{count} rounds", rounds)
    if heroes_stand == foes_stand:
        text = tr(
            "A fight is broken off after {length}, against: {foes}.", foes=foes, length=length
        )
    elif heroes_stand:
        text = tr("A fight is won in {length}, against: {foes}.", foes=foes, length=length)
    else:
        text = tr("A fight is lost in {length}, against: {foes}.", foes=foes, length=length)
    return " ".join((text, *(tr("{name} is dead.", name=each) for each in dead)))


def carried_over(before: J, after: J, present: J) -> J | None:
    """What the change from `before` to `after` makes of a campaign that has moved on since.

    Its journal takes lines from every sheet, so each one's undo must pass over the others' lines.
    None means that more than the journal is at stake.
    """
    old, new, now = (replace(each, journal=()) for each in (before, after, present))
    if old not in (new, now):
        return None
    gone = Counter(before.journal) - Counter(after.journal)
    come = Counter(after.journal) - Counter(before.journal)
    journal = []
    for each in reversed(present.journal):
        gone[each] -= 1
        if gone[each] < 0:
            journal.append(each)
    journal.reverse()
    for place, each in enumerate(after.journal):
        if come[each] > 0:
            come[each] -= 1
            journal.insert(place, each)
    return replace(now if old == new else new, journal=tuple(journal))
