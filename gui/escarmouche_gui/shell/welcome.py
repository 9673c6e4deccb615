"""What the window shows while no document is open."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QFrame, QWidget

from escarmouche.common.language import tr
from escarmouche_gui.widgets.basics import button, card, column, label, panel, row
from escarmouche_gui.widgets.icons import icon
from escarmouche_gui.widgets.theme import PICTURES


def _start(glyph: str, title: str, text: str, verb: str, command: QAction) -> QFrame:
    picture = label()
    picture.setPixmap(icon(glyph, "accent", 36).pixmap(36, 36))
    start = button(verb, command.trigger, primary=True)
    made = card(
        picture,
        label(title, "heading"),
        label(text, "muted", wrap=True),
        None,
        start,
        margin=16,
        spacing=10,
    )
    made.setMaximumWidth(262)
    made.setMinimumWidth(190)
    return made


def welcome_page(
    new: Mapping[str, QAction], import_files: QAction, walkthroughs: Sequence[QAction]
) -> QWidget:
    crest = label(centred=True)
    crest.setPixmap(QIcon(str(PICTURES / "icon.svg")).pixmap(72, 72))
    starts = row(
        None,
        _start(
            "dice-multiple",
            "Warhammer JdR",
            tr("Pick a career, and get a character who is armed, dressed and ready to print."),
            tr("New character"),
            new["warhammer-character"],
        ),
        _start(
            "sword",
            "Bloodlust",
            tr("Make a bearer and his god-weapon, then play the round phase by phase."),
            tr("New bearer"),
            new["bloodlust-character"],
        ),
        _start(
            "flag-variant",
            "Alter'Rag 2",
            tr("Build a list that is checked as you type, and print it for the tournament."),
            tr("New list"),
            new["alterrag-army"],
        ),
        _start(
            "tray-arrow-down",
            tr("Your own files"),
            tr("Bring in a spreadsheet, a BattleScribe file or a text. Drop it or paste it here."),
            tr("Import…"),
            import_files,
        ),
        None,
        spacing=14,
    )
    advice = label(
        tr("Or open a document on the left. There is no Save button: each edit is stored at once."),
        "muted",
        wrap=True,
        centred=True,
    )
    lessons = column(
        label(
            tr("New here? Each of these walkthroughs takes a few minutes."), "heading", centred=True
        ),
        *(
            row(None, *(button(each.text(), each.trigger) for each in line), None)
            for line in (walkthroughs[:3], walkthroughs[3:])
        ),
    )
    title = label("Escarmouche", "title", centred=True)
    return panel(column(None, crest, title, starts, lessons, advice, None, spacing=18, margin=16))
