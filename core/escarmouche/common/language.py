"""The user's language, and texts that are translated only when shown."""

import datetime
import gettext
import locale
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import cache
from typing import Literal

from escarmouche_resources import RESOURCES

Language = Literal["en", "fr"]
LANGUAGES: tuple[Language, ...] = ("en", "fr")

_current: Language = "en"
_desktop = ""
_borrowed: ContextVar[Language | None] = ContextVar("language", default=None)


def current_language() -> Language:
    return _borrowed.get() or _current


def set_language(language: Language) -> None:
    global _current
    _current = language


def system_language() -> Language:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or _desktop or locale.getlocale()[0] or ""
    return "fr" if name.lower().startswith("fr") else "en"


def set_desktop_languages(names: Iterable[str]) -> None:
    """The user's, best first. A program started from the Finder gets no LANG to tell it."""
    global _desktop
    _desktop = next((name for name in names if name[:2] in LANGUAGES), "")


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    return gettext.translation("escarmouche", RESOURCES / "locale", [language], fallback=True)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Write in another language for a moment, on this thread only."""
    token = _borrowed.set(language)
    try:
        yield
    finally:
        _borrowed.reset(token)


def number_text(number: int | float | Fraction) -> str:
    """12.5 is "12,5" in French, and 12.0 is "12"."""
    text = f"{float(number):.6f}".rstrip("0").rstrip(".")
    return text.replace(".", ",") if current_language() == "fr" else text


def date_text(date: datetime.date) -> str:
    """In English the year comes first, as readers disagree on the order of day and month."""
    return f"{date:%d/%m/%Y}" if current_language() == "fr" else date.isoformat()


def _worded(value: object) -> object:
    if type(value) is datetime.date:
        return date_text(value)
    return number_text(value) if isinstance(value, float | Fraction) else value


def _filled(template: str, values: dict[str, object]) -> str:
    if not values:
        return template
    return template.format_map({name: _worded(value) for name, value in values.items()})


def tr(template: str, /, **values: object) -> str:
    """Translate now, and fill in the {placeholders}."""
    return _filled(_catalogue(current_language()).gettext(template), values)


def tr_count(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate a text whose form depends on {count}."""
    template = _catalogue(current_language()).ngettext(singular, plural, count)
    return _filled(template, {"count": count, **values})


class Message:
    """A text with its figures, which `str` gives in the language of the moment."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return tr(self.template, **self.values)

    def __repr__(self) -> str:
        return f"Message({self.template!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(self.template)


def labelled(label: object, value: object) -> str:
    """A label and its value, with the space that French puts before a colon."""
    return tr("{label}: {value}", label=label, value=value)


def verbatim(text: object) -> Message:
    """A term or a user's text, where a message is expected."""
    return Message("{action}", action=text)


def some_of(names: Sequence[object], most: int = 30) -> str:
    shown = ", ".join(map(str, names[:most]))
    more = len(names) - most
    return tr("{names} and {count} more", names=shown, count=more) if more > 0 else shown
