"""The Imperial calendar. Its months, feasts and weekdays are in `calendar.toml`."""

from functools import cache
from typing import Annotated

from msgspec import Meta

from escarmouche.common.values import PUBLIC, Name, Value
from escarmouche.common.vocabulary import shipped_table


@cache
def months() -> dict[str, int]:
    """The days of each, in order. A feast stands among them with its one day."""
    return dict(shipped_table("warhammer/calendar.toml")["months"])


@cache
def _year() -> list[tuple[str, int]]:
    return [(name, day) for name, days in months().items() for day in range(1, days + 1)]


class ImperialDate(Value, frozen=True, kw_only=True):
    year: Annotated[int, Meta(ge=-9_999, le=9_999), PUBLIC] = 2512
    month: Annotated[Name, PUBLIC] = "Nachexen"
    day: Annotated[int, Meta(ge=1, le=33), PUBLIC] = 1

    @property
    def exists(self) -> bool:
        return self.day <= months().get(self.month, 0)

    @property
    def is_feast(self) -> bool:
        return months().get(self.month) == 1

    def plus(self, days: int) -> "ImperialDate":
        years, place = divmod(_year().index((self.month, self.day)) + days, len(_year()))
        return ImperialDate(year=self.year + years, month=_year()[place][0], day=_year()[place][1])

    @property
    def weekday(self) -> str:
        """A feast has none. The first falls on 1 Nachexen 2512."""
        if self.is_feast:
            return ""
        week: list[str] = shipped_table("warhammer/calendar.toml")["weekdays"]
        ordinary = [each for each in _year() if months()[each[0]] > 1]
        count = (self.year - 2512) * len(ordinary) + ordinary.index((self.month, self.day))
        return week[count % len(week)]

    def __str__(self) -> str:
        if self.is_feast or not self.exists:
            return f"{self.month} {self.year}"
        return f"{self.weekday} {self.day} {self.month} {self.year}"
