"""Reading a date as people type it."""

import datetime
import re

from PySide6.QtCore import QLocale

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, current_language
from escarmouche.common.text import shortened

_DAY_FIRST = ("yyyy M d", "yyyyMMdd", "d M yyyy", "d M yy", "d MMMM yyyy", "d MMM yyyy")
_MONTH_FIRST = ("M d yyyy", "M d yy", "MMMM d yyyy", "MMM d yyyy")


def _read(words: str, formats: tuple[str, ...]) -> datetime.date | None:
    for locale in (QLocale("fr"), QLocale("en")):
        for format in formats:
            if (day := locale.toDate(words, format, 2000)).isValid():
                return datetime.date(day.year(), day.month(), day.day())
    return None


def read_date(text: str) -> datetime.date:
    """In French the day comes first. In English, 03/04/2027 has two readings, and is refused."""
    words = " ".join(re.sub(r"(?<=\d)(er|st|nd|rd|th)\b|[-/,]|(?<=\d)\.", " ", text).split())
    day_first, month_first = _read(words, _DAY_FIRST), _read(words, _MONTH_FIRST)
    if day_first and month_first and day_first != month_first and current_language() != "fr":
        message = Message(
            "“{text}” can be read in two ways. Type {first} or {second}.",
            text=shortened(text),
            first=day_first.isoformat(),
            second=month_first.isoformat(),
        )
        raise InputError(message)
    if day := day_first or month_first:
        return day
    message = Message(
        "“{text}” is not a date. Type one such as 21/03/2027 or 2027-03-21.", text=shortened(text)
    )
    raise InputError(message)
