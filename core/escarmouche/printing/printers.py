"""Which function prints each kind of document. A game's pages load on first use."""

from collections.abc import Callable, Iterable, Mapping

from reportlab.platypus import Flowable

from escarmouche.common.values import Document

# Takes the document, the page, and any options of its own.
Printer = Callable[..., Iterable[Flowable]]
Printers = Mapping[str, Printer]


def _warhammer() -> Printers:
    from escarmouche.printing import fight_log
    from escarmouche.printing.warhammer import character, encounter, pack, reference

    return {
        "character": character.blocks,
        "campaign": reference.blocks,
        "tables": pack.blocks,
        "encounter": encounter.blocks,
        "fight": fight_log.blocks,
    }


def _bloodlust() -> Printers:
    from escarmouche.printing.bloodlust import bearer, fight, reference

    return {
        "character": bearer.blocks,
        "campaign": reference.blocks,
        "tables": reference.blocks,
        "fight": fight.blocks,
    }


def _alterrag() -> Printers:
    from escarmouche.printing.alterrag import battle_report, event, reference, season
    from escarmouche.printing.sections import outline_blocks
    from escarmouche.reports.alterrag.army import faction_outline
    from escarmouche.reports.alterrag.roster import outline

    return {
        "army": lambda army, page, **options: outline_blocks(outline(army, **options), page),
        "faction": lambda faction, page: outline_blocks(faction_outline(faction), page),
        "event": event.blocks,
        "season": season.blocks,
        "tables": reference.blocks,
        "battle": battle_report.blocks,
    }


def _page() -> Printers:
    from escarmouche.printing import page

    return {"": page.blocks}


_GAMES = {"warhammer": _warhammer, "bloodlust": _bloodlust, "alterrag": _alterrag, "page": _page}


def printer_for(kind: type[Document]) -> Printer:
    game, _, name = str(kind.__struct_config__.tag).partition("-")
    return _GAMES[game]()[name]
