"""What a judgement finds."""

from dataclasses import dataclass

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
