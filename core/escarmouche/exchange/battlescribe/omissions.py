"""What a catalogue says that the import does not apply."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from escarmouche.common.language import Message, some_of, tr
from escarmouche.exchange.battlescribe import markup
from escarmouche.exchange.battlescribe.offers import Offers

_TITLES = {
    "cost": Message("Modifiers of a cost, so the base cost is used"),
    "characteristic": Message("Modifiers of a profile"),
    "hidden": Message("Modifiers that hide or show an entry"),
    "other": Message("Modifiers of a limit, a name or a category"),
    "constraint": Message("Constraints on how many may be taken"),
}
# Version 1.15 writes its constraints as attributes. These values mean that there is none.
_OLD_LIMITS = [
    (f"{bound}{scope}", neutral)
    for bound, neutral in (("min", 0), ("max", -1))
    for scope in ("Selections", "InForce", "InRoster", "Points")
]
_NEW_RECRUIT = ("association", "localConditionGroup", "attribute", "formatRule")


def _kind(modifier: Element, owner: Element, currencies: set[str | None]) -> str:
    field = modifier.get("field")
    if field in currencies:
        return "cost"
    if field == "hidden" or modifier.get("type") in ("hide", "show"):
        return "hidden"
    return "characteristic" if owner.tag in ("profile", "infoLink") else "other"


def omissions(root: Element, offers: Offers) -> Iterator[str]:
    if offers.dangling:
        yield tr(
            "Links that lead nowhere were skipped: {names}.", names=some_of([*offers.dangling])
        )
    if offers.circular:
        yield tr(
            "Circular links were followed only once: {names}.", names=some_of([*offers.circular])
        )
    currencies = {
        "points",
        *(cost.get("typeId") or cost.get("costTypeId") for cost in root.iter("cost")),
    }
    owners: dict[str, Counter[str]] = defaultdict(Counter)
    is_old = root.get("battleScribeVersion", "2").startswith("1")
    for owner in root.iter():
        if owner.get("id") is None or not (len(owner) or is_old):
            continue
        name = markup.name_of(owner) or offers.named(owner.get("targetId")) or "?"
        for part in owner:
            if part.tag == "constraints" and len(part):
                owners["constraint"][name] += len(part)
            elif part.tag in ("modifiers", "modifierGroups"):
                for modifier in part.iter("modifier"):
                    owners[_kind(modifier, owner, currencies)][name] += 1
        for key, neutral in _OLD_LIMITS if is_old else ():
            if markup.decimal(owner.get(key)) not in (None, neutral):
                owners["constraint"][name] += 1
    for kind, title in _TITLES.items():
        if names := owners.get(kind):
            yield tr(
                "Not applied: {what} ({count}). They concern: {names}.",
                what=title,
                count=names.total(),
                names=some_of(list(names)),
            )
    if unknown := [tag for tag in _NEW_RECRUIT if next(root.iter(tag), None) is not None]:
        yield tr("New Recruit's own additions are not applied: {names}.", names=some_of(unknown))
