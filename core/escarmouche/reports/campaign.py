"""What a campaign and a set of tables hold, in any game."""

from collections.abc import Iterator
from typing import Any

import msgspec

from escarmouche.common.language import labelled, tr
from escarmouche.common.rulings import rulings_in_force
from escarmouche.common.values import Document, Value
from escarmouche.common.vocabulary import Vocabulary
from escarmouche.reports.plain import section
from escarmouche.reports.sections import (
    Cell,
    Named,
    Rows,
    Section,
)


def _game(document: Document) -> str:
    return str(document.__struct_config__.tag).partition("-")[0]


def campaign_facts(campaign: Any) -> dict[str, object]:
    return {"rulings": msgspec.structs.asdict(campaign.rulings)}


def campaign_lines(campaign: Any) -> list[str]:
    """Also serves for an event, which has rulings too."""
    rulings = rulings_in_force(_game(campaign), campaign.rulings)
    return [labelled(name, reading.name) for name, reading in rulings]


def tables_facts(tables: Document) -> dict[str, Any]:
    return {
        table: [str(entry.name) for entry in getattr(tables, table)]
        for table in Vocabulary(_game(tables), "table")
    }


def tables_lines(tables: Document) -> Iterator[str]:
    for table, names in tables_facts(tables).items():
        yield from section(Vocabulary(_game(tables), "table")[table], names)


def rulings_section(game: str, chosen: Value) -> Section:
    rows: list[list[Cell]] = [
        [
            str(name),
            Named(str(reading.name), is_strong=True),
            Named(detail=str(reading.explanation)),
        ]
        for name, reading in rulings_in_force(game, chosen)
    ]
    return Section(tr("Rulings in force"), Rows((), rows, (31, 23, 46)))
