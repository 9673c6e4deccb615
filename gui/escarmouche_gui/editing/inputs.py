"""How each kind of value is shown, and read back from what the user types or picks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, date_text, number_text
from escarmouche.common.text import is_blank, one_line, read_number, shortened, signed, split_list
from escarmouche.common.values import Line, Name
from escarmouche.common.vocabulary import Vocabulary
from escarmouche.documents.schema import expectation
from escarmouche_gui.editing.dates import read_date


def _checked(value: object, kind: Any, typed: str) -> Any:
    """Hold a typed value to the same limits as a value in a file."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        if not typed.strip():
            raise InputError(Message("This cannot be left empty.")) from None
        message = Message(
            "Expected {expected}, but found {found}.",
            expected=expectation(kind),
            found=Message("“{text}”", text=shortened(typed)),
        )
        raise InputError(message) from None


@dataclass(frozen=True)
class Text:
    kind: Any = Line

    def show(self, value: Any) -> str:
        return "" if value is None else str(value)

    def editable(self, value: Any) -> str:
        return self.show(value)

    def read(self, typed: str) -> Any:
        return _checked(one_line(typed), self.kind, typed)


@dataclass(frozen=True)
class Number(Text):
    """`blank` stands for no value. A `change` shows its sign, and is blank at 0."""

    blank: str = ""
    change: bool = False

    def show(self, value: Any) -> str:
        return self.editable(value) or self.blank

    def editable(self, value: Any) -> str:
        if self.change:
            return signed(value) if value else ""
        return "" if value is None else number_text(value)

    def read(self, typed: str) -> Any:
        if is_blank(typed):
            return _checked(0 if self.change else None, self.kind, typed)
        number = read_number(typed)
        return _checked(typed if number is None else number, self.kind, typed)


@dataclass(frozen=True)
class Choice(Text):
    """One of fixed options. Qt carries only their string ids, with "" for None."""

    options: Mapping[str, str] | Callable[[], Mapping[str, str]] = dict

    @staticmethod
    def of(vocabulary: Vocabulary, *, none: str | None = None) -> "Choice":
        empty = {} if none is None else {"": none}
        return Choice(options={**empty, **{key: vocabulary[key] for key in vocabulary}})

    def listed(self) -> Mapping[str, str]:
        return self.options() if callable(self.options) else self.options

    def show(self, value: Any) -> str:
        return self.listed().get(value or "", value or "")

    def editable(self, value: Any) -> str:
        return str(value or "")

    def read(self, typed: str) -> Any:
        return typed or None


@dataclass(frozen=True, kw_only=True)
class Suggested(Text):
    """A term of the vocabulary, or any other text."""

    vocabulary: Vocabulary

    def show(self, value: Any) -> str:
        return self.vocabulary[value or ""]

    def read(self, typed: str) -> Any:
        return self.vocabulary.identify(super().read(typed))


@dataclass(frozen=True)
class Listed(Text):
    """Several texts on one line, split by semicolons or, if there is none, by commas."""

    name: Callable[[str], str] = str
    identify: Callable[[str], str] = str

    @staticmethod
    def of(vocabulary: Vocabulary) -> "Listed":
        return Listed(name=vocabulary.__getitem__, identify=vocabulary.identify)

    def show(self, value: Any) -> str:
        return "; ".join(map(self.name, value or ()))

    def read(self, typed: str) -> Any:
        names = map(self.identify, split_list(one_line(typed)))
        return tuple(_checked(name, Name, name) for name in names)


@dataclass(frozen=True, kw_only=True)
class Parsed(Text):
    """A value with its own notation. `parse` raises an InputError for a text that is not in it."""

    format: Callable[[Any], str]
    parse: Callable[[str], Any]

    def show(self, value: Any) -> str:
        return self.format(value)

    def read(self, typed: str) -> Any:
        value = self.parse(one_line(typed))
        return _checked(msgspec.to_builtins(value), self.kind, typed)


@dataclass(frozen=True)
class Flag(Text):
    def show(self, value: Any) -> str:
        return ""

    def editable(self, value: Any) -> str:
        return "yes" if value else "no"

    def read(self, typed: str) -> Any:
        return typed == "yes"


DATE = Parsed(format=date_text, parse=read_date)
OPTIONAL_DATE = Parsed(
    format=lambda day: date_text(day) if day else "",
    parse=lambda text: read_date(text) if text else None,
)
