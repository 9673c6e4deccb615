"""Where the user's files are, and the choices that hold for every library."""

import os
from pathlib import Path
from typing import Literal

import msgspec
import platformdirs

from escarmouche.common.distances import Unit
from escarmouche.common.language import Language, Message, system_language
from escarmouche.common.values import Value

Paper = Literal["a4", "letter"]
# The two common sleeves, in mm.
CardSize = Literal["63x88", "70x120"]
Theme = Literal["system", "light", "dark"]


Game = Literal["warhammer", "bloodlust", "alterrag"]
GAME_NAMES: dict[Game, str] = {
    "warhammer": "Warhammer JdR",
    "bloodlust": "Bloodlust",
    "alterrag": "Alter'Rag 2",
}


class Settings(Value, frozen=True, kw_only=True):
    """`games` is empty until the user has said which he plays."""

    language: Literal["system", "en", "fr"] = "system"
    theme: Theme = "system"
    paper: Paper = "a4"
    distances: Unit = "language"
    font: Literal["own", "system"] = "own"
    games: tuple[Game, ...] = ()

    def shows(self, game: str) -> bool:
        """The notebook, whose game is "page", goes with either role-playing game."""
        played = self.games or tuple(GAME_NAMES)
        return played != ("alterrag",) if game == "page" else game in played

    @property
    def chosen_language(self) -> Language:
        return system_language() if self.language == "system" else self.language


def data_folder() -> Path:
    if folder := os.environ.get("ESCARMOUCHE_HOME"):
        return Path(folder)
    return platformdirs.user_data_path("escarmouche", appauthor=False)


def default_library() -> Path:
    return data_folder() / "library.sqlite"


def private_folder_warning(library: Path) -> Message | None:
    """Windows redirects the AppData of a Microsoft Store program to a folder of that program."""
    real = library.resolve()
    if not {"Packages", "LocalCache"} <= set(real.parts):
        return None
    return Message(
        "Python from the Microsoft Store keeps your library in its own folder, {folder}. Removing "
        "that Python deletes it. Save the whole library as one file, and open that file in the "
        "self-contained Escarmouche.",
        folder=real.parent,
    )


def settings_file() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> Settings:
    try:
        return msgspec.json.decode(settings_file().read_bytes(), type=Settings)
    except (OSError, msgspec.DecodeError):
        return Settings()
