"""The Settings menu."""

from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from escarmouche.common.language import tr
from escarmouche.common.settings import GAME_NAMES, Game
from escarmouche_gui.shell.workspace import Workspace
from escarmouche_gui.widgets.basics import (
    action,
    ticked_action,
)


def fill_settings_menu(window: Workspace, settings: QMenu) -> None:
    _games_setting(window, settings)
    system = tr("As the system")
    _setting(
        window, settings, tr("Language"), "language", system=system, fr="Français", en="English"
    )
    _setting(
        window, settings, tr("Theme"), "theme", system=system, light=tr("Light"), dark=tr("Dark")
    )
    _setting(window, settings, tr("Font"), "font", own="Fira Sans", system=system)
    _setting(window, settings, tr("Paper"), "paper", a4="A4", letter="Letter")
    units = {"language": tr("As the language"), "metres": tr("Metres"), "yards": tr("Yards")}
    _setting(window, settings, tr("Distances"), "distances", **units)


def _setting(window: Workspace, parent: QMenu, title: str, name: str, **options: str) -> None:
    menu = parent.addMenu(title)
    menu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
    group = QActionGroup(menu)

    def choose(value: str) -> None:
        window.settings_changed.emit({name: value})

    for value, text in options.items():
        choice = group.addAction(action(menu, text, partial(choose, value)))
        choice.setCheckable(True)
        choice.setChecked(getattr(window.settings, name) == value)


def _games_setting(window: Workspace, parent: QMenu) -> None:
    menu = parent.addMenu(tr("Games played"))
    menu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
    played = [each for each in GAME_NAMES if window.settings.shows(each)]

    def switch(game: Game, is_on: bool) -> None:
        window.games_chosen.emit(
            tuple(e for e in GAME_NAMES if (is_on if e == game else e in played))
        )

    for game, name in GAME_NAMES.items():
        ticked_action(menu, name, game in played, partial(switch, game)).setEnabled(
            played != [game]
        )
