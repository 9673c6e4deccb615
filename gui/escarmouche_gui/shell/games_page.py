"""The first start's one question: which games the user plays."""

from collections.abc import Callable

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from escarmouche.common.language import tr
from escarmouche.common.settings import GAME_NAMES, Game
from escarmouche_gui.widgets.basics import button, card, column, label, panel, row
from escarmouche_gui.widgets.controls import CheckBox
from escarmouche_gui.widgets.icons import icon
from escarmouche_gui.widgets.theme import PICTURES


def game_blurbs() -> dict[Game, tuple[str, str]]:
    """For each game, its icon and what the program does for it."""
    return {
        "warhammer": (
            "dice-multiple",
            tr("Pick a career, and get a character who is armed, dressed and ready to print."),
        ),
        "bloodlust": (
            "sword",
            tr("Make a bearer and his god-weapon, then play the round phase by phase."),
        ),
        "alterrag": (
            "flag-variant",
            tr("Build a list that is checked as you type, and print it for the tournament."),
        ),
    }


def crest() -> QLabel:
    made = label(centred=True)
    made.setPixmap(QIcon(str(PICTURES / "icon.svg")).pixmap(72, 72))
    return made


def start_card(glyph: str, title: str, text: str, control: QWidget) -> QFrame:
    picture = label()
    picture.setPixmap(icon(glyph, "accent", 36).pixmap(36, 36))
    made = card(
        row(picture, (label(title, "heading"), 1)),
        label(text, "muted", wrap=True),
        None,
        control,
        margin=14,
        spacing=8,
    )
    made.setMaximumWidth(262)
    made.setMinimumWidth(190)
    return made


def games_page(choose: Callable[[tuple[Game, ...]], object]) -> QWidget:
    boxes = {game: CheckBox(tr("I play {game}", game=name)) for game, name in GAME_NAMES.items()}

    def ticked() -> tuple[Game, ...]:
        return tuple(game for game, box in boxes.items() if box.isChecked())

    start = button(tr("Start"), lambda: choose(ticked()), primary=True)
    start.setEnabled(False)
    for box in boxes.values():
        box.toggled.connect(lambda: start.setEnabled(bool(ticked())))
    cards = (
        start_card(glyph, GAME_NAMES[game], text, boxes[game])
        for game, (glyph, text) in game_blurbs().items()
    )
    advice = tr("You will see only their menus, examples and manual. Settings can change this.")
    return panel(
        column(
            None,
            crest(),
            label(tr("Which games do you play?"), "title", centred=True),
            row(None, *cards, None, spacing=14),
            label(advice, "muted", wrap=True, centred=True),
            row(None, start, None),
            None,
            spacing=18,
            margin=16,
        )
    )
