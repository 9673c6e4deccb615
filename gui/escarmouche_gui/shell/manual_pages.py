"""The manual's pages in their order, and the game that each belongs to."""

import re

from escarmouche.common.settings import GAME_NAMES, Settings

PAGES = (
    *("first-character", "first-fight", "first-evening", "first-list", "first-tournament"),
    *("library", "history", "backups", "secrets", "importing", "packs"),
    *("notebook", "evening"),
    *("warhammer-characters", "warhammer-careers", "warhammer-magic", "warhammer-campaigns"),
    *("warhammer-fights", "warhammer-maps", "warhammer-perils"),
    *("warhammer-effects", "warhammer-rules", "odds"),
    *(
        "bloodlust",
        "bloodlust-weapons",
        "bloodlust-fights",
        "alterrag-lists",
        "alterrag-events",
        "alterrag-day",
        "alterrag-season",
    ),
    *("alterrag-battles", "alterrag-rules"),
    *("commands", "scripts", "files", "installing", "glossary"),
)

_MARK = re.compile(r" ?<!-- ([a-z ]+) -->")
_GAME_OF = {
    **dict.fromkeys(("first-character", "first-fight", "first-evening"), "warhammer"),
    **dict.fromkeys(("first-list", "first-tournament"), "alterrag"),
    **dict.fromkeys(("notebook", "evening"), "page"),
}


def is_shown(page: str, settings: Settings) -> bool:
    game = _GAME_OF.get(page, page.partition("-")[0])
    return game not in (*GAME_NAMES, "page") or settings.shows(game)


def for_games_played(page: str, settings: Settings) -> str:
    """A comment that names games limits a heading's section, a table's row or a paragraph."""
    kept, hidden_level = [], 0
    for block in page.split("\n\n"):
        level = len(block) - len(block.lstrip("#"))
        if level and not 0 < hidden_level < level:
            hidden_level = 0 if _is_for(block, settings) else level
        parts = block.split("\n") if block.startswith("|") else [block]
        if not hidden_level and _is_for(parts[0], settings):  # a table goes with its header
            kept.append("\n".join(each for each in parts if _is_for(each, settings)))
    return _MARK.sub("", "\n\n".join(filter(None, kept)))


def _is_for(text: str, settings: Settings) -> bool:
    mark = _MARK.search(text)
    return mark is None or any(map(settings.shows, mark[1].split()))
