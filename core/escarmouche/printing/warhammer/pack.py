"""The user's own table entries, printed."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from escarmouche.common.language import tr
from escarmouche.printing.blocks import Cell, Page
from escarmouche.printing.warhammer import creature_cards
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.character.entry_wording import entry_summary
from escarmouche.warhammer.content.catalogue import ENTRY_TYPES, Tables, UserTables
from escarmouche.warhammer.terms import TABLES


def blocks(own: UserTables, page: Page) -> Iterator[Flowable]:
    yield from page.masthead(own.name, f"Warhammer JdR  ·  {tr('Your own entries')}")
    for table in ENTRY_TYPES:
        if not (entries := getattr(own, table)):
            continue
        yield from page.heading(TABLES[table])
        if table == "creatures":
            tables = Tables([own])
            yield from creature_cards.blocks(
                [from_creature(each, str(each.name), tables) for each in entries], page
            )
        else:
            rows: list[list[Cell]] = [
                [str(each.name), entry_summary(each), str(each.note)] for each in entries
            ]
            yield page.table((tr("Name"), tr("Effect"), tr("Note")), rows, (3, 5, 3))
    yield from page.notes(own.notes)
