"""What a campaign and a set of tables hold."""

from collections.abc import Iterator

import msgspec

from escarmouche.common.language import labelled
from escarmouche.common.rulings import rulings_in_force
from escarmouche.reports.plain import section
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.tables import ENTRY_TYPES, UserTables
from escarmouche.warhammer.terms import TABLES


def campaign_facts(campaign: Campaign) -> dict[str, object]:
    return {"rulings": msgspec.structs.asdict(campaign.rulings)}


def campaign_lines(campaign: Campaign) -> Iterator[str]:
    for name, reading in rulings_in_force("warhammer", campaign.rulings):
        yield labelled(name, reading.name)


def _names(tables: UserTables) -> dict[str, list[str]]:
    return {table: [str(entry.name) for entry in getattr(tables, table)] for table in ENTRY_TYPES}


def tables_facts(tables: UserTables) -> dict[str, object]:
    return dict(_names(tables))


def tables_lines(tables: UserTables) -> Iterator[str]:
    for table, names in _names(tables).items():
        yield from section(TABLES[table], names)
