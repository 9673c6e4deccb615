"""One line of a typed list: its count, its name, its options and its price."""

import re
from math import ceil
from typing import Any

from escarmouche.alterrag.catalogue.profiles import Option
from escarmouche.alterrag.lists.written import WrittenLine
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import bare, plain_number

NUMBER = r"(?:[0-9]{1,3} [0-9]{3}|[0-9]{1,7}(?:[.,][0-9]{3})?)(?:[.,][0-9]{1,2})?"
UNIT = r"(?:pts?|points?|pa|ap)\b\.?"
_I = re.IGNORECASE
FIGURES = re.compile(r"([0-9]{1,9})(?: ?[×*] ?| ?x |x(?=(?-i:[A-ZÉ]))| )(?![0-9])(.*[^\W\d].*)", _I)
_PRICE = re.compile(
    rf"(?: ?[@=] ?({NUMBER}) ?(?:{UNIT})?"
    rf"|(?: ?[:,–-])? ?[(\[]?(?<![0-9])({NUMBER}) ?{UNIT}[)\]]?)$",
    _I,
)
# "Guard 2 120 AP" is a Guard for 2,120 AP, or the variant Guard 2 for 120.
_LOOSE_THOUSANDS = re.compile(rf"(?:[^\W\d]|\)) ([0-9]{{1,3}}) [0-9]{{3}} ?{UNIT}", _I)
_BARE_PRICE = re.compile(r"(?: \((?=[0-9]+\))| [-–:] (?=[0-9]+$)| ?\.{3,40} ?)([0-9]{2,5})\)?$")
_EACH = re.compile(rf" \(?({NUMBER}) ?{UNIT} ?(?:chacune?|each|pi[eè]ce|/ ?fig\w*)\)?$", _I)
# What comes before "= 180 AP" in a line that shows its sum.
_WORKING = re.compile(rf"(?: ?:)? (?:[0-9]+ ?[x×*] ?|à |at ){NUMBER}(?: ?{UNIT})?$", _I)
_OWN_OPTION = re.compile(r"(.+?) \((?:\+([0-9]{1,7})|−[0-9]{1,7})\)(?:, |$)")
_LEADER = re.compile(r"(?:, ?| \()(?:leader|meneur|meneuse)\b\)?", _I)


_LED = re.compile(
    r" ?[(,]? ?(?P<word>\+|\b(?:dont|including|incl\.?|avec|with|et|and|plus)\b|\((?=\w)) ?"
    r"(?P<one>(?:1 ?[x×]?|une?|one|a) )?(?:leader|meneur|meneuse)\b"
    rf"(?: ?\(\+? ?(?P<cost>1[05])(?: ?{UNIT})?\))?\)?",
    _I,
)


def _without_leader(text: str, count: int) -> tuple[str, Any, int]:
    """The rest of the line, how its leader is counted, and his price if it comes on top."""
    found = _LED.search(text)
    if found is None or (count == 1 and found["word"] == "("):
        return text, None, 0
    before, word = text[: found.start()], found["word"].lower()
    led = "beside" if found["one"] and word in ("+", "et", "and", "plus") else "either"
    extra = int(found["cost"] or 0) if has_price(before) else 0
    return (
        before + text[found.end() :],
        "among" if word.startswith(("dont", "incl")) else led,
        extra,
    )


def read_points(text: str) -> int:
    if (number := plain_number(text)) is None or number > 1_000_000:
        raise InputError(Message("The cost “{text}” could not be read.", text=text))
    return ceil(number)


def _split(text: str) -> tuple[str, str, int | None, bool]:
    """The name, the options after it, the line's cost, and whether it is a leader."""
    cost = None
    if price := _PRICE.search(text):
        cost, text = read_points(price[1] or price[2]), text[: price.start()]
        text = _WORKING.sub("", text) if "=" in price[0] else text
    elif price := _BARE_PRICE.search(text):  # "Archer (2)" is a variant's name
        cost, text = read_points(price[1]), text[: price.start()]
    name, tail = text, ""
    if leader := _LEADER.search(text):
        name, tail = text[: leader.start()], text[leader.end() :].lstrip(", ")
    elif (first := re.search(r" \([+−][0-9]+\)", text)) and ", " in text[: first.start()]:
        name = text[: first.start()].rpartition(", ")[0]
        tail = text[len(name) + 2 :]
    return name, tail, cost, bool(leader)


def figures_meaning(line: WrittenLine) -> Message:
    if line.cost is None:
        return Message("{count} × {name}", count=line.count, name=line.name)
    return Message(
        "{count} × {name}, for {cost} AP", count=line.count, name=line.name, cost=line.cost
    )


def not_a_count(found: object) -> Message:
    expected = Message("a whole number from {low} to {high}", low=1, high=9_999)
    return Message("Expected {expected}, but found {found}.", expected=expected, found=found)


def checked_count(count: int) -> int:
    if not 1 <= count <= 9_999:
        raise InputError(not_a_count(count))
    return count


def figures_line(number: int, count: int, text: str) -> WrittenLine:
    checked_count(count)
    text, led, extra = _without_leader(text, count)
    each_costs = _EACH.search(text)
    name, tail, cost, is_leader = _split(text[: each_costs.start()] if each_costs else text)
    if each_costs:  # a leader's price then follows from his profile
        cost = None if led else count * read_points(each_costs[1])
    cost = cost and cost + extra
    options = tuple(
        Option(each[1][:500], read_points(each[2] or "0")) for each in _OWN_OPTION.finditer(tail)
    )
    name = name.strip(" :,.")[:500] or "?"
    return WrittenLine(
        number=number, name=name, count=count, cost=cost, leader=is_leader, options=options, led=led
    )


def priced(text: str) -> tuple[str, int | None]:
    name, _, cost, _ = _split(text)
    return name, cost


def has_price(text: str, *, bare_too: bool = True) -> bool:
    return bool(
        _PRICE.search(text) or _EACH.search(text) or (bare_too and _BARE_PRICE.search(text))
    )


def loose_number(text: str) -> str:
    """The number that may end the name as well as start the cost, if there is one."""
    found = _LOOSE_THOUSANDS.search(text)
    return found[1] if found else ""


def has_spare_words(text: str) -> bool:
    """Whether words other than priced options follow the name."""
    return bool(bare(_OWN_OPTION.sub("", _split(_LED.sub("", text))[1])))
