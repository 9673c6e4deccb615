"""A catalogue's entries, groups and links, as the rules that profiles carry."""

from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from escarmouche.alterrag.catalogue.entries import ANY, POINTS, Constraint, Entry, Text
from escarmouche.alterrag.catalogue.weapons import weapon_named
from escarmouche.exchange.battlescribe import markup
from escarmouche.exchange.battlescribe.markup import cost_type, name_of
from escarmouche.exchange.battlescribe.offers import Offers
from escarmouche.exchange.battlescribe.rules import Rules, amount, is_neutral
from escarmouche.exchange.battlescribe.texts import text_of

_KINDS: dict[str | None, Any] = {
    "model": "model",
    "unit": "unit",
    "mount": "model",
    "crew": "model",
}
_ADDITIONS = {"associations": "association", "localConditionGroups": "localConditionGroup"}


def _currencies(files: Sequence[Element]) -> dict[str, str]:
    """The key of each cost type: "points" for the price, else its name."""
    names: dict[str, str] = {}
    for tag in ("costType", "cost"):
        for cost in (each for file in files for each in file.iter(tag)):
            if (key := cost_type(cost)) not in names:
                names[key] = name_of(cost)
    keys = {
        key: POINTS if len(names) == 1 or markup.is_points(name, key) else name or key[:200]
        for key, name in names.items()
    }
    return {"points": POINTS} | keys


class Entries:
    """Reads each entry on first use. `files` are the catalogue and the files that it uses."""

    def __init__(self, files: Sequence[Element], offers: Offers) -> None:
        self._offers = offers
        self.currencies = _currencies(files)
        forces = {
            each.get("id", "")
            for file in files
            for tag in ("forceEntry", "forceType")
            for each in file.iter(tag)
        }
        self._rules = Rules(self.currencies, forces, offers)
        self._modified = {each.get("field") for file in files for each in file.iter("modifier")}
        self._keys: dict[Element, str] = {}
        self._elements: dict[str, Element] = {}
        self._entries: dict[str, Entry] = {}
        self._texts: dict[tuple[Element, str], Text | None] = {}
        # The game system's limits on its other currencies, which bind the whole list.
        self.cost_limits = tuple(
            Constraint(
                type="max", id=key, field=name, scope="roster", of=ANY, deep=True, value=most
            )
            for file in files
            for each in markup.within(file, "costTypes")
            if (name := self.currencies[key := cost_type(each)]) != POINTS
            and (most := amount(each.get("defaultCostLimit")) or 0) > 0
        )

    def key(self, element: Element) -> str:
        """Its id, made unique."""
        if element not in self._keys:
            key = element.get("id", "")[:200].strip() or "?"
            owner = self._offers.element(key)
            if key in self._elements or (owner is not None and owner is not element):
                key = f"{key}+{len(self._keys)}"
            self._keys[element], self._elements[key] = key, element
        return self._keys[element]

    def get(self, key: str) -> Entry:
        if key not in self._entries:
            self._entries[key] = self._read(self._elements[key], key)
        return self._entries[key]

    def put(self, entry: Entry) -> None:
        self._entries[entry.id] = entry

    def of(self, element: Element) -> Entry:
        return self.get(self.key(element))

    def without(self, element: Element, cards: Sequence[Element]) -> Entry:
        """A profile's own entry needs no text for its cards, which are slow to read."""
        key = self.key(element)
        return self._entries.get(key) or self._read(element, key, cards)

    def _costs(self, element: Element) -> dict[str, float]:
        costs = {POINTS: amount(element.get("points"))} if "points" in element.attrib else {}
        for cost in markup.within(element, "costs"):
            costs[self.currencies.get(cost_type(cost), POINTS)] = amount(cost.get("value"))
        is_link = "targetId" in element.attrib  # a link's 0 replaces its target's price
        return {key: cost or 0 for key, cost in costs.items() if cost or is_link}

    @staticmethod
    def _categories(element: Element) -> tuple[str, ...]:
        keys = markup.category_ids(element)
        return tuple(key[:200] for key in keys if key and key != "(No Category)")

    def text(self, info: Element, owner: str) -> Text | None:
        if (info, owner) not in self._texts:
            self._texts[info, owner] = text_of(info, owner)
        return self._texts[info, owner]

    def _texts_of(
        self, element: Element, owner: str, unread: list[str], cards: Sequence[Element]
    ) -> Iterator[Text]:
        infos = self._offers.infos(element)
        for info in (*infos, *markup.within(element, "infoLinks")):
            if markup.within(info, "modifiers", "modifierGroups"):
                unread.append(f"modifier {info.tag}")
        for info in infos:
            is_shown = info not in cards and info.get("hidden") != "true"
            if is_shown and (text := self.text(info, owner)):
                yield text

    def _read(self, element: Element, key: str, cards: Sequence[Element] = ()) -> Entry:
        target = self._offers.element(element.get("targetId"))
        is_hidden, is_collective = (
            element.get(each) == "true" for each in ("hidden", "collective")
        )
        if target is not None and not len(element) and "categoryId" not in element.attrib:
            return Entry(
                id=key, target=self.key(target), hidden=is_hidden, collective=is_collective
            )
        name = name_of(element if target is None else target)
        unread = [
            _ADDITIONS[part.tag] for part in element[:] if part.tag in _ADDITIONS and len(part)
        ]
        constraints, modifiers = self._rules.read(element, target, unread)
        children = (choice.parts[0] for choice in self._offers.children_of(element))
        kind: Any = (
            "group" if element.tag in markup.GROUPS else _KINDS.get(element.get("type"), "upgrade")
        )
        return Entry(
            id=key,
            name=name if target is None else "",
            kind=kind,
            target="" if target is None else self.key(target),
            hidden=is_hidden,
            collective=is_collective and kind == "upgrade",
            costs=self._costs(element),
            categories=self._categories(element),
            constraints=tuple(
                each for each in constraints if each.id in self._modified or not is_neutral(each)
            ),
            modifiers=modifiers,
            children=tuple(map(self.key, children)),
            default=(element.get("defaultSelectionEntryId") or element.get("defaultEntryId", ""))[
                :200
            ],
            weapon=weapon_named(name) if target is None and kind == "upgrade" else None,
            texts=tuple(self._texts_of(element, name, unread, cards)),
            unread=tuple(dict.fromkeys(unread)),
        )
