"""A column: the headings that name it, and how its cells are read and written."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from escarmouche.common.language import Message, tr
from escarmouche.common.text import bare, plain_number, split_list
from escarmouche.common.vocabulary import Term, Vocabulary, shipped_table
from escarmouche.exchange.sources import Values

Cell = str | int | float | None
# The key under which a reader puts what its cell only suggests. Another column overrules it.
IMPLIED = "implied"
LIKE_A_DATE = re.compile(r"[0-9]{1,4}[-/][0-9]{1,2}[-/][0-9]{1,4}.*|[0-9]{1,2}-[^\W\d]{3,5}\.?")

_YES = {"yes", "y", "true", "oui", "o", "vrai", "x", "1"}
_NO = {"no", "n", "false", "non", "faux", "0"}


@dataclass(frozen=True)
class Column:
    """`read` gives None for a text that is not `expected`. `blank` is what an empty cell sets.

    A column with no `show` is read but never written, as it repeats others.
    """

    key: str
    read: Callable[[str], Values | None]
    expected: Message
    blank: Values = field(default_factory=dict)
    show: Callable[[Any], Cell] | None = None


@dataclass(frozen=True)
class Layout:
    """The columns of one kind of table. `names` lists each one's headings, the usual one first."""

    title: Message
    columns: Mapping[str, Column]
    names: Mapping[str, tuple[Term, list[str]]]
    required: tuple[str, ...] = ("name",)

    def label(self, key: str) -> str:
        return str(self.names[key][0])

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {
            bare(name): key
            for key in self.columns
            for name in (key, self.names[key][0].en, self.names[key][0].fr, *self.names[key][1])
        }

    def recognise(self, heading: str) -> str:
        """The key for "Mouvement", "MOU (cm)" or "Atk-Str", else an empty text."""
        if len(heading) > 60 or re.search(r"pouce|inch|\(in\)", heading.lower()):  # ours are cm
            return ""
        for text in (heading, re.sub(r"[(\[].*", "", heading)):
            pair = "/".join(self._keys.get(bare(part), "?") for part in re.split("[-/]", text))
            if key := self._keys.get(bare(text)) or (pair if pair in self.columns else ""):
                return key
        return ""


def headings(*sections: str) -> dict[str, tuple[Term, list[str]]]:
    names: dict[str, tuple[Term, list[str]]] = {}
    for section in ("common", *sections):
        for key, row in shipped_table("columns.toml")[section].items():
            others = split_list(row.get("also", "")) + (names[key][1] if key in names else [])
            names[key] = Term(row["en"], row["fr"]), others
    return names


def by_key(columns: Iterable[Column]) -> dict[str, Column]:
    return {column.key: column for column in columns}


def spellings(vocabulary: Vocabulary, section: str = "") -> dict[str, str]:
    """A term's id for each way to write it, without spaces or punctuation."""
    others = shipped_table("columns.toml")["spellings"].get(section, {})
    return {bare(name): key for name, key in vocabulary.spellings().items()} | {
        bare(name): key for key in vocabulary for name in split_list(others.get(key, ""))
    }


def text_column(key: str, blank: Values | None = None, most: int = 2_000) -> Column:
    return Column(
        key,
        lambda text: {key: text} if len(text) <= most else None,
        Message("a text of at most {most} characters", most=most),
        {key: ""} if blank is None else blank,
        lambda value: value,
    )


def number_column(
    key: str,
    low: int = 0,
    high: int = 999,
    *,
    blank: int | None = None,
    whole: bool = True,
    unit: str = "",
) -> Column:
    """`unit` is a pattern for what may follow the number."""
    suffix = re.compile(rf"(?<=[0-9]) ?(?:{unit})$", re.IGNORECASE)

    def read(text: str) -> Values | None:
        number = plain_number(suffix.sub("", text))
        if "%" in unit and number and 0 < number < 1:  # a cell formatted as a percentage
            number = round(100 * number, 6)
            number = int(number) if number == int(number) else number
        if number is None or not low <= number <= high or (whole and number != int(number)):
            return None
        return {key: number}

    if whole:
        expected = Message("a whole number from {low} to {high}", low=low, high=high)
    else:
        expected = Message("a number from {low} to {high}", low=low, high=high)
    return Column(key, read, expected, {key: blank}, lambda value: value)


def read_flag(text: str) -> bool | None:
    word = "x" if text in "✓✔☑" else bare(text)
    return word in _YES if word in _YES | _NO else None


def flag_column(key: str) -> Column:
    return Column(
        key,
        lambda text: None if (flag := read_flag(text)) is None else {key: flag},
        Message("yes or no"),
        {key: False},
        lambda value: None if value is None else tr("yes") if value else tr("no"),
    )


class _Names:
    """A vocabulary's names, in the language of the moment when they are shown."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def __str__(self) -> str:
        return " / ".join(self._vocabulary[key] for key in self._vocabulary)


def term_column(key: str, vocabulary: Vocabulary, blank: Values, section: str = "") -> Column:
    ids = spellings(vocabulary, section or key)
    return Column(
        key,
        lambda text: {key: ids[bare(text)]} if bare(text) in ids else None,
        Message("one of: {values}", values=_Names(vocabulary)),
        blank,
        lambda value: vocabulary[value] if value else None,
    )


def joined_list(names: Iterable[str]) -> str:
    """A lone name with a comma gets a semicolon too, or it would be read as two."""
    text = "; ".join(names)
    return f"{text};" if "," in text and ";" not in text else text


def list_column(
    key: str, identify: Callable[[str], str] = str, name: Callable[[str], str] = str
) -> Column:
    return Column(
        key,
        lambda text: {key: list(map(identify, split_list(text)))},
        Message("names split by semicolons"),
        {key: []},
        lambda values: joined_list(map(name, values)),
    )
