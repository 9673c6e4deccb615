"""BattleScribe's text export: headings in plus signs, prices in brackets, options after a colon."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any

from escarmouche.alterrag.catalogue.profiles import Option
from escarmouche.alterrag.lists.written import WrittenLine, WrittenOption, WrittenUnit
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled
from escarmouche.common.text import bare
from escarmouche.exchange.sources import ListSource
from escarmouche.exchange.typed.army_lists import COURTESY, is_greeting, list_source, tactics_in
from escarmouche.exchange.typed.line_account import LineAccount
from escarmouche.exchange.typed.list_lines import checked_count, figures_meaning, read_points
from escarmouche.exchange.typed.plain_lines import without_bbcode

_HEADING = re.compile(r"(\+{1,3}) (.+) \1")
_COSTS = re.compile(r" ?\[((?:-?[0-9][0-9 .,]* ?[^\W\d][^\d,\[\]]{0,40}(?:, )?){1,8})\]")
_POINTS = re.compile(
    r"(?:^|[^\W\d], )([0-9](?:[0-9 .,]*[0-9])?) ?(?:pts?|points?|pa|ap)\b", re.IGNORECASE
)
_THOUSANDS = re.compile(r"[ .,](?=[0-9]{3}\b)")
_COUNTED = re.compile(r"(?:([0-9]{1,9})x )?(.*)")
_MARKS = re.compile(r"(\[[^\[\]]{0,200}\]|, |[()])")
# The full export repeats each selection's cards and rules under these labels.
_DETAILS = ("categories", "rules", "profiles")
_NEW_RECRUIT = (
    (re.compile(r"^# \+\+ (.+?) \+\+(.*)"), r"++ \1\2 ++"),
    (re.compile(r"^## (.+)"), r"+ \1 +"),
)
# New Recruit's first line. A faction's name may hold hyphens, and follow that of its game.
_TITLE = re.compile(r"(?![+•#])(.{1,400}) - (.{1,400}?) - (\[[^\[\]]{1,200}\])")
_DEEPEST = 20


@dataclass(slots=True)
class _Selection:
    """`options` follow it on its own line, and `children` have lines of their own."""

    number: int
    count: int | None
    name: str
    cost: int | None
    options: list["_Selection"] = field(default_factory=list)
    children: list["_Selection"] = field(default_factory=list)

    def tree(self, depth: int = 0) -> Iterator[WrittenOption]:
        count = None if self.count is None else min(self.count, 9_999)
        yield WrittenOption(name=self.name, count=count, cost=self.cost, depth=depth)
        for each in (*self.options, *self.children):
            yield from each.tree(depth + 1)


def _plain(lines: Sequence[str]) -> list[str]:
    """In BattleScribe's own notation, from its forum export or from New Recruit's text."""
    plain = without_bbcode(lines)
    if not any(line.startswith("# ++ ") for line in plain):
        return plain
    for pattern, own in _NEW_RECRUIT:
        plain = [pattern.sub(own, line) for line in plain]
    return plain


def is_text_roster(lines: Sequence[str]) -> bool:
    return any(line.startswith("++") and _HEADING.fullmatch(line) for line in _plain(lines))


def _named(number: int, text: str) -> _Selection:
    costs, counted = _COSTS.search(text), _COUNTED.match(_COSTS.sub("", text).strip())
    assert counted is not None
    points = costs and _POINTS.search(costs[1])
    return _Selection(
        number,
        int(counted[1]) if counted[1] else None,
        counted[2].rstrip(":")[:500] or "?",
        read_points(_THOUSANDS.sub("", points[1])) if points else None,
    )


def _options(number: int, text: str) -> list[_Selection]:
    """ "Blade [15 pts] (Edge [3 pts]), Flask": what an option holds follows it in brackets."""
    levels: list[tuple[str, list[_Selection]]] = []
    words, done = "", list[_Selection]()
    held: list[_Selection] = []

    def close() -> None:
        nonlocal words, held
        if words.strip():
            done.append(_named(number, words))
            done[-1].options = held
        words, held = "", []

    for piece in _MARKS.split(text):
        if piece == "(" and len(levels) < _DEEPEST:
            levels.append((words, done))
            words, done = "", []
        elif piece == ")" and levels:
            close()
            held, (words, done) = done, levels.pop()
        elif piece == ", ":
            close()
        else:
            words += piece
    while levels:  # a bracket that never closes
        close()
        held, (words, done) = done, levels.pop()
    close()
    return done


def _selection(number: int, text: str) -> _Selection:
    head, colon, tail = text.partition("]: " if "]: " in text else ": ")
    made = _named(number, head + colon.removesuffix(": "))
    made.options = _options(number, tail.rstrip(":"))
    return made


def _are_alike(one: _Selection, other: _Selection) -> bool:
    """A unit is often named by the plural of its figures."""
    names = bare(one.name), bare(other.name)
    return names[0] == names[1] or SequenceMatcher(None, *names).ratio() >= 0.8


def _line(figure: _Selection, options: list[_Selection], cost: int | None) -> WrittenLine:
    """Among its options, "20x" before its own name is its count."""
    own = [each for each in options if each.count and _are_alike(each, figure)]
    count = figure.count or sum(each.count or 0 for each in own) or 1
    options = [one for each in options for one in (each.options if each in own else [each])]
    paid = [each for each in options if each.cost and each.cost % count == 0]

    def named(each: _Selection) -> str:
        inner = ", ".join(one.name for one in each.options if not one.cost)
        return f"{each.name} ({inner})"[:500] if inner else each.name

    return WrittenLine(
        number=figure.number,
        count=checked_count(count),
        name=own[0].name if own and not figure.count else figure.name,
        cost=cost,
        options=tuple(Option(named(each), (each.cost or 0) // count) for each in paid),
        choices=tuple(named(each) for each in options if each not in paid),
        choices_may_cost=True,
        tree=tuple(one for each in options for one in each.tree()),
    )


def _holds_figures(top: _Selection) -> bool:
    """Counted lines under a selection are its figures, unless it has a price of its own."""
    if any(_are_alike(each, top) for each in top.children):
        return True
    priced = sum(each.cost or 0 for each in top.children)
    return any(each.count for each in top.children) and priced in (0, top.cost or priced)


def _unit(top: _Selection, category: str) -> WrittenUnit:
    role, formation = tactics_in([category])
    if not _holds_figures(top):
        line = _line(top, [*top.options, *top.children], top.cost)
        return WrittenUnit(role=role, formation=formation, lines=(line,))
    count = sum(each.count or 1 for each in top.children)
    is_one_troop = len({bare(each.name) for each in top.children}) == 1
    is_shared = is_one_troop and not any(each.cost for each in top.children)

    def cost(figures: _Selection) -> int | None:
        """The selection's price is shared out only among figures that have none, and are alike."""
        if len(top.children) == 1:
            return top.cost
        if is_shared and top.cost is not None and top.cost % count == 0:
            return top.cost // count * (figures.count or 1)
        return figures.cost

    lines = (_line(each, [*each.options, *each.children], cost(each)) for each in top.children)
    return WrittenUnit(name=top.name, role=role, formation=formation, lines=tuple(lines))


class _Reader:
    def __init__(self) -> None:
        self.facts: dict[str, Any] = {"courtesies": []}
        self.selections: list[tuple[_Selection, str]] = []
        self.notes: list[str] = []
        self.forces: list[int | None] = []
        self._category, self._is_inside = "", False
        self._details_depth: int | None = None

    def take(self, number: int, line: str) -> Message | None:
        """What the line was taken for, if anything."""
        text = line.lstrip(".• ")
        label = text.partition(": ")[0]
        if heading := _HEADING.fullmatch(line):
            self._take_heading(len(heading[1]), _named(number, heading[2]))
            return Message("Heading")
        if not (self.selections or self._is_inside) and (title := _TITLE.fullmatch(line)):
            limit = _named(number, title[3]).cost or None
            self.facts |= {"faction": title[1], "name": title[2], "budget": limit}
            return Message("The list's name and budget")
        depth = line[: len(line) - len(text)].count(".")
        if self._is_inside and bare(label) in _DETAILS:
            self._details_depth = depth
        elif self._details_depth is not None and depth <= self._details_depth:
            self._details_depth = None
        if line.startswith("Created with") or self._details_depth is not None:
            return Message("BattleScribe's own text, which is left out")
        if not bare(line):
            return None
        is_plain = not re.search("[0-9]", line)
        if is_plain and text == line and is_greeting(line):  # after an export without its total
            self._is_inside = False
        if not self._is_inside:  # the e-mail around the export
            if not (is_plain or is_greeting(line)):
                return None
            self.facts["courtesies"].append(line[:200])
            return COURTESY
        if bare(self._category) == "configuration":
            self.notes.append(text)
            return Message("Notes")
        if self.selections and bare(label) == "selections":
            self.selections[-1][0].options += _selection(number, text).options
            return Message("An option")
        if self.selections and text != line:
            holder = self.selections[-1][0]
            for _ in range(min(depth, _DEEPEST) - 1):
                holder = holder.children[-1] if holder.children else holder
            holder.children.append(_selection(number, text))
            return Message("An option")
        self.selections.append((_selection(number, text), self._category))
        return Message("A new unit")

    def _take_heading(self, level: int, heading: _Selection) -> None:
        self._is_inside = bare(heading.name) != "total"
        name, _, source = heading.name.partition(" (")
        if level == 1:
            self._category = heading.name
        elif not self._is_inside:
            self.facts["total"] = heading.cost
        elif level == 3:
            self.facts["name"] = name
        else:
            self.forces.append(heading.cost)
            if source:
                self.facts.setdefault("faction", source.removesuffix(")"))


def read_text_roster(lines: Sequence[str], name: str) -> ListSource:
    plain = _plain(lines)
    reader, units, account = _Reader(), [], LineAccount(lines, plain)
    try:
        for number, line in enumerate(plain, 1):
            if line and (meaning := reader.take(number, line)):
                account.mark(number, meaning)
        for top, category in reader.selections:
            number = top.number
            units.append(_unit(top, category))
    except InputError as error:
        raise error.within(Message("line {line}", line=number)) from None
    if not units:
        raise InputError(Message("This roster has no unit."))
    for figures in (each for unit in units for each in unit.lines):
        account.mark(figures.number, figures_meaning(figures))
    # A profile that came from no catalogue knows no options, so the notes keep them all.
    chosen = (
        labelled(each.name, ", ".join(each.choices))
        for unit in units
        for each in unit.lines
        if each.choices
    )
    facts = {
        "name": name,
        "total": sum(filter(None, reader.forces)) or None,
        **reader.facts,
        "units": units,
        "notes": "\n".join([*reader.notes, *chosen]),
    }
    return list_source(facts, lines, account)
