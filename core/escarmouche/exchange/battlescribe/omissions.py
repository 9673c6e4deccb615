"""What a catalogue says that the import does not apply."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from escarmouche.alterrag.catalogue.entries import Entry
from escarmouche.common.language import some_of, tr
from escarmouche.exchange.battlescribe.offers import Offers

_NEW_RECRUIT = ("attribute", "formatRule")


def omissions(root: Element, offers: Offers, entries: Iterable[Entry] = ()) -> Iterator[str]:
    if offers.dangling:
        yield tr(
            "Links that lead nowhere were skipped: {names}.", names=some_of([*offers.dangling])
        )
    if offers.circular:
        yield tr(
            "Circular links were followed only once: {names}.", names=some_of([*offers.circular])
        )
    owners: dict[str, dict[str, None]] = defaultdict(dict)
    for entry in entries:
        for construct in entry.unread:
            owners[construct][entry.name or offers.named(entry.target) or "?"] = None
    for construct, names in owners.items():
        yield tr(
            "Not evaluated: “{construct}”, in {names}.",
            construct=construct,
            names=some_of([*names]),
        )
    structures = (each for tag in ("forceEntry", "categoryEntry") for each in root.iter(tag))
    if any(next(each.iter("constraint"), None) is not None for each in structures):
        yield tr("Its limits on whole categories are not applied: Alter'Rag has its own.")
    if unknown := [tag for tag in _NEW_RECRUIT if next(root.iter(tag), None) is not None]:
        yield tr("New Recruit's own additions are not applied: {names}.", names=some_of(unknown))
