"""The rules that each profile of a catalogue takes with it."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.entries import POINTS, Entry, reached_from
from escarmouche.alterrag.catalogue.offers import followed
from escarmouche.alterrag.catalogue.option_lists import Listings, options_in
from escarmouche.exchange.battlescribe import magic
from escarmouche.exchange.battlescribe.entries import Entries
from escarmouche.exchange.battlescribe.offers import Choice, Offers
from escarmouche.exchange.sources import Values


class ProfileRules:
    """`libraries` are the linked catalogues, by the name of their link."""

    def __init__(
        self,
        files: list[Element],
        libraries: dict[Element, str],
        called: dict[Element, Element],
        offers: Offers,
    ) -> None:
        self._offers, self._entries = offers, Entries(files, offers)
        for element, marker in called.items():
            magic.attach(element, marker, self._entries)
        self._libraries = magic.Libraries(libraries, self._entries)
        self._listings: Listings = {}
        self.used: dict[str, Entry] = {}

    def _whole(self, choice: Choice, cards: Sequence[Element] = ()) -> Entry:
        target = choice.target
        entry = (
            self._entries.without(target, cards) if len(cards) == 1 else self._entries.of(target)
        )
        return entry if choice.link is None else followed(self._entries.of(choice.link), entry)

    def _without_models(self, keys: tuple[str, ...], depth: int = 0) -> Iterator[str]:
        """A unit's own models are figures here, not options."""
        for key in keys if depth < 20 else ():
            entry = self._entries.get(key)
            entry = self._entries.get(entry.target) if entry.target else entry
            held = entry.children if entry.kind == "group" else ()
            if (inner := tuple(self._without_models(held, depth + 1))) != held:
                yield from inner
            elif entry.kind not in ("model", "unit"):
                yield key

    def _within_unit(self, entry: Entry, unit: Entry) -> Entry:
        """A model takes its unit's options. Alter'Rag's own rules set the unit's size."""
        limits = [each for each in unit.constraints if each.scope != "parent"]
        return replace(
            entry,
            hidden=entry.hidden or unit.hidden,
            collective=True,
            categories=(*unit.categories, unit.id, *entry.categories),
            constraints=tuple(each for each in entry.constraints if each.scope != "parent"),
            modifiers=tuple(
                each
                for each in (*unit.modifiers, *entry.modifiers)
                if each.field == "hidden" or each in entry.modifiers
            ),
            children=(*entry.children, *self._without_models(unit.children)),
            texts=entry.texts + unit.texts,
            unread=entry.unread + unit.unread + (("constraint unit",) if limits else ()),
        )

    def of(
        self, choice: Choice, cards: list[Element], unit: Choice | None, *, is_an_option: bool
    ) -> Values:
        """A profile that is an option of another one is hidden: it cannot be fielded alone."""
        entry = self._whole(choice, cards)
        if entry.kind == "unit":
            entry = replace(entry, children=tuple(self._without_models(entry.children)))
        entry = replace(entry, collective=False)
        if unit:
            entry = self._within_unit(entry, self._whole(unit))
        if is_an_option:
            entry = replace(entry, hidden=True, modifiers=(), constraints=())
        own = [self._entries.text(card, entry.name) for card in cards if entry.texts]
        limits = entry.constraints + self._entries.cost_limits
        fields = {
            "name",
            "hidden",
            *self._entries.currencies.values(),
            *(each.id for each in limits),
        }
        entry = replace(
            entry,
            costs={key: cost for key, cost in entry.costs.items() if key != POINTS},
            constraints=limits,
            modifiers=tuple(each for each in entry.modifiers if each.field in fields),
            texts=tuple(each for each in entry.texts if each not in own),
        )
        rules = reached_from(entry, self._entries.get)
        if libraries := self._libraries.for_profile(rules):
            entry = replace(entry, children=entry.children + libraries)
            rules = reached_from(entry, self._entries.get)
        self.used.update((each.id, each) for each in rules if each.unread)
        return {"rules": rules, "options": options_in(rules, self._listings)}
