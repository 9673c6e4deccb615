"""The columns of a table of Alter'Rag profiles, with cells as fans type them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from escarmouche.alterrag.terms import BASES, RANKS, ROLES, SIZES, STATUSES, TRAITS
from escarmouche.common.language import Message
from escarmouche.common.text import DASHES, bare, fold, is_blank, plain_number, split_list
from escarmouche.exchange.sources import Values
from escarmouche.exchange.spreadsheets.columns import (
    IMPLIED,
    LIKE_A_DATE,
    Column,
    Layout,
    by_key,
    flag_column,
    headings,
    joined_list,
    list_column,
    number_column,
    read_flag,
    spellings,
    term_column,
    text_column,
)

_DASH = f"[{re.escape(DASHES)}]"
_WHOLE = r"[0-9]{1,3}"
_OPTION = re.compile(r"[;, ]*(.{1,2000}?) ?[(\[]\+?([0-9]{1,7})(?: ?[AP]{2})?[)\]](?=[;,]|$)")
_IMPLIED_BY_ABILITY: dict[str, Values] = {
    **{name: {"undead": True} for name in ("livingdead", "undead", "mortvivant")},
    "construct": {"construct": True},
}


def _movement(text: str) -> Values | None:
    """ "12,5", or "10/20" for a flyer."""
    speeds = [plain_number(part) for part in text.lower().removesuffix("cm").split("/")]
    if len(speeds) > 2 or any(speed is None or not 0 <= speed < 1000 for speed in speeds):
        return None
    return dict(zip(("mov", "flight"), speeds, strict=False))


def _pair(first: str, second: str) -> Column:
    """ "7-9" or "7/9". In "-13" the dash stands for a missing first value."""
    value = rf"(?:({_WHOLE})|{_DASH})?"
    pattern = re.compile(rf"{value} ?(?:{_DASH}|/) ?{value}")

    def read(text: str) -> Values | None:
        if not (found := pattern.fullmatch(text)):
            return None
        numbers = (int(number) if number else None for number in found.groups())
        return dict(zip((first, second), numbers, strict=True))

    expected = Message("two numbers, such as 3/5")
    return Column(f"{first}/{second}", read, expected, {first: None, second: None})


def _courage_or_fear(text: str) -> Values | None:
    """ "5 C" and a bare number are courage. "7F", "Peur 7" and the books' "-7" are fear."""
    word = r"(courage|cou|c|fear|f|peur|p|-)?"
    text = re.sub(_DASH, "-", fold(text)).replace("(", "").replace(")", "")
    found = re.fullmatch(rf"{word} ?({_WHOLE})(?:[.,]0+)? ?(?!-){word}", text)
    if not found or (found[1] and found[3]):
        return None
    return {"cou" if (found[1] or found[3] or "c").startswith("c") else "fear": int(found[2])}


def _courage_and(second: str, text: str) -> Values | None:
    first, slash, last = (part.strip() for part in text.partition("/"))
    if not slash and (found := re.fullmatch(rf"({_WHOLE}) ?{_DASH} ?({_WHOLE})", text)):
        first, slash, last = found[1], "/", found[2]
    values = {} if is_blank(first) else _courage_or_fear(first)
    if values is None or not (is_blank(last) or re.fullmatch(_WHOLE, last)):
        return None
    if not slash and second == "dis":
        return None
    return values if is_blank(last) else {**values, second: int(last)}


def _faith(text: str) -> Values | None:
    """Three aspects, split by dashes or slashes either way, then perhaps a rank."""
    found = re.fullmatch(r"([0-9]) ?[-/\\] ?([0-9]) ?[-/\\] ?([0-9])(?: ?\((\w{1,30})\))?", text)
    if not found:
        return None
    rank = {"rank": RANKS.identify(found[4].lower())} if found[4] else {}
    return {"faith": "/".join(found.groups()[:3]), IMPLIED: rank}


def _any_faith(text: str) -> Values | None:
    """Free text is kept, but not what a spreadsheet made of "1/2/2"."""
    return _faith(text) or (None if LIKE_A_DATE.fullmatch(text) else {"faith": text})


def _abilities(text: str) -> Values:
    names = [name for name in split_list(text) if not is_blank(name)]
    implied: Values = {}
    for name in names:
        for part in name.split(","):
            implied |= _IMPLIED_BY_ABILITY.get(bare(part), {})
    return {"abilities": names, IMPLIED: implied}


def _rank(text: str) -> Values:
    """The books put "Champion" before a character's rank."""
    first, _, rest = text.partition(" ")
    if fold(first) != "champion":
        return {"rank": RANKS.identify(text)}
    return {"rank": RANKS.identify(rest) or None, IMPLIED: {"status": "character"}}


def _character(text: str) -> Values | None:
    flag = read_flag(text)
    return None if flag is None else {IMPLIED: {"status": "character" if flag else "troop"}}


def read_options(text: str) -> Values | None:
    """ "Banner (+10); Horn [5]"."""
    options, at = [], 0
    while found := _OPTION.match(text, at):
        options.append({"name": found[1], "cost": int(found[2])})
        at = found.end()
    return None if text[at:].strip(";, ") else {"options": options}


def show_options(options: list[Values]) -> str:
    return "; ".join(f"{option['name']} (+{option['cost']})" for option in options)


def _unread(text: str) -> Values | None:
    parts = re.split(r"(?:^| \| )([^=|]{1,60})=", text)
    return None if parts[0] else {"unread": dict(zip(parts[1::2], parts[2::2], strict=True))}


def _role() -> Column:
    column = term_column("role", ROLES, {"role": None})
    any_role = ("any", "all", "tous", "tout", "libre")
    return replace(
        column, read=lambda text: column.blank if bare(text) in any_role else column.read(text)
    )


@cache
def profile_layout() -> Layout:
    names = headings("profiles")
    courage = Message("a number, with F after it or a minus before it for fear")
    assumed = {bare(name): key for key in names for name in (names[key][0].en, names[key][0].fr)}
    fear = number_column("fear")
    columns = (
        text_column("name", {}),
        replace(number_column("cost", 0, 1_000_000, unit=r"pa|ap|pts?\.?|points?"), blank={}),
        replace(
            number_column("mov", whole=False), read=_movement, blank={"mov": None, "flight": None}
        ),
        number_column("flight", whole=False, unit="cm"),
        *(number_column(key, -999) for key in ("ini", "att", "str", "def", "res", "aim")),
        replace(number_column("cou"), read=_courage_or_fear, expected=courage),
        replace(fear, read=lambda text: fear.read(text.lstrip(DASHES))),
        *(number_column(key) for key in ("dis", "pow")),
        replace(text_column("faith"), read=_any_faith),
        _pair("att", "str"),
        _pair("def", "res"),
        Column(
            "cou/fear",
            lambda text: _courage_and("fear", text),
            courage,
            {"cou": None, "fear": None},
        ),
        Column(
            "cou/dis",
            lambda text: _courage_and("dis", text),
            Message("two numbers, such as 3/5"),
            {"cou": None, "fear": None, "dis": None},
        ),
        term_column("status", STATUSES, {}),
        term_column("size", SIZES, {}),
        replace(text_column("rank", {}), read=_rank, show=lambda rank: rank and RANKS[rank]),
        _role(),
        text_column("type", {"type": None}),
        number_column("might"),
        term_column("base", BASES, {"base": None}),
        *map(flag_column, TRAITS),
        Column("character", _character, Message("yes or no"), {"status": "troop"}),
        replace(list_column("abilities"), read=_abilities, show=joined_list),
        Column(
            "options",
            read_options,
            Message("options such as “Banner (+10); Horn (+5)”"),
            {"options": []},
            show_options,
        ),
        list_column(
            "assumed", lambda text: assumed.get(bare(text), text), lambda key: str(names[key][0])
        ),
        Column(
            "unread",
            _unread,
            Message("the text that Escarmouche exported"),
            {"unread": {}},
            lambda unread: " | ".join(f"{key}={text}" for key, text in unread.items()),
        ),
        text_column("id", {}),
    )
    return Layout(Message("Alter'Rag profiles"), by_key(columns), names, ("name", "cost"))


def is_confrontation_card(columns: Iterable[str]) -> bool:
    """Other games have an Attack and a Strength too, but not with Courage and Discipline."""
    keys = {key for name in columns for key in profile_layout().recognise(name).split("/")}
    return len(keys & {"mov", "ini", "att", "str", "def", "res", "cou", "dis"}) >= 7


def is_faith(text: str) -> bool:
    return _faith(text) is not None


def meaning_of_types(cells: list[str]) -> str:
    """People head a column "Type" for statuses, roles and ranks too."""
    words = {bare(cell) for cell in cells if not is_blank(cell)}
    for key, vocabulary in (("status", STATUSES), ("role", ROLES), ("rank", RANKS)):
        if words and words <= spellings(vocabulary, key).keys():
            return key
    return "type"
