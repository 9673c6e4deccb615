"""Finding the fourteen scores of a stat block, however they are laid out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import bare, fold
from escarmouche.exchange.spreadsheets.warhammer_columns import (
    FOOTNOTE,
    refuse_second_edition,
)
from escarmouche.warhammer.scores import ALL_SCORES
from escarmouche.warhammer.terms import SCORES

_VALUE = re.compile(rf"\+?[0-9]*[dD]?[0-9]+(?:[+-][0-9]+)?(?:{FOOTNOTE})?|[-–—−]")
SECOND_VALUE = re.compile(r"(?<=[0-9])(?: ?\([0-9]+\)|/[0-9]+)")
_SCHEME = re.compile(r"\b(?:plan|scheme|advances?|promotions?|modifi[a-z]+)\b")
_STAGE = re.compile(r"profil|actuel|current|start|initial|depart|base|plan|scheme|advance|promo")


@dataclass(slots=True)
class Block:
    """`first` and `last` are the indexes of the lines that hold its scores.

    `rows` are those that were read, and `spare` those that say more than was taken from them.
    """

    first: int
    last: int
    scores: dict[str, str] = field(default_factory=dict)
    label: str = ""
    # The first row, where a later one gives the current scores.
    starting: dict[str, int] = field(default_factory=dict)
    rows: set[int] = field(default_factory=set)
    spare: set[int] = field(default_factory=set)


def words_of(line: str) -> list[str]:
    return re.findall(r"[^\s|,;:=()\[\]]+", SECOND_VALUE.sub("", re.sub(r"\*\*|__", "", line)))


def _score(word: str) -> str:
    key = "w" if word == "PV" else SCORES.identify(word.rstrip("."))
    return key if key in ALL_SCORES else ""


def _kind_of(word: str) -> str:
    """The name of a score is an "s", a value is a "v", and anything else is a "."."""
    return "s" if _score(word) else "v" if _VALUE.fullmatch(word) else "."


def with_pairs_joined(lines: Sequence[str]) -> list[str]:
    """Where names and values of scores alternate, one a line, join them on the first line."""
    joined = list(lines)
    filled = [(at, line.rstrip(" :")) for at, line in enumerate(lines) if line]
    marks = "".join(_kind_of(line) for _, line in filled)
    for found in re.finditer(r"(?<!s)(?:sv){5,}", marks):
        run = filled[found.start() : found.end()]
        for at, _ in run:
            joined[at] = ""
        joined[run[0][0]] = " ".join(line for _, line in run)
    return joined


def _rows_of_words(lines: Sequence[str]) -> list[tuple[int, list[str]]]:
    """A table copied from a web page may come with one cell a line. Those lines are joined."""
    rows: list[tuple[int, list[str]]] = []
    run = ""
    for index, line in enumerate(lines):
        words = words_of(line)
        if not words or re.fullmatch(r"[|: +=]*(?:[-=]{2,}[|: +=]*)+|\|(?: ?:?-:? ?\|)+", line):
            continue
        kind = _kind_of(words[0]) if len(words) == 1 else "."
        if kind != "." and kind == run:
            rows[-1] = index, rows[-1][1] + words
        else:
            rows.append((index, words))
        run = kind
    return rows


def _heading(words: list[str]) -> list[str]:
    scores = list(filter(None, map(_score, words)))
    is_heading = len(scores) >= max(3, len(words) - 2) and not any(map(_VALUE.fullmatch, words))
    return scores if is_heading else []


def _apart(words: list[str]) -> list[str]:
    return [
        part for word in words for part in re.split(r"(?<=[A-Za-z])(?<![0-9][dD])(?=[0-9])", word)
    ]


def _around_inline(words: list[str]) -> tuple[list[str], list[str]]:
    """The words before the first score of a line, and the others that are no score."""
    words = _apart(words)
    pairs = [
        at
        for at, (key, value) in enumerate(pairwise(words))
        if _score(key) and _VALUE.fullmatch(value)
    ]
    rest = words[pairs[0] :]
    return words[: pairs[0]], [each for each in rest if bare(each) and not holds_only_scores(each)]


def holds_only_scores(line: str) -> bool:
    return all(_score(word) or _VALUE.fullmatch(word) for word in words_of(line))


def is_french(lines: Sequence[str]) -> bool:
    return any(word.upper() == "CC" for line in lines for word in _apart(words_of(line)))


def _inline(words: list[str]) -> dict[str, str]:
    """ "M 4, WS 33" or "M4 WS33"."""
    words = _apart(words)
    pairs = pairwise(words)
    found = {_score(key): value for key, value in pairs if _score(key) and _VALUE.fullmatch(value)}
    is_scheme = any(value.startswith("+") for value in found.values())
    return found if not is_scheme and (len(found) >= 5 or 2 * len(found) == len(words)) else {}


def scores_named(lines: Sequence[str]) -> set[str]:
    found: set[str] = set()
    for index, words in _rows_of_words(with_pairs_joined(lines)):
        refuse_second_edition(words, Message("line {line}", line=index + 1))
        found.update(_heading(words) or _inline(words))
    return found


def _is_a_scheme(words: list[str], values: list[str]) -> bool:
    """Its row has empty cells, so it holds fewer values than there are scores, or none."""
    label = [word for word in words if word not in values]
    is_named = 0 < len(label) <= 3 and _SCHEME.search(fold(" ".join(label)))
    return bool(is_named) and not any(value[0].isdigit() for value in values)


def blocks_in(lines: Sequence[str]) -> list[Block]:
    blocks: list[Block] = []
    heading: list[str] = []
    first, is_awaited = 0, False
    headed, advances = set[int](), set[int]()
    for index, words in _rows_of_words(lines):
        place = Message("line {line}", line=index + 1)
        refuse_second_edition(words, place)
        if names := _heading(words):
            heading, is_awaited, first = names, True, index
            headed.add(index)
            while first and _score(lines[first - 1]) and _score(lines[first]):
                first -= 1
            continue
        values = list(filter(_VALUE.fullmatch, words))
        if blocks and heading and not is_awaited and _is_a_scheme(words, values):
            advances.add(index)
            blocks[-1].last = index
            continue
        label, scores = "", _inline(words)
        before, spare = _around_inline(words) if scores else ([], [])
        if (
            heading
            and len(values) >= len(heading)
            and all(map(_VALUE.fullmatch, words[-len(heading) :]))
        ):
            label = " ".join(words[: -len(heading)])
            scores = dict(zip(heading, words[-len(heading) :], strict=True))
        is_mostly_values = len(values) > max(len(heading), len(words)) / 2
        is_short = heading and not scores and (is_awaited or is_mostly_values)
        if is_short or _VALUE.fullmatch(label):
            message = Message(
                "This line has {found} values for {expected} scores.",
                found=len(values),
                expected=len(heading),
            )
            raise InputError(message, place)
        if scores and not heading and (named := re.match(r"([^:|]+?) ?: ", plain(lines[index]))):
            label = "" if _score(named[1]) else named[1]
        label = label or " ".join(before)
        is_a_stage = not label or _STAGE.search(fold(label))
        if not scores:
            heading = []
        elif blocks and heading and not is_awaited and is_a_stage:
            # Under the starting profile come the advances, then the current one, which counts.
            if any(value.startswith("+") for value in scores.values()):
                advances.add(index)
            else:
                first_row = {k: int(v) for k, v in blocks[-1].scores.items() if v.isdecimal()}
                blocks[-1].starting = blocks[-1].starting or first_row
                blocks[-1].scores |= scores
                blocks[-1].rows |= {index, *advances}
                advances.clear()
            blocks[-1].last = index
        elif not any(value.startswith("+") for value in scores.values()):  # else an advance scheme
            if not blocks or blocks[-1].scores.keys() & scores.keys():
                blocks.append(
                    Block(first if is_awaited else index, index, label="" if is_a_stage else label)
                )
            blocks[-1].scores |= scores
            blocks[-1].last = index
            blocks[-1].rows |= {index, *headed}
            blocks[-1].spare.update([index] if spare else [])
            headed, advances = set(), set()
        is_awaited = False
    return blocks


def plain(line: str) -> str:
    return re.sub(r"\*\*|__|^(?:#+|[-*•]) ", "", line).strip()
