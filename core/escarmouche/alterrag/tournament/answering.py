"""An answer to an open value, kept wherever the question could come up again."""

from collections.abc import Mapping

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.open_values import (
    Answer,
    answered,
    answers_for,
    answers_of,
    values_of,
    with_answers,
    with_profiles_answered,
)
from escarmouche.alterrag.catalogue.profiles import Faction, Profile
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.findings import Question
from escarmouche.alterrag.tournament.event import Event
from escarmouche.common.text import bare
from escarmouche.common.values import Document


def card_id(card: Profile) -> str:
    """An event or an ally's place in a list may have added to it."""
    return card.id.partition("@")[0].rstrip("+")


def _is_about(question: Question, card: Profile) -> bool:
    asked = question.profile
    return card_id(card) == card_id(asked) and bare(card.name) == bare(asked.name)


def _answered(
    cards: tuple[Profile, ...], question: Question, answer: Answer
) -> tuple[Profile, ...]:
    return tuple(
        answered(each, question.topic, answer) if _is_about(question, each) else each
        for each in cards
    )


def _at_the_event(event: Event, question: Question, answer: Answer) -> Event:
    card = question.profile
    if question.topic == "rules" or any(each.id == card.id for each in event.profiles):
        return replace(event, profiles=_answered(event.profiles, question, answer))
    old = answers_for(card, event.answers)
    keys = dict.fromkeys((*(old.given if old else ()), *values_of(card, question.topic, answer)))
    new = answers_of(
        answered(with_answers(card, old) if old else card, question.topic, answer), keys
    )
    return replace(event, answers=(*(each for each in event.answers if each is not old), new))


def after_answering(
    documents: Mapping[str, Document], question: Question, answer: Answer
) -> dict[str, Document]:
    """The factions, lists and events that change, by id. A submitted list stays frozen."""
    changed: dict[str, Document] = {}
    for key, document in documents.items():
        if isinstance(document, Event):
            changed[key] = _at_the_event(document, question, answer)
        elif isinstance(document, Faction | Army) and not document.frozen_reason:
            cards = _answered(document.profiles, question, answer)
            pairs = zip(document.profiles, cards, strict=True)
            if new := [after for before, after in pairs if after is not before]:
                # A catalogue's next version may change its rules, and so asks about them again.
                changed[key] = (
                    with_profiles_answered(document, new)
                    if isinstance(document, Faction) and question.topic != "rules"
                    else replace(document, profiles=cards)
                )
    return changed
