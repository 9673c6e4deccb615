"""Colours, fonts and the style sheet, in light and in dark."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template
from typing import Literal

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette, QPixmapCache
from PySide6.QtWidgets import QApplication, QWidget

from escarmouche.common.fonts import sans_file, serif_file
from escarmouche_resources import RESOURCES

PICTURES = RESOURCES / "look"
Tone = Literal["text", "muted", "faint", "accent", "good", "bad", "warning"]


@dataclass(frozen=True, slots=True)
class Colours:
    window: str
    sidebar: str
    card: str
    field: str
    line: str
    selection: str
    text: str
    muted: str
    faint: str
    accent: str
    fill: str
    good: str
    good_wash: str
    bad: str
    bad_wash: str
    warning: str
    warning_wash: str


LIGHT = Colours(
    window="#f5f3ee",
    sidebar="#ebe8e0",
    card="#ffffff",
    field="#fcfbf9",
    line="#dbd7cd",
    selection="#dbe7f2",
    text="#22252a",
    muted="#62676f",
    faint="#adaba5",
    accent="#2d6391",
    fill="#2d6391",
    good="#24693c",
    good_wash="#dfeee2",
    bad="#b02a22",
    bad_wash="#fae3e0",
    warning="#84560a",
    warning_wash="#faeed3",
)
DARK = Colours(
    window="#1c1f24",
    sidebar="#16181c",
    card="#252930",
    field="#1e2127",
    line="#3a3f48",
    selection="#2e4358",
    text="#e7e8ea",
    muted="#a0a6b0",
    faint="#5c626c",
    accent="#82b6e3",
    fill="#3672a5",
    good="#82cf9a",
    good_wash="#20382a",
    bad="#f5948c",
    bad_wash="#462624",
    warning="#e9bf6c",
    warning_wash="#3d3220",
)

_OWN_FAMILY = "Fira Sans"
_colours, _family = LIGHT, _OWN_FAMILY


def colour(name: str, alpha: int = 255) -> QColor:
    return _parsed(getattr(_colours, name), alpha)


@cache  # shared, so copy it before changing it
def _parsed(code: str, alpha: int) -> QColor:
    found = QColor(code)
    found.setAlpha(alpha)
    return found


def side_colour(side: int) -> QColor:
    colours = ("#2f74b5", "#b8432f", "#3c8a4e", "#8253b0", "#a87410", "#1d8688")
    return QColor(colours[side % len(colours)])


def font(size: int = 13, *, bold: bool = False) -> QFont:
    return QFont(_font(_family, size, bold))


@cache  # copies of one font share the face that Qt looked up for it
def _font(family: str, size: int, bold: bool) -> QFont:
    chosen = QFont(family)
    chosen.setPixelSize(size)
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return chosen


@cache
def _prepare(application: QApplication) -> None:
    for path in (*map(sans_file, ("Regular", "Italic", "SemiBold")), serif_file("SemiBold")):
        QFontDatabase.addApplicationFont(str(path))
    application.setStyle("Fusion")


def apply_theme(application: QApplication, *, dark: bool, system_font: bool = False) -> None:
    global _colours, _family
    _colours = DARK if dark else LIGHT
    _prepare(application)
    general = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    _family = general.family() if system_font else _OWN_FAMILY
    if application.font() != font():
        application.setFont(font())
    role = QPalette.ColorRole
    palette = QPalette(colour("card"), colour("window"))
    for name, roles in {
        "text": (
            role.WindowText,
            role.Text,
            role.ButtonText,
            role.HighlightedText,
            role.ToolTipText,
        ),
        "card": (role.Base, role.ToolTipBase),
        "selection": (role.Highlight,),
        "muted": (role.PlaceholderText,),
        "accent": (role.Link, role.Accent),
    }.items():
        for each in roles:
            palette.setColor(each, colour(name))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, colour("faint"))
    application.setPalette(palette)


def dress(window: QWidget) -> None:
    """For each window that has no parent.

    With a style sheet on the application, Qt would style every widget again each time that one of
    its ancestors joins a layout. That took most of the time to open an editor.
    """
    template = Template((PICTURES / "style.qss").read_text(encoding="utf-8"))
    window.setStyleSheet(
        template.substitute(asdict(_colours), pictures=PICTURES.as_posix(), family=_family)
    )


def empty_style_caches(dressed: QWidget) -> None:
    """Qt's style sheet never frees what it caches for the viewports and popups of dead widgets."""
    if isinstance(application := QApplication.instance(), QApplication):
        dressed.style().unpolish(application)
        dressed.style().polish(application)
    QPixmapCache.clear()  # the pictures of the rules just forgotten
