"""The squares that the players do not see."""

from collections.abc import Iterable, Mapping

from escarmouche.common.values import Value
from escarmouche.warhammer.fight.board.battle_map import MapChange, Run
from escarmouche.warhammer.fight.board.grid import EDGE, Square, Stance


class Fog(Value, frozen=True):
    """Each row is a number, with a bit for each square, so that a vast fog stays small."""

    rows: Mapping[int, int]

    def __contains__(self, square: Square) -> bool:
        return square[0] >= -EDGE and bool(self.rows.get(square[1], 0) >> square[0] + EDGE & 1)

    def hides(self, stance: Stance) -> bool:
        return bool(self.rows) and all(square in self for square in stance.squares)

    def after(self, change: MapChange) -> "Fog":
        rows = dict(self.rows)
        for runs, is_covered in ((change.covered, True), (change.revealed, False)):
            for x, y, length in runs:
                bits = (1 << min(length, EDGE + 1 - x)) - 1 << x + EDGE
                rows[y] = rows.get(y, 0) | bits if is_covered else rows.get(y, 0) & ~bits
        return Fog({y: bits for y, bits in rows.items() if bits})

    @property
    def runs(self) -> tuple[Run, ...]:
        runs = []
        for y, bits in sorted(self.rows.items()):
            while bits:
                first = bits & -bits
                rest = bits & bits + first  # the carry clears the lowest run
                runs.append((first.bit_length() - 1 - EDGE, y, (bits ^ rest).bit_count()))
                bits = rest
        return tuple(runs)


NO_FOG = Fog({})


def fog_of(runs: Iterable[Run]) -> Fog:
    return NO_FOG.after(MapChange(covered=tuple(runs)))


def runs_of(squares: Iterable[Square]) -> tuple[Run, ...]:
    return fog_of((x, y, 1) for x, y in squares if max(abs(x), abs(y)) <= EDGE).runs


def block(corner: Square, opposite: Square) -> tuple[Run, ...]:
    (left, right), (top, bottom) = (
        sorted(max(-EDGE, min(EDGE, each)) for each in pair)
        for pair in zip(corner, opposite, strict=True)
    )
    return tuple((left, y, right - left + 1) for y in range(top, bottom + 1))
