"""The manual's pages in their order, and the game that each belongs to."""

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


_GAME_OF = {
    **dict.fromkeys(("first-character", "first-fight", "first-evening"), "warhammer"),
    **dict.fromkeys(("first-list", "first-tournament"), "alterrag"),
    **dict.fromkeys(("notebook", "evening"), "page"),
}


def is_shown(page: str, settings: Settings) -> bool:
    game = _GAME_OF.get(page, page.partition("-")[0])
    return game not in (*GAME_NAMES, "page") or settings.shows(game)
