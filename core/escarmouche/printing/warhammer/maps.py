"""A scene's map on paper: whole on one page, or to scale over several."""

import io
from collections.abc import Iterator

from PIL import Image
from reportlab.lib.colors import Color, black, white
from reportlab.lib.units import inch
from reportlab.lib.utils import ImageReader
from reportlab.platypus import Flowable, PageBreak, Spacer

from escarmouche.common.audience import players_copy
from escarmouche.common.distances import distance_text
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.printing.blocks import RULE, Page
from escarmouche.printing.drawings import Drawing
from escarmouche.printing.typefaces import BOLD, can_draw
from escarmouche.warhammer.fight.board.backdrops import bounds_of, map_picture
from escarmouche.warhammer.fight.board.grid import Square
from escarmouche.warhammer.fight.encounter import Scene

MOST_PAGES = 200
_DOTS_A_POINT = 200 / 72
_GRID_ON_A_PICTURE, _FOG = Color(0, 0, 0, 0.3), Color(0, 0, 0, 0.15)


def picture_of(scene: Scene) -> Image.Image | None:
    picture = scene.backdrop and scene.backdrop.picture
    return Image.open(io.BytesIO(map_picture(picture).jpeg)) if picture else None


class Ground(Drawing):
    """A part of the map: `squares` across and down from `corner`, each `side` points wide."""

    def __init__(
        self,
        scene: Scene,
        picture: Image.Image | None,
        corner: Square,
        squares: Square,
        side: float,
    ) -> None:
        self._scene, self._picture, self._side = scene, picture, side
        (self._left, self._top), (self._across, self._down) = corner, squares
        super().__init__(self._across * side, self._down * side)
        self.hAlign = "CENTER"

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._left) * self._side, self.height - (y - self._top) * self._side

    def draw(self) -> None:
        side, canvas = self._side, self.canv
        canvas.saveState()
        frame = canvas.beginPath()
        frame.rect(-0.5, -0.5, self.width + 1, self.height + 1)
        canvas.clipPath(frame, stroke=0)
        self._draw_picture()
        self.pen(0.3, _GRID_ON_A_PICTURE if self._picture else RULE, RULE)
        if side > 3:
            canvas.grid(
                *([n * side for n in range(count + 1)] for count in (self._across, self._down))
            )
        for x, y in self._scene.obstacles:
            if self._holds(x, y, x + 1, y + 1):
                canvas.rect(*self._at(x, y + 1), side, side, fill=1)
        self._draw_fog()
        self._draw_walls()
        self._draw_captions()
        canvas.restoreState()

    def _holds(self, x1: float, y1: float, x2: float, y2: float) -> bool:
        is_across = max(x1, x2) >= self._left and min(x1, x2) <= self._left + self._across
        return is_across and max(y1, y2) >= self._top and min(y1, y2) <= self._top + self._down

    def _draw_picture(self) -> None:
        """Draw only the part of the picture that is in view, so that a page prints quickly."""
        place, picture = self._scene.backdrop, self._picture
        if not (place and picture):
            return
        left, top = max(place.x, self._left), max(place.y, self._top)
        right = min(place.x + place.width, self._left + self._across)
        bottom = min(place.y + place.height, self._top + self._down)
        if right <= left or bottom <= top:
            return
        wide, high = picture.width / place.width, picture.height / place.height
        box = (
            (left - place.x) * wide,
            (top - place.y) * high,
            min(picture.width, (right - place.x) * wide),
            min(picture.height, (bottom - place.y) * high),
        )
        dots = min(wide, self._side * _DOTS_A_POINT)
        size = max(1, round((right - left) * dots)), max(1, round((bottom - top) * dots))
        picture.resize(size, box=box).save(part := io.BytesIO(), "JPEG", quality=88)
        extent = (right - left) * self._side, (bottom - top) * self._side
        self.canv.drawImage(ImageReader(part), *self._at(left, bottom), *extent)

    def _draw_fog(self) -> None:
        self.canv.setFillColor(_FOG)
        for x, y, length in self._scene.fog:
            if self._holds(x, y, x + length, y + 1):
                self.canv.rect(*self._at(x, y + 1), length * self._side, self._side, 0, 1)

    def _draw_walls(self) -> None:
        """A door is a white bar within a black one, with an S if secret. A window is thinner."""
        width = max(0.8, self._side / 16)
        for wall in self._scene.walls:
            if self._holds(wall.x1, wall.y1, wall.x2, wall.y2):
                self.canv.setLineCap(0 if wall.door or wall.window else 1)
                strokes = [(1.0, black), (0.5, white)] if wall.window else [(1.0, black)]
                for thickness, ink in ((2.4, black), (1.4, white)) if wall.door else strokes:
                    self.pen(width * thickness, ink)
                    self.canv.line(*self._at(wall.x1, wall.y1), *self._at(wall.x2, wall.y2))
                if wall.secret:
                    x, y = self._at((wall.x1 + wall.x2) / 2, (wall.y1 + wall.y2) / 2)
                    self.pen(0.5, black)
                    self.canv.circle(x, y, 4.5, fill=1)
                    self.write("S", x, y - 2.3, 6.5, BOLD)

    def _draw_captions(self) -> None:
        size = max(6, min(14, self._side / 2.5))
        for each in self._scene.captions:
            text = "".join(letter if can_draw(letter, BOLD) else "?" for letter in each.text[:80])
            (x, y), half = (
                self._at(each.x, each.y),
                self.canv.stringWidth(text, BOLD, size) / 2 + 3,
            )
            self.pen(0.4, black)
            self.canv.roundRect(x - half, y - size * 0.7, 2 * half, size * 1.4, 2, fill=1)
            self.write(text, x, y - size * 0.33, size, BOLD)


class _Plan(Ground):
    """The whole map, cut into its numbered pages."""

    tiles: tuple[tuple[Square, Square], ...] = ()

    def draw(self) -> None:
        super().draw()
        for number, ((x, y), (across, down)) in enumerate(self.tiles, 1):
            self.pen(1.2, black)
            self.canv.rect(*self._at(x, y + down), across * self._side, down * self._side)
            middle = self._at(x + across / 2, y + down / 2)
            self.canv.circle(*middle, 10, fill=1)
            self.write(str(number), middle[0], middle[1] - 3.5, 10, BOLD)


def to_scale(scene: Scene, page: Page) -> Iterator[Flowable]:
    """An inch to the square, for miniatures. It has no token, and no secret."""
    scene = players_copy(scene)
    bounds = bounds_of(scene, with_fighters=False) or bounds_of(scene, with_fighters=True)
    if bounds is None:
        raise InputError(Message("There is no map to print."))
    (left, top), (right, bottom) = bounds
    across, down = int(page.width // inch), int((page.height - 24) // inch)
    columns, rows = range(left, right + 1, across), range(top, bottom + 1, down)
    if (count := len(columns) * len(rows)) > MOST_PAGES:
        raise InputError(
            Message(
                "This map would take {count} pages, and the most is {most}.",
                count=count,
                most=MOST_PAGES,
            )
        )
    picture, squares = picture_of(scene), (right + 1 - left, bottom + 1 - top)
    side = min(page.width / squares[0], (page.height - 130) / squares[1], inch / 2)
    plan = _Plan(scene, picture, (left, top), squares, side)
    plan.tiles = tuple(
        ((x, y), (min(across, right + 1 - x), min(down, bottom + 1 - y)))
        for y in rows
        for x in columns
    )
    scale = tr("{distance} to the square", distance=distance_text(scene.scale))
    yield from page.masthead(scene.name, f"Warhammer JdR  ·  {scale}")
    yield page.text(
        tr(
            "Print at actual size, for squares of one inch (25.4 mm). Cut along the edges, and lay "
            "the sheets out as below."
        )
    )
    yield from (Spacer(0, 8), plan)
    for number, (corner, size) in enumerate(plan.tiles):
        row, column = divmod(number, len(columns))
        title = tr(
            "Sheet {number}: row {row}, column {column}",
            number=number + 1,
            row=row + 1,
            column=column + 1,
        )
        tile = Ground(scene, picture, corner, size, inch)
        tile.hAlign = "LEFT"
        yield from (PageBreak(), page.text(title), Spacer(0, 4), tile)
