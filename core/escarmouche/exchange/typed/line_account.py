"""A reader's account of a typed text. A line that it says nothing of was not understood."""

from collections.abc import Sequence

from escarmouche.common.language import Message
from escarmouche.common.text import bare, shortened
from escarmouche.exchange.sources import LineReading

NOT_UNDERSTOOD, _LAYOUT = Message("Not understood"), Message("Layout")


class LineAccount:
    """`plain` are the same lines without their markup, if they have any."""

    def __init__(self, lines: Sequence[str], plain: Sequence[str] = ()) -> None:
        self._lines, self._plain = lines, plain or lines
        self._meanings: dict[int, tuple[Message, bool]] = {}

    def mark(self, number: int, meaning: Message, *, doubtful: bool = False) -> None:
        self._meanings[number] = meaning, doubtful

    def _reading(self, number: int, line: str) -> LineReading:
        if number in self._meanings:
            return LineReading(number, line, *self._meanings[number])
        has_words = bool(bare(self._plain[number - 1]))
        return LineReading(number, line, NOT_UNDERSTOOD if has_words else _LAYOUT, has_words)

    def readings(self) -> tuple[LineReading, ...]:
        return tuple(self._reading(*each) for each in enumerate(self._lines, 1) if each[1])


def partly(meaning: Message) -> Message:
    return Message("{meaning}, and words that were left out", meaning=meaning)


def cited(lines: Sequence[LineReading]) -> list[str]:
    """The number and the first words of each doubtful line."""
    return [f"{each.number} ({shortened(each.text, 40)})" for each in lines if each.doubtful]
