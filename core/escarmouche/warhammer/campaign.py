"""A campaign: the rulings that its characters and encounters share, its purse and its journal."""

import datetime
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from msgspec import field
from msgspec.structs import replace

from escarmouche.common.distances import in_metres
from escarmouche.common.errors import InputError
from escarmouche.common.journal import Day, JournalEntry, Journalled, days_later, noted
from escarmouche.common.language import Message, labelled, number_text, tr, tr_count
from escarmouche.common.values import (
    ADDS,
    PUBLIC,
    SINCE_2,
    SINCE_3,
    Many,
)
from escarmouche.warhammer.calendar import ImperialDate, months
from escarmouche.warhammer.character.movement import movement_rates
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.resting import Rest, rest_report
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.gear.money import Purse
from escarmouche.warhammer.rulings import Rulings


@dataclass(frozen=True, slots=True)
class Journey:
    """`distance` is in kilometres for a user of metres, and otherwise in miles."""

    distance: float = 20
    hours_a_day: float = 8
    pace: str = "standard"


class Campaign(Journalled, frozen=True, kw_only=True, tag="warhammer-campaign"):
    """Each member holds a copy of the rulings, so that its file stands alone."""

    rulings: Rulings = field(default_factory=Rulings)
    purse: Annotated[Purse, SINCE_2, ADDS] = Purse()
    day: Annotated[Day, SINCE_2] = 1
    journal: Annotated[Many[JournalEntry], SINCE_2, ADDS] = ()
    first_date: Annotated[ImperialDate, SINCE_3, PUBLIC] = ImperialDate()

    @property
    def today(self) -> ImperialDate:
        return self.first_date.plus(self.day - 1)

    def day_text(self, day: int) -> str:
        return str(self.first_date.plus(day - 1))

    def contradictions(self) -> Iterator[InputError]:
        if not self.first_date.exists:
            yield InputError(_no_such_date(self.first_date), "first_date")


def _no_such_date(date: ImperialDate) -> Message:
    return Message("The Imperial calendar has no {day} {month}.", day=date.day, month=date.month)


def with_today(campaign: Campaign, date: ImperialDate) -> Campaign:
    """All its days move with today's. A change of month stops at its last day."""
    if date.month != campaign.today.month:
        date = replace(date, day=min(date.day, months().get(date.month, 1)))
    if not date.exists:
        raise InputError(_no_such_date(date))
    return replace(campaign, first_date=date.plus(1 - campaign.day))


def slowest_of(members: Iterable[Character], pace: str) -> tuple[Character, Fraction]:
    """Among the living heroes, with what he covers in an hour as his sheet prints it."""
    heroes = [each for each in members if each.is_for_players and not each.dead]
    if not heroes:
        raise InputError(Message("The campaign has no hero to set the pace."))
    slowest = min(heroes, key=lambda each: derive(each)["m"])
    hourly = Fraction(movement_rates(derive(slowest)["m"])[pace].figures[-1])
    if hourly <= 0:
        raise InputError(Message("{name} is in no state to move.", name=slowest.name))
    return slowest, hourly


def days_of(journey: Journey, members: Iterable[Character]) -> int:
    """A day that is begun counts whole."""
    daily = slowest_of(members, journey.pace)[1] * Fraction(str(journey.hours_a_day))
    return math.ceil(Fraction(str(journey.distance)) / daily)


def journey_text(journey: Journey, days: int) -> str:
    far = number_text(journey.distance)
    distance = f"{far} km" if in_metres() else tr("{distance} miles", distance=far)
    return tr_count(
        "A journey of {distance} takes {count} day.",
        "A journey of {distance} takes {count} days.",
        days,
        distance=distance,
    )


def news_of(before: Character, after: Character) -> Iterator[str]:
    """The experience and the careers that his ledger has gained."""
    known = len(before.experience)
    for entry in after.experience[known:] if after.experience[:known] == before.experience else ():
        if entry.bought == "career" and after.career:
            yield tr(
                "{name} takes up a career: {career}.", name=after.name, career=after.career.name
            )
        elif entry.amount > 0 and not entry.bought:
            gain = tr("{name} gains {count} XP", name=after.name, count=entry.amount)
            yield f"{gain} ({entry.note})." if entry.note else f"{gain}."


def after_rest(
    campaign: Campaign,
    members: Iterable[tuple[Character, Character]],
    rest: Rest,
    today: datetime.date,
    journey: Journey | None = None,
) -> Campaign:
    """Each member comes as he was before and after. The line on non-heroes is secret."""
    told_as = journey_text(journey, rest.days) if journey else ""
    campaign = days_later(campaign, rest.days, today, told_as)
    reports: dict[bool, list[str]] = {False: [], True: []}
    for member, after in members:
        if report := ", ".join(rest_report(member, after)):
            reports[not member.is_for_players].append(f"{labelled(member.name, report)}.")
    for is_secret, told in reports.items():
        if told:
            campaign = noted(campaign, " ".join(told), today, secret=is_secret)
    return campaign
