"""An encounter on paper: its map, its order, and a card for each fighter whose figures it has."""

from collections.abc import Iterator

from msgspec.structs import replace
from reportlab.lib.colors import black, white
from reportlab.platypus import Flowable, Spacer

from escarmouche.common.distances import distance_text
from escarmouche.common.language import labelled, tr
from escarmouche.printing.blocks import DARK, GREY, SHADE, Page
from escarmouche.printing.typefaces import BOLD
from escarmouche.printing.warhammer import creature_cards
from escarmouche.printing.warhammer.maps import Ground, picture_of
from escarmouche.reports.warhammer.encounter import order_lines
from escarmouche.warhammer.character.wording import item_title
from escarmouche.warhammer.fight.board.backdrops import bounds_of
from escarmouche.warhammer.fight.board.grid import FACINGS
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.gear.money import money_text


class Map(Ground):
    """Fighters bear the numbers of their cards. The first side is white, and the others dark."""

    def __init__(self, encounter: Encounter, width: float) -> None:
        (left, top), (right, bottom) = bounds_of(encounter, with_fighters=True) or ((0, 0), (0, 0))
        wide, high = (0, 0) if encounter.backdrop else (2, 1)  # the margins
        squares = right - left + 1 + 2 * wide, bottom - top + 1 + 2 * high
        side = min(28, width / squares[0], (400 if encounter.backdrop else 260) / squares[1])
        super().__init__(encounter, picture_of(encounter), (left - wide, top - high), squares, side)

    def draw(self) -> None:
        super().draw()
        seen = set()
        for number, fighter in enumerate(self._scene.fighters, 1):
            self._token(number, fighter, second=(fighter.x, fighter.y) in seen)
            seen.add((fighter.x, fighter.y))

    def _token(self, number: int, fighter: Fighter, *, second: bool) -> None:
        radius = self._side * {"small": 0.2, "normal": 0.36, "large": 0.8}[fighter.size]
        shift = (0.22 if second else -0.22) if fighter.size == "small" else 0
        x, y = self._at(fighter.stance.centre[0] + shift, fighter.stance.centre[1] + shift)
        is_light = fighter.side == self._scene.fighters[0].side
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
    if bounds_of(encounter, with_fighters=True):
        yield from (Spacer(0, 4), Map(encounter, page.width))
    if not any(each.is_unknown for each in encounter.fighters) and (
        order := order_lines(encounter)
    ):
        yield from page.heading(tr("Order"))
        yield from map(page.text, order)
    yield from page.notes(encounter.notes)
    if encounter.loot:
        yield from page.heading(tr("Loot"))
    for find in encounter.loot:
        held = (find.item and item_title(find.item), find.money and money_text(find.money))
        words = ", ".join(str(each) for each in held if each)
        yield page.text(labelled(find.place, words) if find.place else words)
    if encounter.fighters:
        yield from page.heading(tr("Fighters"))
    cards = []
    for number, each in enumerate(encounter.fighters, 1):
        if each.is_unknown:
            yield page.text(f"{number}. {each.label} ({each.side})")
            continue
        marks = (tr("hidden") if each.hidden else "", tr("minion") if each.minion else "")
        traits = ", ".join(filter(None, (each.side, *marks)))
        cards.append(
            replace(
                each.character,
                name=f"{number}. {each.label} ({traits})",
                notes=each.character.gm_notes,
                rulings=encounter.rulings,
            )
        )
    yield Spacer(0, 4)
    yield from creature_cards.blocks(cards, page)
