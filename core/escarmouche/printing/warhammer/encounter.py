"""An encounter for the game master: its map, its order, and a card for each fighter."""

from collections.abc import Iterator

from msgspec.structs import replace
from reportlab.lib.colors import black, white
from reportlab.platypus import Flowable, Spacer

from escarmouche.common.distances import distance_text
from escarmouche.common.language import labelled, tr
from escarmouche.printing.blocks import DARK, GREY, RULE, SHADE, Page
from escarmouche.printing.drawings import Drawing
from escarmouche.printing.typefaces import BOLD
from escarmouche.printing.warhammer import creature_cards
from escarmouche.reports.warhammer.encounter import order_of
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.grid import FACINGS


class Map(Drawing):
    """Fighters bear the numbers of their cards. The first side is white, and the others dark."""

    def __init__(self, encounter: Encounter, width: float) -> None:
        squares = [
            *encounter.obstacles,
            *(square for each in encounter.fighters for square in each.stance.squares),
        ]
        xs, ys = zip(*squares, strict=True)
        self._left, self._top = min(xs) - 2, min(ys) - 1
        self._across, self._down = max(xs) - self._left + 3, max(ys) - self._top + 2
        self._side = min(28, width / self._across, 260 / self._down)
        self._encounter = encounter
        super().__init__(self._across * self._side, self._down * self._side)
        self.hAlign = "CENTER"

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._left) * self._side, self.height - (y - self._top) * self._side

    def draw(self) -> None:
        side = self._side
        self.pen(0.3, RULE, RULE)
        if side > 3:
            self.canv.grid(
                [n * side for n in range(self._across + 1)],
                [n * side for n in range(self._down + 1)],
            )
        for x, y in self._encounter.obstacles:
            self.canv.rect(*self._at(x, y + 1), side, side, fill=1)
        seen = set()
        for number, fighter in enumerate(self._encounter.fighters, 1):
            self._token(number, fighter, second=(fighter.x, fighter.y) in seen)
            seen.add((fighter.x, fighter.y))

    def _token(self, number: int, fighter: Fighter, *, second: bool) -> None:
        radius = self._side * {"small": 0.2, "normal": 0.36, "large": 0.8}[fighter.size]
        shift = (0.22 if second else -0.22) * (fighter.size == "small")
        x, y = self._at(fighter.stance.centre[0] + shift, fighter.stance.centre[1] + shift)
        is_light = fighter.side == self._encounter.fighters[0].side
        self.canv.saveState()
        self.canv.translate(x, y)
        self.canv.rotate(-45 * FACINGS.index(fighter.facing))
        self.pen(2.4, black)
        self.canv.line(0, 0, 0, radius + self._side * 0.13)
        self.pen(
            0.8,
            GREY if fighter.hidden else black,
            SHADE if fighter.hidden else white if is_light else DARK,
        )
        self.canv.circle(0, 0, radius, fill=1)
        self.canv.restoreState()
        size = min(11, radius * 1.1)
        self.write(
            str(number),
            x,
            y - size * 0.35,
            size,
            BOLD,
            black if is_light or fighter.hidden else white,
        )


def blocks(encounter: Encounter, page: Page) -> Iterator[Flowable]:
    scale = tr("{distance} to the square", distance=distance_text(encounter.scale))
    yield from page.masthead(encounter.name, f"Warhammer JdR  ·  {scale}")
    if encounter.fighters:
        yield from (Spacer(0, 4), Map(encounter, page.width))
        yield from page.heading(tr("Order"))
        order = (
            labelled(phase, ", ".join(labels)) for phase, labels in order_of(encounter).items()
        )
        yield from (page.text(line) for line in order)
    yield from page.notes(encounter.notes)
    if encounter.fighters:
        yield from page.heading(tr("Fighters"))
    cards = []
    for number, each in enumerate(encounter.fighters, 1):
        traits = ", ".join(
            filter(None, (each.side, each.hidden * tr("hidden"), each.minion * tr("minion")))
        )
        cards.append(
            replace(
                each.character,
                name=f"{number}. {each.label} ({traits})",
                notes="",
                rulings=encounter.rulings,
            )
        )
    yield from creature_cards.blocks(cards, page)
