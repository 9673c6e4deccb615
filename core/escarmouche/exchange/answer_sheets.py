"""A faction's answers as a small file, which holds none of the publisher's figures."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.differences import differences
from escarmouche.alterrag.catalogue.open_values import (
    answers_for,
    answers_of,
    with_answers,
    with_open_values_of,
)
from escarmouche.alterrag.catalogue.profiles import ANSWER_KEYS, Answers, Faction, Profile
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.linking import linked_faction
from escarmouche.alterrag.tournament.event import Event
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, some_of, tr
from escarmouche.common.text import bare
from escarmouche.common.values import Document, Many, Name, Value
from escarmouche.documents.codec import parsed_json, pretty_json
from escarmouche.documents.schema import convert
from escarmouche.exchange.sources import AnswersSource

_KIND = "alterrag-answers"


class _Sheet(Value, frozen=True, kw_only=True):
    version: Annotated[int, msgspec.Meta(ge=1, le=1)] = 1
    faction: Name
    profiles: Many[dict[str, Any]]


def answer_sheet(faction: Faction) -> bytes:
    """What was set by hand, less the prices."""
    rows = []
    for card in faction.profiles:
        own = faction.by_hand.get(card.id, ())
        if keys := [key for key in ANSWER_KEYS if key in own]:
            values = msgspec.to_builtins(answers_of(card, keys))
            rows.append({key: values[key] for key in ("id", "name", *keys)})
    if not rows:
        raise InputError(Message("No size, status or role has been set in this faction yet."))
    return pretty_json({"kind": _KIND, "version": 1, "faction": faction.name, "profiles": rows})


def read_answer_sheet(text: str) -> AnswersSource:
    sheet = convert(parsed_json(text), _Sheet)
    answers, unknown = [], list[str]()
    for at, row in enumerate(sheet.profiles):
        given = {key: row[key] for key in row if key in ("id", "name", *ANSWER_KEYS)}
        unknown += (f"profiles[{at}].{key}" for key in row if key not in given)
        try:
            keys = [key for key in given if key in ANSWER_KEYS]
            answers.append(convert({"id": "?", **given, "given": keys}, Answers))
        except InputError as error:
            raise error.within(f"profiles[{at}]") from None
    warnings = (tr("Unknown key “{key}”, ignored.", key=key) for key in unknown)
    return AnswersSource(name=sheet.faction, answers=tuple(answers), warnings=tuple(warnings))


def _faction_for(source: AnswersSource, factions: Mapping[str, Faction]) -> str:
    def claim(key: str) -> tuple[bool, int]:
        found = sum(bool(answers_for(card, source.answers)) for card in factions[key].profiles)
        return found > 0 and bare(factions[key].name) == bare(source.name), found

    best = (
        source.target_id if source.target_id in factions else max(factions, key=claim, default="")
    )
    if not best or not claim(best)[1]:
        message = Message(
            "These answers are for “{name}”. Import its catalogue first.", name=source.name
        )
        raise InputError(message)
    return best


def after_reading(
    source: AnswersSource, held: Mapping[str, Document]
) -> tuple[dict[str, Document], list[str], list[str]]:
    """The faction, its lists and events with the answers, what changes, and any warning."""
    factions = {key: each for key, each in held.items() if isinstance(each, Faction)}
    key = _faction_for(source, factions)
    faction = factions[key]
    ids = {card.id for card in faction.profiles}
    found = {
        card.id: answers
        for card in faction.profiles
        if (answers := answers_for(card, source.answers))
        and (answers.id == card.id or answers.id not in ids)
    }

    def revised(cards: tuple[Profile, ...]) -> tuple[Profile, ...]:
        return tuple(
            with_answers(each, found[each.id]) if each.id in found else each for each in cards
        )

    marks = {
        at: tuple(dict.fromkeys((*faction.by_hand.get(at, ()), *each.given)))
        for at, each in found.items()
    }
    after = replace(faction, profiles=revised(faction.profiles), by_hand=faction.by_hand | marks)
    documents: dict[str, Document] = {key: after}
    for at, army in held.items():
        if (
            isinstance(army, Army)
            and not army.frozen_reason
            and linked_faction(army, factions) == key
        ):
            cards = revised(army.profiles)
            if cards != army.profiles:
                documents[at] = replace(army, profiles=cards)
    answered = {card.id: card for card in after.profiles if card.id in found}
    for at, event in held.items():
        if isinstance(event, Event) and any(each.stands_for(faction) for each in event.factions):
            cards = tuple(
                with_open_values_of(each, answered[each.id]) if each.id in answered else each
                for each in event.profiles
            )
            if cards != event.profiles:
                documents[at] = replace(event, profiles=cards)
    changes = [
        labelled(new.name, " · ".join(differences(examined(old), new)) or tr("Confirmed"))
        for old, new in zip(faction.profiles, after.profiles, strict=True)
        if new.id in found
    ]
    strangers = [each.name for each in source.answers if each not in found.values()]
    warning = tr("The faction has no profile “{name}”.", name=some_of(strangers))
    return documents, changes, [warning] if strangers else []
