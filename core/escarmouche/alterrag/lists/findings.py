"""What a judgement finds."""

from collections.abc import Iterable
from dataclasses import dataclass

from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.open_values import (
    Topic,
    choices_for,
    open_key,
    open_topics,
    question_on,
)
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.common.language import Message


@dataclass(frozen=True, slots=True)
class Finding:
    """A violation or a warning. `unit` is None for the army; `involved` lists units to look at."""

    code: str
    message: Message
    unit: int | None = None
    involved: tuple[int, ...] = ()
    # For a limit, by how many points, units or picks it is missed.
    gap: int = 0
    # For a catalogue's limit, the members concerned: each a unit's number and its own.
    lines: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Question:
    """An open value that a rule depends on, in the `involved` units."""

    profile: Profile
    topic: Topic
    message: Message
    involved: tuple[int, ...] = ()

    @property
    def choices(self) -> dict[str, Message]:
        has_answers = self.topic != "rules" or any(each.unread for each in self.profile.rules)
        return choices_for(self.profile, self.topic) if has_answers else {}

    @property
    def facts(self) -> dict[str, str]:
        key = open_key(self.profile, self.topic)
        return {"profile": self.profile.id, "field": key, "message": str(self.message)}


def questions_on(profiles: Iterable[Profile]) -> list[Question]:
    """The first that each one leaves open, whatever the list."""
    return [
        Question(card, topic, question_on(card, topic))
        for card in map(examined, profiles)
        for topic in open_topics(card)[:1]
    ]
