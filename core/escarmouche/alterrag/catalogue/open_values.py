"""The values that a card leaves open: the question on each, and what an answer sets."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.profiles import Answers, Faction, Profile, Size, Status
from escarmouche.alterrag.catalogue.signs import ability_of
from escarmouche.alterrag.catalogue.updates import FIELDS, edited_by_hand
from escarmouche.alterrag.terms import SIZES, STATUSES
from escarmouche.common.language import Message, verbatim
from escarmouche.common.text import bare

# "kind" is whether it is mounted, a creature or on foot. "rules" are those not evaluated.
Topic = Literal["cost", "status", "kind", "size", "rules"]
Answer = str | int

_KINDS = {
    "mounted": Message("Mounted"),
    "creature": Message("A creature"),
    "foot": Message("On foot"),
}
_KEYS: dict[Topic, tuple[str, ...]] = {
    "cost": ("cost",),
    "status": ("status",),
    "kind": ("cavalry", "rank"),
    "size": ("size",),
}


def open_topics(card: Profile) -> list[Topic]:
    return [topic for topic, keys in _KEYS.items() if any(key in card.assumed for key in keys)]


def open_key(card: Profile, topic: Topic) -> str:
    """The key, in files, that the question is about."""
    return next((key for key in _KEYS.get(topic, ()) if key in card.assumed), topic)


def choices_for(card: Profile, topic: Topic) -> dict[str, Message]:
    """A price has none, as it is typed."""
    if topic == "kind":
        is_open = {"mounted": "cavalry" in card.assumed, "creature": "rank" in card.assumed}
        return {key: name for key, name in _KINDS.items() if key == "foot" or is_open[key]}
    if topic == "rules":
        return {"ignore": Message("It makes no difference")}
    if topic == "size":
        return {key: verbatim(SIZES.term(key)) for key in get_args(Size)}
    if topic == "status":
        return {key: verbatim(STATUSES.term(key)) for key in get_args(Status)}
    return {}


def question_on(card: Profile, topic: Topic) -> Message:
    if topic == "cost":
        return Message("{name}: the catalogue gives no price. What does it cost?", name=card.name)
    if topic == "status":
        return Message("{name}: a troop, an independent, or a character?", name=card.name)
    if topic == "size":
        return Message("{name}: what size is it?", name=card.name)
    if "rank" not in card.assumed:
        return Message("{name}: mounted, or on foot?", name=card.name)
    if "cavalry" not in card.assumed:
        return Message("{name}: a creature, or on foot?", name=card.name)
    return Message("{name}: mounted, a creature, or on foot?", name=card.name)


def values_of(card: Profile, topic: Topic, answer: Answer) -> dict[str, Any]:
    """What an answer sets, by key."""
    if topic == "kind":
        values: dict[str, Any] = {"cavalry": answer == "mounted"}
        if "rank" in card.assumed:
            values["rank"] = "creature" if answer == "creature" else None
        return values | (
            {"size": "large"} if answer == "mounted" and "size" in card.assumed else {}
        )
    if topic == "status" and answer == "character" and ability_of(card, "leadership"):
        return {"status": answer, "commander": True}
    return {topic: answer}


def settled(card: Profile, values: Mapping[str, Any]) -> Profile:
    card = examined(card)
    return replace(
        card,
        assumed=tuple(key for key in card.assumed if key not in values),
        **{FIELDS[key]: value for key, value in values.items()},
    )


def answered(card: Profile, topic: Topic, answer: Answer) -> Profile:
    """The card with this answer. It is unchanged if that value is not open."""
    if topic == "rules":
        rules = tuple(replace(each, unread=()) if each.unread else each for each in card.rules)
        return card if rules == card.rules else replace(card, rules=rules)
    known = examined(card)
    return settled(known, values_of(known, topic, answer)) if topic in open_topics(known) else card


def with_profiles_answered(faction: Faction, profiles: Iterable[Profile]) -> Faction:
    """An answer counts as set by hand, so that the catalogue's next version keeps it."""
    changed = {each.id: each for each in profiles}
    before = (examined(each) if each.id in changed else each for each in faction.profiles)
    faction = replace(faction, profiles=tuple(before))
    return edited_by_hand(faction, tuple(changed.get(each.id, each) for each in faction.profiles))


def answers_of(card: Profile, keys: Iterable[str]) -> Answers:
    given = tuple(keys)
    values = {FIELDS[key]: getattr(card, FIELDS[key]) for key in given}
    return Answers(id=card.id, name=card.name, given=given, **values)


def with_answers(card: Profile, answers: Answers) -> Profile:
    known = (key for key in answers.given if key in FIELDS and key not in ("id", "name"))
    values = {key: getattr(answers, FIELDS[key]) for key in known if hasattr(answers, FIELDS[key])}
    return settled(
        card, {key: each for key, each in values.items() if (key, each) != ("cost", None)}
    )


def with_open_values_of(card: Profile, other: Profile) -> Profile:
    """What is open in a card, as another copy of it has settled it."""
    other = examined(other)
    keys: list[str] = [key for key in examined(card).assumed if key not in other.assumed]
    if "status" in keys:
        keys.append("commander")
    return with_answers(card, answers_of(other, keys)) if keys else card


def answers_for(card: Profile, sheet: Iterable[Answers]) -> Answers | None:
    """By its id, or else by its name, as a catalogue's update may change either."""
    named = None
    for each in sheet:
        if each.id == card.id:
            return each
        named = named or (each if bare(each.name) == bare(card.name) else None)
    return named
