"""Which line names a stat block, and what the lines beside it say of its race and career."""

import re
from collections.abc import Sequence
from functools import cache

from escarmouche.common.text import bare, fold
from escarmouche.exchange.typed.block_details import section
from escarmouche.exchange.typed.score_lines import plain, words_of
from escarmouche.exchange.warhammer_names.index import NameIndex, race_in, without_race_or_sex
from escarmouche.warhammer.content.catalogue import shipped
from escarmouche.warhammer.terms import ALIGNMENTS, RACES, SEXES

_NAME_LABEL = re.compile(r"(?:name|nom) ?: ?(?=\S)", re.IGNORECASE)
_SUBHEADING = re.compile(
    r"description|background|history|histoire|historique|personality|personnalite|appearance"
    r"|apparence|notes|special rules|regles speciales"
)
_AGE = re.compile(r"(?:[aâ]ged? ([0-9]{1,4})|([0-9]{1,4}) (?:ans|years(?: old)?))", re.IGNORECASE)
NAME_END = re.compile(r", | [-–—] ")
_LONGEST_NAME, _LONGEST_KIND = 14, 4


def name_in(line: str) -> str:
    return _NAME_LABEL.sub("", plain(line), count=1)


@cache
def _careers() -> NameIndex:
    return NameIndex({key: each.name for key, each in shipped("careers").items()}, "en", "careers")


def described_in(line: str) -> dict[str, str]:
    """The cells that words such as "Dwarf, female, age 52" fill."""
    cells = {}
    for key, terms, identify in (("race", RACES, race_in), ("sex", SEXES, SEXES.identify)):
        parts = NAME_END.split(line, maxsplit=1)
        words = (identify(word) for part in parts for word in words_of(part)[:_LONGEST_KIND])
        cells[key] = next((terms[word] for word in words if word in terms), "")
    for part in map(str.strip, line.split(",")[1:]):
        if age := _AGE.fullmatch(part):
            cells["age"] = age[1] or age[2]
        elif ALIGNMENTS.identify(part) in ALIGNMENTS:
            cells["alignment"] = part
    return {key: text for key, text in cells.items() if text}


def is_description(line: str) -> bool:
    """Whether it gives nothing but a race, a sex, a career, an age or an alignment."""
    rests = [without_race_or_sex(part).strip() for part in line.split(",")]
    return bool(bare(line)) and all(
        not bare(rest)
        or _AGE.fullmatch(rest)
        or ALIGNMENTS.identify(rest) in ALIGNMENTS
        or _careers().find(rest)
        for rest in rests
    )


def kinds_in(lines: Sequence[str], heading: str) -> list[str]:
    """The name, and lines of a few words such as "Dwarf mercenary", but never a sentence."""
    return [
        text
        for text in map(name_in, lines)
        if text == heading
        or is_description(text)
        or (
            len(words_of(text)) <= _LONGEST_KIND
            and not text.endswith((".", "!"))
            and ":" not in text
        )
    ]


def _may_be_a_name(lines: Sequence[str], at: int) -> bool:
    text = plain(lines[at])
    is_wrapped = at > 0 and lines[at - 1].endswith((",", ";"))
    is_label = ":" in text or section(lines[at]) or _SUBHEADING.fullmatch(fold(text))
    is_described = "," in text and at > 0 and bool(lines[at - 1]) and is_description(text)
    return bool(bare(text)) and not (is_wrapped or is_label or is_described)


def _is_sentence(line: str) -> bool:
    words = plain(line).split()
    return len(words) > _LONGEST_NAME or (len(words) > 2 and words[-1].endswith((".", "!", "?")))


def _opens_a_paragraph(lines: Sequence[str], start: int, at: int) -> bool:
    """The first item under a label such as “Skills” does not."""
    above = next((lines[each] for each in reversed(range(start, at)) if lines[each]), "")
    is_a_list = section(above) and not plain(above).partition(":")[2]
    return at == 0 or not (lines[at - 1] or is_a_list)


def title_index(lines: Sequence[str], start: int, end: int) -> int:
    """A labelled name or a Markdown heading, else the line that opens the last paragraph.

    A name that follows a list with no empty line is the last plain one. `end` stands for none.
    """
    labelled = [at for at in range(start, end) if _NAME_LABEL.match(plain(lines[at]))]
    plains = {at for at in range(start, end) if _may_be_a_name(lines, at)}
    headed = sorted(at for at in plains if lines[at].startswith("#"))
    names = sorted(at for at in plains if not _is_sentence(lines[at]))
    first = (names or [end])[-1]
    while first - 1 in plains:
        first -= 1
    opening = [first] if first in names and _opens_a_paragraph(lines, start, first) else []
    return (labelled or headed or opening or names or [end])[-1]
