"""The drawn parts of a sheet: the body, the wound track, boxes to tick and lines for pencil."""

import io
from collections.abc import Mapping

from reportlab.lib.colors import Color, black, white
from reportlab.lib.utils import ImageReader
from reportlab.platypus import Flowable

from escarmouche.common.language import tr
from escarmouche.common.portraits import portrait_from
from escarmouche.common.text import with_minus
from escarmouche.printing.blocks import GREY, RULE, SHADE
from escarmouche.printing.typefaces import BOLD, SANS
from escarmouche.warhammer.character import silhouette
from escarmouche.warhammer.character.armour import Protection
from escarmouche.warhammer.character.wounds import band_text
from escarmouche.warhammer.locations import ALL_LOCATIONS, Location, rolls_text
from escarmouche.warhammer.terms import LOCATIONS


class Drawing(Flowable):
    def __init__(self, width: float = 0, height: float = 0) -> None:
        super().__init__()
        self.width, self.height = width, height

    def write(
        self, text: str, x: float, y: float, size: float, font: str = SANS, colour: Color = black
    ) -> None:
        self.canv.setFillColor(colour)
        self.canv.setFont(font, size)
        self.canv.drawCentredString(x, y, text)

    def pen(self, width: float, line: Color, fill: Color = white) -> None:
        self.canv.setLineWidth(width)
        self.canv.setStrokeColor(line)
        self.canv.setFillColor(fill)


class BodyFigure(Drawing):
    """Darker where the armour is thicker. With no armour given, the boxes are left to fill in."""

    WIDTH = 196

    def __init__(self, armour: Mapping[Location, Protection]) -> None:
        super().__init__(self.WIDTH, 156)
        self._armour = armour

    def _at(self, point: silhouette.Point) -> silhouette.Point:
        scale = self.height / silhouette.HEIGHT
        return self.width / 2 + (point[0] - silhouette.WIDTH / 2) * scale, self.height - point[
            1
        ] * scale

    def draw(self) -> None:
        for location, outline in silhouette.OUTLINES.items():
            cover = self._armour.get(location)
            tone = 1 - 0.11 * min(6, cover.points + (0.5 if cover.leather else 0)) if cover else 1
            path = self.canv.beginPath()
            path.moveTo(*self._at(outline[0]))
            for first, second, end in silhouette.curves(outline):
                path.curveTo(*self._at(first), *self._at(second), *self._at(end))
            path.close()
            self.pen(0.8, black, Color(tone, tone, tone))
            self.canv.drawPath(path, fill=1)
        for location in ALL_LOCATIONS:
            self._label(location)

    def _label(self, location: Location) -> None:
        side, level, target = silhouette.LABELS[location]
        x, y = self.width / 2 + side * (self.width / 2 - 26), self._at((0, level))[1]
        self.pen(0.4, GREY, black)
        self.canv.line(x, y, *self._at(target))
        self.canv.circle(*self._at(target), 1.1, stroke=0, fill=1)
        self.pen(0.7, black)
        self.canv.roundRect(x - 25.5, y - 17, 51, 34, 3, fill=1)
        self.write(LOCATIONS[location], x, y + 8.5, 6.8, BOLD, GREY)
        if cover := self._armour.get(location):
            self.write(cover.notation, x, y - 4.5, 10 if cover.leather else 13, BOLD)
        self.write(rolls_text(location), x, y - 13.5, 6.5, SANS, GREY)


class WoundTrack(Drawing):
    """A column for each fifth, with a box for each wound. Its last box is the ladder's mark."""

    MOST_BOXES = 12
    _PER_LINE = 4

    def __init__(
        self, width: float, ladder: tuple[int, ...], *, lost: int = 0, blank: bool = False
    ) -> None:
        self._ladder, self._lost, self._blank = ladder, lost, blank
        step = ladder[0] - ladder[1]
        self._boxes = step if 0 < step <= self.MOST_BOXES else 1
        super().__init__(width, 17 + 15 * -(-self._boxes // self._PER_LINE) + 3)

    def draw(self) -> None:
        column = self.width / 5
        for fifths, mark in enumerate(self._ladder[1:], 1):
            left = (fifths - 1) * column
            self.pen(0, SHADE, SHADE)
            self.canv.rect(left + 1, self.height - 13, column - 2, 13, stroke=0, fill=1)
            band = band_text(fifths)
            title = tr("Critical {band}", band=band) if band else tr("No critical")
            self.write(title, left + column / 2, self.height - 9, 7, BOLD)
            self._draw_boxes(left + column / 2, mark)

    def _draw_boxes(self, centre: float, mark: int) -> None:
        pitch = 15 if self._boxes > 1 or self._ladder[0] < 100 else 22
        for index in range(self._boxes):
            left_after = mark + self._boxes - 1 - index
            line, place = divmod(index, self._PER_LINE)
            x = centre + pitch * (place - min(self._boxes, self._PER_LINE) / 2) + 1
            y = self.height - 30 - 15 * line
            is_mark = left_after == mark
            self.pen(1.2 if is_mark else 0.5, black)
            self.canv.roundRect(x, y, pitch - 2, 13, 1.5)
            if self._blank:
                continue
            number = with_minus(left_after)
            self.write(number, x + pitch / 2 - 1, y + 4, 7, BOLD if is_mark else SANS, GREY)
            if left_after >= self._ladder[0] - self._lost:
                self.canv.line(x, y, x + pitch - 2, y + 13)


class TickBoxes(Drawing):
    """Small boxes in groups of five, of which the first `ticked` are filled."""

    def __init__(self, count: int, *, per_line: int = 20, ticked: int = 0) -> None:
        across = min(count, per_line)
        super().__init__(across * 7 + (across - 1) // 5 * 2, 8.5 * -(-count // per_line) + 1)
        self._count, self._per_line, self._ticked = count, per_line, ticked

    def draw(self) -> None:
        for index in range(self._count):
            line, place = divmod(index, self._per_line)
            self.pen(0.5, GREY, GREY if index < self._ticked else white)
            self.canv.rect(
                place * 7 + place // 5 * 2, self.height - 8.5 * (line + 1), 5.6, 5.6, fill=1
            )


class PencilLines(Drawing):
    """Rules whatever is left of the page."""

    PITCH = 16

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self.width, self.height = aW, max(0, aH // self.PITCH * self.PITCH)
        return self.width, self.height

    def draw(self) -> None:
        self.pen(0.4, RULE)
        for y in range(0, int(self.height), self.PITCH):
            self.canv.line(0, y, self.width, y)


class SideEnd(PencilLines):
    """Ends a sheet's front. If that has run over onto the back, the back goes on from there."""

    MOST_LEFT_ON_A_FRONT = 440

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self.width, self.height = aW, max(0, aH) if aH < self.MOST_LEFT_ON_A_FRONT else 0
        return self.width, self.height

    def draw(self) -> None:
        self.canv.translate(0, self.height % self.PITCH)
        self.height -= self.height % self.PITCH
        super().draw()


class Portrait(Drawing):
    """A frame, left empty for a drawing if there is no picture."""

    WIDTH = 88

    def __init__(self, picture: bytes) -> None:
        super().__init__(self.WIDTH, 100)
        self._picture = picture

    def draw(self) -> None:
        if self._picture:
            image = ImageReader(io.BytesIO(portrait_from(self._picture)))
            self.canv.drawImage(image, 0, 0, self.width, self.height, preserveAspectRatio=True)
        else:
            self.pen(0.4, RULE)
            self.canv.rect(0, 0, self.width, self.height)
