"""What the owner of the Warhammer book adds to the tables as he plays."""

from collections.abc import Iterable

from msgspec.structs import replace

from escarmouche.common.language import Message
from escarmouche.library.contents import Contents
from escarmouche.library.history import Step
from escarmouche.operations.documents import revise_own_pack
from escarmouche.warhammer.character.finishing import Finishable, holds_a_copy, with_entry_updated
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import ENTRY_TYPES, UserTables

_OWN_PACK = Message("Warhammer tables")
_OFFERED = "offered to finish"


def holders(contents: Contents, entry: Finishable) -> dict[str, Character]:
    sheets = contents.documents_of(Character).items()
    return {key: each for key, each in sheets if holds_a_copy(each, entry)}


def finish(contents: Contents, entry: Finishable, sheets: Iterable[str]) -> Step:
    """It goes to his own pack, and to these sheets."""
    entry = replace(entry, origin="user")
    table = next(name for name, kind in ENTRY_TYPES.items() if isinstance(entry, kind))

    def with_entry(pack: UserTables) -> UserTables:
        others = (each for each in getattr(pack, table) if each.id != entry.id)
        return replace(pack, **{table: (*others, entry)})

    changes = [
        revise_own_pack(contents, UserTables, _OWN_PACK, with_entry),
        *contents.revised(sheets, lambda each: with_entry_updated(each, entry)),
    ]
    return Step(Message("Complete “{name}”", name=entry.name), changes)


def keep_figure(contents: Contents, key: str, value: int | None) -> Step:
    """With no value, it is asked for again."""

    def with_figure(pack: UserTables) -> UserTables:
        figures = {**pack.figures, key: value}
        return replace(pack, figures={at: each for at, each in figures.items() if each is not None})

    change = revise_own_pack(contents, UserTables, _OWN_PACK, with_figure)
    return Step(Message("Figures from your book"), [change])


def was_offered(contents: Contents, entry: Finishable) -> bool:
    return bool(contents.library.preference(f"{_OFFERED} {type(entry).__name__} {entry.id}"))


def note_offer(contents: Contents, entry: Finishable) -> None:
    """It is not offered again, though he can still ask for it."""
    contents.library.set_preference(f"{_OFFERED} {type(entry).__name__} {entry.id}", "yes")
