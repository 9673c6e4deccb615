"""Rolls are kept beside a document. They are no edit, so undo never takes one back."""

from collections.abc import Sequence
from typing import Any

import msgspec

from escarmouche.common.chronicle import Engine
from escarmouche.common.referee import Answer
from escarmouche.common.rolls import Roll
from escarmouche.common.turns import Attempt
from escarmouche.library.storage import Library

_MOST_KEPT = 200


def kept_rolls(library: Library, document_id: str) -> list[Roll]:
    """The latest first."""
    return msgspec.json.decode(library.preference(f"rolls {document_id}") or "[]", type=list[Roll])


def keep_rolls(library: Library, document_id: str, rolls: Sequence[Roll]) -> None:
    kept = [*rolls, *kept_rolls(library, document_id)][:_MOST_KEPT]
    library.set_preference(f"rolls {document_id}", msgspec.json.encode(kept).decode())


def kept_attempt(library: Library, fight_id: str, engine: Engine[Any]) -> Attempt | None:
    """The action of a fight that was under way, or called off, when it was last open."""
    try:
        text = library.preference(f"roll in progress {fight_id}") or ""
        number, held = msgspec.json.decode(text, type=tuple[int, dict[str, Any]])
        answers = msgspec.convert(held["answers"], tuple[Answer, ...])
        action = held["action"] and msgspec.convert(held, engine.turn).action
    except msgspec.MsgspecError:
        return None
    return Attempt(action, number, answers)


def keep_attempt(library: Library, fight_id: str, attempt: Attempt | None) -> None:
    text = ""
    if attempt:
        held = {"action": attempt.action, "answers": attempt.answers, "events": ()}
        text = msgspec.json.encode((attempt.turn, held)).decode()
    library.set_preference(f"roll in progress {fight_id}", text)
