"""Material Design icons, from qtawesome's font file: importing qtawesome slows the start."""

from functools import cache

import msgspec
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPixmap

from escarmouche.common.fonts import package_folder
from escarmouche_gui.widgets.theme import colour


@cache
def _glyphs() -> tuple[str, dict[str, str]]:
    folder = package_folder("qtawesome") / "fonts"
    loaded = QFontDatabase.addApplicationFont(str(next(folder.glob("materialdesignicons6*.ttf"))))
    names = next(folder.glob("materialdesignicons6*.json")).read_bytes()
    return QFontDatabase.applicationFontFamilies(loaded)[0], msgspec.json.decode(names)


@cache
def _icon_font(size: int) -> QFont:
    font = QFont(_glyphs()[0])
    font.setPixelSize(size)
    return font


def draw_icon(
    painter: QPainter, rect: QRect | QRectF, name: str, ink: QColor, size: int = 16
) -> None:
    codes = _glyphs()[1]
    painter.save()
    painter.setFont(_icon_font(size))
    painter.setPen(ink)
    painter.drawText(QRectF(rect), Qt.AlignmentFlag.AlignCenter, chr(int(codes[name], 16)))
    painter.restore()


def icon(name: str, tone: str = "muted", size: int = 16) -> QIcon:
    """`tone` is one of the theme's colours, or "white"."""
    return _icon(
        name, "white" if tone == "white" else colour(tone).name(), colour("faint").name(), size
    )


@cache
def _icon(name: str, ink: str, disabled_ink: str, size: int) -> QIcon:
    made = QIcon()
    for mode, shade in ((QIcon.Mode.Normal, ink), (QIcon.Mode.Disabled, disabled_ink)):
        for pixels in (size, 2 * size):
            pixmap = QPixmap(pixels, pixels)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                draw_icon(painter, pixmap.rect(), name, QColor(shade), pixels)
            made.addPixmap(pixmap, mode)
    return made
