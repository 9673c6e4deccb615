"""The one character in a pasted stat block, for a form to start from."""

from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.exchange.recognition import sources_in_text
from escarmouche.exchange.sources import TableSource
from escarmouche.exchange.spreadsheets import from_records
from escarmouche.exchange.spreadsheets.rows import read_rows
from escarmouche.exchange.typed.block_titles import NAME_END, described_in
from escarmouche.exchange.warhammer_names.sheets import SheetMaker
from escarmouche.warhammer.character.paper import PaperSheet
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.scores import ALL_SCORES
from escarmouche.warhammer.terms import RACES


def pasted_sheet(text: str, tables: Tables) -> tuple[PaperSheet, list[str]]:
    """With the remarks on what was not understood."""
    (source,) = sources_in_text(text)
    if not isinstance(source, TableSource) or source.subject not in ("characters", "creatures"):
        raise InputError(Message("This is no Warhammer stat block: it needs a line of scores."))
    records, maker = read_rows(source), SheetMaker(tables)
    found = list(from_records.taken(records, maker.character))
    for fault in records.faults:
        raise fault
    if len(found) != 1:
        raise InputError(Message("Paste one stat block: this has {count}.", count=len(found)))
    sheet = derive(replace(character := found[0], gear=()))
    name, *rest = NAME_END.split(character.name, maxsplit=1)
    is_described = rest and (character.careers or described_in(rest[0]))
    race = character.race if character.people in RACES else "human"
    paper = PaperSheet(
        name if is_described else character.name,
        starting=source.rows[0].known.get("starting_scores", {}),
        current={key: sheet[key] for key in ALL_SCORES},
        rest=replace(character, npc=False, race=race),
    )
    return paper, [*source.warnings, *records.warnings, *maker.warnings]
