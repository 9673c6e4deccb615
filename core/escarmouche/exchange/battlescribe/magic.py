"""Spells and miracles, which catalogues keep apart from those who use them.

In BattleScribe a magician carries a marker, which reveals his book among the army's entries.
Here the book goes under that marker, and so becomes one of his own groups of options.
"""

from collections.abc import Sequence
from functools import cached_property
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.entries import (
    POINTS,
    Constraint,
    Entry,
    reached_from,
)
from escarmouche.exchange.battlescribe import markup
from escarmouche.exchange.battlescribe.entries import Entries
from escarmouche.exchange.battlescribe.offers import Offers

_ONE = (
    Constraint(type="min", value=1, shared=False),
    Constraint(type="max", value=1, shared=False),
)
_MAGIC = ("spell", "miracle")


def _marker_of(element: Element, offers: Offers) -> Element | None:
    """The one entry that both reveals this hidden root entry and makes it compulsory."""
    if element.get("hidden") != "true":
        return None
    modifiers = markup.within(element, "modifiers")
    minimums = {
        each.get("id")
        for each in markup.within(element, "constraints")
        if each.get("type") == "min"
    }
    causes = {
        each.get("childId") for one in modifiers for each in one.iter() if each.get("childId")
    }
    is_called = any(each.get("field") in minimums for each in modifiers)
    return offers.element(causes.pop()) if is_called and len(causes) == 1 else None


def called_entries(files: Sequence[Element], offers: Offers) -> dict[Element, Element]:
    """Each root entry that comes with a marker, and that marker."""
    roots = (each for file in files for each in markup.choices(file))
    return {each: marker for each in roots if (marker := _marker_of(each, offers)) is not None}


def attach(element: Element, marker: Element, entries: Entries) -> None:
    """A book becomes a group. Anything with a price or a card, such as a familiar, stays whole."""
    entry, holder = entries.of(element), entries.of(marker)
    is_book = not (entry.texts or entry.costs)
    entries.put(
        replace(
            entry,
            kind="group" if is_book else "upgrade",
            hidden=False,
            constraints=() if is_book else _ONE,
            modifiers=tuple(each for each in entry.modifiers if each.field == POINTS),
            categories=(),
        )
    )
    entries.put(replace(holder, children=(*holder.children, entry.id)))


def _kinds(entries: Sequence[Entry]) -> set[str]:
    return {text.kind for each in entries for text in each.texts if text.kind in _MAGIC}


def allowance_of(rules: Sequence[Entry]) -> set[str]:
    """The currencies of a negative cost on the model, or on a choice that it must make."""
    by_id = {each.id: each for each in rules}
    links = (by_id[key] for key in rules[0].children if key in by_id)
    groups = (by_id.get(each.target, each) for each in links)
    choices = (
        by_id.get(key, rules[0])
        for group in groups
        if group.kind == "group" and any(each.type == "min" for each in group.constraints)
        for key in group.children
    )
    costs = (cost for each in (rules[0], *choices) for cost in each.costs.items())
    return {key for key, amount in costs if amount < 0} - {POINTS}


def has_nothing_to_cast(rules: Sequence[Entry]) -> bool:
    return bool(allowance_of(rules)) and not _kinds(rules)


class Libraries:
    """A magician whom the catalogue gives no book is offered all of its library's paths."""

    def __init__(self, libraries: dict[Element, str], entries: Entries) -> None:
        self._files, self._entries = libraries, entries

    @cached_property
    def _groups(self) -> list[tuple[str, set[str], set[str]]]:
        """The id of each library's group, its kinds of magic and the currencies that they cost."""
        groups = []
        for file, name in self._files.items():
            paths = map(self._entries.of, markup.within(file, "sharedSelectionEntryGroups"))
            held = {path.id: reached_from(path, self._entries.get) for path in paths}
            spells = [each for own in held.values() for each in own if _kinds([each])]
            group = Entry(
                id=f"{file.get('id', '')[:200]}+all",
                name=name,
                kind="group",
                children=tuple(key for key, own in held.items() if _kinds(own)),
                assumed=True,
            )
            self._entries.put(group)
            costs = {key for each in spells for key in each.costs} - {POINTS}
            groups.append((group.id, _kinds(spells), costs))
        return groups

    def for_profile(self, rules: Sequence[Entry]) -> tuple[str, ...]:
        allowed = allowance_of(rules)
        if not allowed:
            return ()
        known = _kinds(rules)
        return tuple(
            key for key, kinds, costs in self._groups if costs & allowed and not kinds & known
        )
