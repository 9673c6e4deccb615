"""A BattleScribe 2.03 catalogue of Confrontation cards, read as a faction."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from escarmouche.alterrag.profiles import Faction, Profile
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.text import fold, is_blank, read_number
from escarmouche.exchange.card_cells import COLUMNS, Values
from escarmouche.exchange.documents import Reading
from escarmouche.exchange.files import read_bytes
from escarmouche.exchange.schema import convert

_VALUES_BY_CATEGORY: dict[str, Values] = {
    "troops": {"status": "troop"},
    "characters": {"status": "character"},
    "war machine": {"status": "troop", "rank": "war-machine"},
}
_POINTS = ("points", "pts", "pa", "ap")


def read_catalogue(text: str, *, beside: Path) -> Reading:
    """`beside` is where to look for the game system, should a category have no name here."""
    root = _parse(text)
    _require_catalogue(root)
    warnings: list[str] = []
    categories = _category_names(root, beside)
    profiles: dict[str, Profile] = {}
    for entry, card, name in _cards(root, warnings):
        notes: list[str] = []
        values = {"name": name, **_card_values(card, notes), **_status(entry, categories)}
        values["cost"] = _cost(entry, notes)
        values["assumed"] = [key for key in ("size", "rank", "status") if key not in values]
        # A shared card can belong to several entries, and an id can be repeated or missing.
        values["id"] = key = card.get("id") or name
        while values["id"] in profiles:
            values["id"] = key = f"{key}+"
        try:
            profiles[key] = convert(values, Profile)
        except InputError as error:
            raise error.within(name) from None
        warnings += [labelled(name, note) for note in notes]
    if not profiles:
        raise InputError(
            Message("This catalogue has no Confrontation card (Mov, Ini, Atk-Str, Def-Res…).")
        )
    if guessed := sum("size" in profile.assumed for profile in profiles.values()):
        warnings.append(
            tr(
                "Profiles with no size in the catalogue: {count}. They are assumed to be of normal "
                "size, and those with no rank not to be creatures.",
                count=guessed,
            )
        )
    name = (root.get("name") or "").strip() or tr("Imported faction")
    faction = convert({"name": name, "profiles": list(profiles.values())}, Faction)
    return Reading(faction, tuple(warnings))


def _parse(text: str | bytes) -> Element:
    try:
        root: Element = fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise InputError(Message("XML with a DTD or entities is refused.")) from None
    except ParseError as error:
        line, column = error.position
        place = Message("line {line}, column {column}", line=line, column=column + 1)
        raise InputError(Message("The XML is damaged or cut off."), place) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _require_catalogue(root: Element) -> None:
    if root.tag != "catalogue":
        raise InputError(
            Message("Only a catalogue (.cat) can be imported, and this is “{tag}”.", tag=root.tag)
        )
    version = root.get("battleScribeVersion", "2.03")
    if version < "2.02":
        raise InputError(
            Message(
                "BattleScribe {version} is too old: save the catalogue again with version 2.03.",
                version=version,
            )
        )


def _is_card(profile: Element) -> bool:
    columns = {fold(cell.get("name", "")) for cell in profile.iter("characteristic")}
    return len(columns & COLUMNS.keys()) >= 4


def _cards(root: Element, warnings: list[str]) -> Iterator[tuple[Element, Element, str]]:
    """Each card with its entry, wherever that is nested, and the name to give it."""
    shared = {profile.get("id"): profile for profile in root.iterfind("sharedProfiles/profile")}
    for entry in root.iter("selectionEntry"):
        links = entry.iterfind("infoLinks/infoLink[@type='profile']")
        linked = [shared[link.get("targetId")] for link in links if link.get("targetId") in shared]
        cards = list(filter(_is_card, [*entry.iterfind("profiles/profile"), *linked]))
        entry_name = entry.get("name", "").strip()
        for card in cards:
            # Entries tell variants apart ("Heavy centaur (1)") where their cards do not.
            names = (entry_name, card.get("name", "").strip())
            yield entry, card, next(filter(None, names if len(cards) == 1 else names[::-1]), "?")
        if not cards and entry.get("type") == "model":
            warnings.append(
                labelled(entry_name, tr("No card in this catalogue, so it is left out."))
            )


def _card_values(card: Element, notes: list[str]) -> Values:
    values: Values = {}
    unread: dict[str, str] = {}
    for cell in card.iter("characteristic"):
        column, text = cell.get("name", ""), " ".join((cell.text or "").split())
        if is_blank(text):
            continue
        key, reader = COLUMNS.get(fold(column), (column, lambda _: None))
        if (read := reader(text)) is not None:
            values |= read
        else:
            unread[key] = text
            notes.append(
                tr(
                    "{column} “{text}” could not be read. Its text is kept.",
                    column=column,
                    text=text,
                )
            )
    return {**values, "unread": unread}


def _cost(entry: Element, notes: list[str]) -> int:
    costs = [
        cost
        for cost in entry.iterfind("costs/cost")
        if fold(cost.get("typeId", "")) in _POINTS or fold(cost.get("name", "")) in _POINTS
    ]
    text = costs[0].get("value", "") if costs else "0"
    cost = read_number(text)
    if cost is None or cost < 0:
        notes.append(tr("The cost “{text}” could not be read, and is set to 0.", text=text))
        return 0
    if cost == 0:
        notes.append(tr("It costs 0 AP in the catalogue: enter its real cost."))
    elif cost != ceil(cost):
        notes.append(tr("The cost {text} is rounded up.", text=text))
    changed = {modifier.get("field") for modifier in entry.iterfind("modifiers/modifier")}
    if costs and costs[0].get("typeId") in changed:
        notes.append(tr("The catalogue changes its cost in some cases. The base cost is used."))
    return ceil(cost)


def _named_categories(root: Element) -> dict[str, str]:
    names = {
        link.get("targetId", ""): link.get("name")
        for link in root.iterfind(".//categoryLink[@name]")
    }
    names |= {entry.get("id", ""): entry.get("name") for entry in root.iter("categoryEntry")}
    return {key: fold(name) for key, name in names.items() if name}


def _category_names(root: Element, beside: Path) -> dict[str, str]:
    names = _named_categories(root)
    if all(link.get("targetId") in names for link in root.iter("categoryLink")):
        return names
    for path in sorted(beside.glob("*.[gG][sS][tT]")):
        with suppress(InputError, OSError):  # the statuses are then flagged as assumed
            system = _parse(read_bytes(path))
            if system.get("id") == root.get("gameSystemId"):
                return names | _named_categories(system)
    return names


def _status(entry: Element, categories: dict[str, str]) -> Values:
    links = entry.findall("categoryLinks/categoryLink")
    for link in sorted(links, key=lambda link: link.get("primary") != "true"):
        if values := _VALUES_BY_CATEGORY.get(categories.get(link.get("targetId", ""), "")):
            return values
    return {}
