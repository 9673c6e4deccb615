"""The columns of Warhammer creatures, careers and gear, and the entries that rows make."""

import re
from dataclasses import replace
from functools import cache, partial
from typing import Literal

from msgspec import structs, to_builtins

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import bare, split_list
from escarmouche.common.vocabulary import Term
from escarmouche.content.entries import Entry
from escarmouche.documents.schema import convert
from escarmouche.exchange.sources import Values
from escarmouche.exchange.spreadsheets.columns import (
    Column,
    Layout,
    by_key,
    flag_column,
    headings,
    list_column,
    number_column,
    spellings,
    term_column,
    text_column,
)
from escarmouche.warhammer.character.career_notation import Subject, line_read, line_shown
from escarmouche.warhammer.character.training import identify_kind, kind_name
from escarmouche.warhammer.content.catalogue import (
    ENTRY_TYPES,
    TableName,
    Tables,
    entry_name,
    reference_to,
    shipped,
)
from escarmouche.warhammer.content.entries import Creature
from escarmouche.warhammer.gear.items import Armour, Handling, Missile, Weapon
from escarmouche.warhammer.gear.money import money_text, read_money
from escarmouche.warhammer.scores import ALL_SCORES
from escarmouche.warhammer.terms import (
    CATEGORIES,
    CLASSES,
    ITEM_KINDS,
    LOCATIONS,
    MATERIALS,
    MISSILE_TYPES,
    RACES,
    SCORE_NAMES,
    SCORES,
    SIZES,
)
from escarmouche.warhammer.traits import identify_trait, trait_name

ImportedTable = Literal["creatures", "careers", "gear"]

_PARTS = {"weapon": Weapon, "missile": Missile, "armour": Armour}
_SCORE_FIELD = {"creatures": "profile", "careers": "scheme"}
_TERMS = ("name", "note", "attack")
# Scores that only the second edition has.
_SECOND_EDITION = {"ag", "agi", "sb", "tb", "bf", "be", "mag"}
FOOTNOTE = "[%*♦†‡]+"


def refuse_second_edition(words: list[str], place: Message | str) -> None:
    names = {bare(word) for word in words}
    if names & _SECOND_EDITION and names & {"ws", "cc", "sb", "bf"} and len(names) > 3:
        message = Message(
            "This is a second-edition profile (Ag, SB, TB). Only the first edition can be read."
        )
        raise InputError(message, place)


def _names(section: str) -> dict[str, tuple[Term, list[str]]]:
    scores: dict[str, tuple[Term, list[str]]] = {
        key: (SCORES.term(key), [SCORE_NAMES.term(key).en, SCORE_NAMES.term(key).fr])
        for key in ALL_SCORES
    }
    return headings(section) | scores


def _references(key: str, table: TableName) -> Column:
    """The cell is kept too, since a character's names are matched more freely."""
    column = list_column(
        key,
        lambda text: reference_to(shipped(table), text),
        lambda text: entry_name(shipped(table), text),
    )
    return replace(column, read=lambda text: {**(column.read(text) or {}), f"{key} cell": text})


def _sheet_columns() -> tuple[Column, ...]:
    lists = (text_column(key, most=100_000) for key in ("careers", "former_careers", "spells"))
    counts = (number_column(key, 0, 9_999) for key in ("magic_points", "fate", "insanity"))
    age = number_column("age", 0, 9_999, unit="ans|years(?: old)?")
    return *lists, *counts, age, text_column("alignment"), text_column("sex")


def _career_lines(key: str, subject: Subject) -> Column:
    tables = Tables()
    return list_column(
        key, partial(line_read, tables, subject), partial(line_shown, tables, subject)
    )


def _dice_column(key: str) -> Column:
    return replace(text_column(key), read=lambda text: {key: re.sub(r"\s", "", text.upper())})


def _last_columns() -> tuple[Column, ...]:
    return text_column("note", most=100_000), list_column("assumed"), text_column("id", {})


@cache
def creature_layout(*, as_sheets: bool = False) -> Layout:
    columns = (
        text_column("name", {}),
        text_column("race"),
        *(number_column(key, blank=None if key == "w" else 0, unit=FOOTNOTE) for key in ALL_SCORES),
        term_column("size", SIZES, {}),
        text_column("attack"),
        number_column("damage", -999, blank=0),
        flag_column("natural"),
        _references("skills", "skills"),
        _references("trappings", "gear"),
        number_column("natural_armour", 0, 99, blank=0),
        list_column("traits", identify_trait, trait_name),
        *(_sheet_columns() if as_sheets else ()),
        *_last_columns(),
    )
    title = Message("Warhammer characters") if as_sheets else Message("Warhammer creatures")
    return Layout(title, by_key(columns), _names("sheet"), ("name", *ALL_SCORES))


@cache
def career_layout() -> Layout:
    columns = (
        text_column("name", {}),
        term_column("class", CLASSES, {"class": None}),
        flag_column("advanced"),
        *(number_column(key, -999, blank=0, unit=FOOTNOTE) for key in ALL_SCORES),
        _career_lines("skills", "skills"),
        _career_lines("trappings", "gear"),
        _career_lines("exits", "careers"),
        _career_lines("entered_from", "careers"),
        list_column("races", RACES.identify, RACES.__getitem__),
        text_column("variant_of"),
        flag_column("needs_variant"),
        number_column("level", 0, 9_999, blank=0),
        _dice_column("magic_points"),
        number_column("first_spells", 0, 20, blank=0),
        *_last_columns(),
    )
    return Layout(Message("Warhammer careers"), by_key(columns), _names("careers"))


def _price(text: str) -> Values | None:
    try:
        return {"price": sous} if (sous := read_money(text)) >= 0 else None
    except InputError:
        return None


def _covers(text: str) -> Values | None:
    ids = spellings(LOCATIONS)
    both = {"arms": "arm", "bras": "arm", "legs": "leg", "jambes": "leg"}
    places: list[str] = []
    for word in map(bare, split_list(text)):
        if word not in ids and word not in both:
            return None
        places += [ids[word]] if word in ids else [f"right-{both[word]}", f"left-{both[word]}"]
    return {"covers": places}


@cache
def gear_layout() -> Layout:
    """A blank cell of a weapon, missile or armour is None, so that it says nothing of the kind."""

    def flag(key: str) -> Column:
        return replace(flag_column(key), blank={key: None})

    columns = (
        text_column("name", {}),
        term_column("kind", ITEM_KINDS, {}, "item_kind"),
        number_column("weight", 0, 1_000_000, blank=0, whole=False),
        Column(
            "price",
            _price,
            Message("a sum such as “14 GC 5 SS”"),
            {"price": 0},
            lambda sous: money_text(sous).replace("\u00a0", " "),
        ),
        _dice_column("price_dice"),
        replace(
            text_column("category"),
            read=lambda text: {"category": CATEGORIES.identify(text)},
            show=CATEGORIES.__getitem__,
        ),
        flag_column("specialist"),
        list_column("training", identify_kind, kind_name),
        flag_column("two_handed"),
        *(number_column(key, -999) for key in ("damage", "hit", "parry", "initiative")),
        flag("can_parry"),
        flag("natural"),
        term_column("type", MISSILE_TYPES, {"type": None}),
        number_column("strength", -999),
        flag("thrown"),
        *(
            number_column(key, 0, 9_999)
            for key in ("short", "long", "extreme", "reload", "ammunition")
        ),
        term_column("material", MATERIALS, {"material": None}),
        replace(
            list_column("covers", name=LOCATIONS.__getitem__),
            read=_covers,
            blank={"covers": None},
            expected=Message("locations such as “Head; Arms”"),
        ),
        *_last_columns(),
    )
    return Layout(Message("Warhammer gear"), by_key(columns), headings("gear"))


def flattened(entry: Entry, table: TableName) -> Values:
    """An entry by the keys of its columns."""
    values: Values = to_builtins(entry)
    values |= {key: str(getattr(entry, key)) for key in _TERMS if key in values}
    if table == "gear":
        values["kind"] = "other"
        values |= structs.asdict(getattr(entry, "handling", None) or Handling())
        for kind in _PARTS:
            if values.pop(kind) is not None:
                values |= {"kind": kind, **structs.asdict(getattr(entry, kind))}
        return values
    if isinstance(entry, Creature):
        values["natural_armour"] = sum(each.armour_points() for each in entry.effects)
    scores = values.pop(_SCORE_FIELD[table])
    return {**values, **scores}


def _gear_part(values: Values) -> Values:
    """If the row gives no kind of gear, infer it from the cells that are filled."""
    parts = {
        kind: {key: values[key] for key in part.__struct_fields__ if values.get(key) is not None}
        for kind, part in _PARTS.items()
    }
    used = [kind for kind, part in parts.items() if any(part.values())]
    kind = values.get("kind") or next((each for each in (*used, *parts) if parts[each]), "other")
    if set(used) - {kind}:
        raise InputError(Message("This row mixes a melee weapon, a missile weapon or an armour."))
    parts["missile"].setdefault("type", "other")
    return {kind: parts[kind]} if kind in parts else {}


def assembled(given: Values, table: TableName, old: Entry | None) -> Entry:
    """What the row leaves out stays as it was, and so does a name in the other language."""
    known = flattened(old, table) if old else {}
    values = known | given
    for key in (key for key in _TERMS if key in values):
        term, text = getattr(old, key, Term()), values[key]
        values[key] = to_builtins(term if text and term.is_named(text) else term.renamed(text))
    if "assumed" not in given:
        values["assumed"] = [key for key in values.get("assumed", ()) if key not in given]
    if (points := values.get("natural_armour", 0)) != known.get("natural_armour", 0):
        others = [each for each in values.get("effects", ()) if each["effect"] != "armour"]
        values["effects"] = [*others, {"effect": "armour", "points": points}] if points else others
    if table == "gear":
        values |= _gear_part(values)
        handling = {key: values[key] for key in Handling.__struct_fields__ if values.get(key)}
        values["handling"] = handling or None
    else:
        kept = (key for key in ALL_SCORES if values.get(key) or table == "creatures")
        values[_SCORE_FIELD[table]] = {key: values.get(key, 0) for key in kept}
    return convert({**values, "id": old.id if old else given["id"]}, ENTRY_TYPES[table])
