"""Comparing, searching and reading text as people type it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

DASHES = "-‐‑–—−"
DASH = "–"
# Follows a figure that no source confirms.
UNVERIFIED = "†"
_UNDECOMPOSED = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "’": "'"})
_DIGITS = re.compile("([0-9]+)")
_ADDRESS = re.compile(r"[<(\[]?(?:mailto:)?(?<![\w.+'-])([\w.+'-]++)@[\w-]++(?:\.[\w-]++)++[>)\]]?")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_NUMBER = re.compile(r"[+-]?[0-9]{1,12}([.,][0-9]{1,6})?")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Text without case, accents or extra spaces: "Épée" and " epee" fold alike."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_UNDECOMPOSED))
        text = _NOT_ASCII.sub(
            lambda found: "" if unicodedata.combining(found[0]) else found[0], decomposed
        )
    return " ".join(text.lower().split())


def bare(text: str) -> str:
    """Only the folded letters and digits: "Mort-vivant" and "mort vivant." come out alike."""
    return "".join(filter(str.isalnum, fold(text)))


def split_list(text: str) -> list[str]:
    """At semicolons or, if there is none, at commas outside brackets and numbers."""
    commas = r"(?:,(?![0-9])|(?<![0-9]),)(?![^(]{0,200}\))"
    parts = text.split(";") if ";" in text else re.split(commas, text)
    return [part.strip() for part in parts if part.strip()]


def one_line(text: str) -> str:
    """Trimmed, with a space in place of each run of line breaks."""
    lines = text.splitlines()
    return " ".join(filter(None, map(str.strip, lines))) if len(lines) > 1 else text.strip()


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def matches(query: str, text: str) -> bool:
    """Whether the text holds every word of the query."""
    folded = fold(text)
    return all(word in folded for word in fold(query).split())


@lru_cache(maxsize=4096)
def sort_key(text: str) -> str:
    """Dictionary order, with "Orque 2" before "Orque 10"."""
    parts = _DIGITS.split(fold(text))
    parts[1::2] = [digits.zfill(12) for digits in parts[1::2]]
    return "".join(parts)


def is_blank(text: str) -> bool:
    """Whether a cell is empty or holds only a dash."""
    return not text.strip().strip(DASHES)


def read_number(text: str) -> int | float | None:
    """The number in "12", "+12,5" or "12.5", or None if there is none."""
    text = text.strip().replace("−", "-")
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


@lru_cache(maxsize=1024)  # a table's cells repeat
def plain_number(text: str) -> int | float | None:
    """A number from a file, where "1 200" may occur and "1.200" could mean two things."""
    text = " ".join(text.split())
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        return None
    if re.fullmatch(r"[0-9]{1,3}([ '’][0-9]{3})+([.,][0-9]+)?", text):
        text = re.sub("[ '’]", "", text)
    if re.fullmatch(r"[0-9]([.,][0-9]{1,15})?[eE][+-]?0?[0-9]", text):
        text = f"{float(text.replace(',', '.')):.6f}"
    return read_number(text)


def with_minus(value: object) -> str:
    """A number, or a text of numbers, with true minus signs."""
    return str(value).replace("-", "−")


def signed(number: int) -> str:
    return with_minus(f"{number:+}") if number else "0"


def sum_text(terms: Sequence[tuple[str, int]]) -> str:
    """ "48 (WS) − 20 (aim) = 28". Terms of 0 after the first are left out."""
    shown = [terms[0], *(term for term in terms[1:] if term[1])]
    words = [
        f"{'−' if amount < 0 else '+'} {abs(amount)}" + (f"\u00a0({name})" if name else "")
        for name, amount in shown
    ]
    if len(words) > 1:
        words.append(f"= {with_minus(sum(amount for _, amount in terms))}")
    return " ".join(words).removeprefix("+ ")


def free_label(name: str, taken: Sequence[str], *, numbered: bool) -> str:
    """A copy takes the number after the highest in use, so that no label is ever renumbered."""
    if not numbered and name not in taken:
        return name
    numbers = [label.removeprefix(f"{name} ") for label in taken if label.startswith(f"{name} ")]
    highest = max(
        (int(number) for number in numbers if number.isdecimal() and len(number) < 9),
        default=name in taken,
    )
    return f"{name} {highest + 1}"


def without_address(name: str) -> str:
    """A person's name as a mail program writes it, less the address: "Zoé <z@a.fr>" is "Zoé".

    An address alone gives what stands before its @.
    """
    if not (found := _ADDRESS.search(name)):
        return name
    return " ".join(_ADDRESS.sub(" ", name).split()).strip(f' ",;:{DASHES}') or found[1]
