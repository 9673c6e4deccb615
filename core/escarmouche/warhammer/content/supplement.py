"""The careers from outside the rulebook, as a pack that is off until the user wants it."""

from escarmouche.common.language import tr
from escarmouche.common.vocabulary import shipped_table
from escarmouche.content.entries import shipped_entries
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.content.entries import Career


def supplement_pack() -> UserTables:
    careers = shipped_entries(shipped_table("warhammer/supplement-careers.toml"), Career)
    return UserTables(
        name=tr("Careers from supplements"),
        key="escarmouche-supplement-careers",
        enabled=False,
        received=True,
        careers=tuple(careers.values()),
    )
