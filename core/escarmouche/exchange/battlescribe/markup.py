"""Parsing the XML, and reading an element the same way in every format version."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import bare
from escarmouche.exchange.limits import DEEPEST_NESTING, MOST_XML_TAGS, too_deep
from escarmouche.exchange.sources import Values

ENTRIES = ("selectionEntry", "entry")
GROUPS = ("selectionEntryGroup", "entryGroup")
_CHOICES = ("selectionEntries", "entries", "selectionEntryGroups", "entryGroups", "entryLinks")
_POINTS = ("points", "point", "pts", "pt", "pa", "ap")
_VALUES_BY_CATEGORY: dict[str, Values] = {
    **{name: {"status": "troop"} for name in ("troops", "troupes")},
    **{name: {"status": "character"} for name in ("characters", "personnages", "champions")},
    **{
        name: {"status": "troop", "rank": "war-machine"}
        for name in ("warmachine", "warmachines", "machinesdeguerre")
    },
}


def _refuse_dtd(*_: object) -> None:
    raise InputError(Message("XML with a DTD or entities is refused."))


def parse(text: str) -> Element:
    """The root, with no namespace on any tag."""
    if text.count("<") > MOST_XML_TAGS:
        raise InputError(Message("The XML has more than {count} tags.", count=MOST_XML_TAGS))
    # Expat itself, since ElementTree's parser cannot stop at a DTD, where entities are declared.
    parser, builder = expat.ParserCreate(), TreeBuilder()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_dtd
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        place = Message("line {line}, column {column}", line=error.lineno, column=error.offset + 1)
        raise InputError(Message("The XML is damaged or cut off."), place) from None
    root = builder.close()
    level = [root]
    for _ in range(DEEPEST_NESTING):
        level = [child for element in filter(len, level) for child in element[:]]
    if level:
        raise too_deep()
    for element in root.iter() if ":" in root.tag else ():
        element.tag = element.tag.rpartition(":")[2]
    return root


def name_of(element: Element, attribute: str = "name") -> str:
    return " ".join(element.get(attribute, "").split())[:500]


def within(element: Element, *containers: str) -> list[Element]:
    found: list[Element] = []
    for part in element[:]:  # much quicker than iterating the element itself
        if part.tag in containers:
            found += part[:]
    return found


def choices(element: Element) -> Iterator[Element]:
    """Entries, groups, and links to either."""
    for child in within(element, *_CHOICES, "links"):
        if child.tag != "link" or child.get("linkType", "").startswith("entry"):
            yield child


def info_links(element: Element) -> Iterator[Element]:
    for child in within(element, "infoLinks", "links"):
        if child.get("linkType", child.get("type")) in ("profile", "infoGroup", "rule"):
            yield child


def characteristics(profile: Element) -> dict[str, str]:
    return {
        cell.get("name", ""): " ".join((cell.get("value") or cell.text or "").split())
        for cell in profile.iter("characteristic")
    }


@lru_cache(maxsize=64)
def is_points(name: str, key: str) -> bool:
    return bare(name) in _POINTS or bare(key) in _POINTS


def points_text(element: Element, container: str = "costs", old: str = "points") -> str | None:
    """Other currencies, such as a magician's gems, are no price."""
    for cost in within(element, container):
        if is_points(cost.get("name", ""), cost.get("typeId") or cost.get("costTypeId", "")):
            return cost.get("value", "")
    return element.get(old)


def cost_type(cost: Element) -> str:
    return cost.get("typeId") or cost.get("costTypeId") or cost.get("id", "")


def settle_currency(files: Iterable[Element]) -> list[str]:
    """If the files have a single currency, take it as points whatever its name, and warn of it."""
    costs = [
        each
        for file in files
        for tag in ("costType", "cost", "costLimit")
        for each in file.iter(tag)
    ]
    distinct = {(each.get("name"), cost_type(each)): each for each in costs}
    kinds = {(name_of(each), key) for (_, key), each in distinct.items()}
    names = {name for name, _ in kinds if name}
    if len(names) > 1 or any(is_points(*each) for each in kinds):
        return []
    for each in costs:
        each.set("name", "points")
    return [
        tr("Its only cost is “{name}”, which is taken as army points.", name=name) for name in names
    ]


def decimal(text: str | None) -> Decimal | None:
    with suppress(InvalidOperation):
        number = Decimal((text or "").replace(",", "."))
        if number.is_finite() and number.copy_abs() <= 1_000_000:
            return number
    return None


def category_ids(element: Element) -> list[str | None]:
    """The primary category comes first."""
    links = sorted(within(element, "categoryLinks"), key=lambda link: link.get("primary") != "true")
    own = filter(None, (element.get("categoryId"), element.get("categoryEntryId")))
    return [*(link.get("targetId") for link in links), *own]


def category_values(name: str) -> Values:
    return _VALUES_BY_CATEGORY.get(bare(name), {})
