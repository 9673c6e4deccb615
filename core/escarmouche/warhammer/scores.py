"""The fourteen scores of a profile."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import Modifier

Score = Literal["m", "ws", "bs", "s", "t", "w", "i", "a", "dex", "ld", "int", "cl", "wp", "fel"]
ALL_SCORES: tuple[Score, ...] = get_args(Score)

Rating = Annotated[int, Meta(ge=0, le=999)]
Profile = dict[Score, Rating]
Changes = dict[Score, Modifier]


def with_change(changes: Changes, score: Score, amount: int) -> Changes:
    """The changes with one set anew, in profile order and without zeros."""
    merged = {**changes, score: amount}
    return {key: merged[key] for key in ALL_SCORES if merged.get(key)}


def advance_step(score: Score) -> int:
    return 1 if score in ("m", "s", "t", "w", "a") else 10


def missing_scores(profile: Profile, path: str) -> Iterator[InputError]:
    for score in ALL_SCORES:
        if score not in profile:
            yield InputError(Message("This field is required."), f"{path}.{score}")
