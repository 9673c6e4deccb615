"""The library's sheets behind the fighters of any game."""

from collections.abc import Callable
from functools import partial
from typing import Any

from escarmouche.common.chronicle import Chronicle
from escarmouche.common.language import labelled, tr
from escarmouche.library.storage import Change
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.ending_dialog import WriteBack


def sheet_id_of(store: Store, fighter: Any) -> str | None:
    """The library's sheet for a fighter: by its id or, once a file has travelled, by its name.

    A namesake in another campaign is somebody else, and so is one whose own sheet is in the bin.
    """
    if fighter.sheet and (own := store.entry(fighter.sheet)):
        return None if own.binned else own.id
    character = fighter.character
    named = [
        entry.id
        for entry in store.entries_of(type(character))
        if (entry.name, entry.campaign) == (character.name, character.campaign)
    ]
    is_one_of_a_kind = fighter.sheet or fighter.label == character.name
    return named[0] if is_one_of_a_kind and len(named) == 1 else None


def write_backs(
    store: Store,
    chronicle: Chronicle[Any],
    written_back: Callable[..., Any],
    differences: Callable[[Any, Any], str],
) -> list[WriteBack]:
    # The last sight of each, as a hero may have left the fight.
    fighters = {name: each for state in chronicle.states for name, each in state.fighters.items()}
    linked = {sheet_id_of(store, each.entry): each for each in fighters.values()}
    offers = []
    for sheet_id, fighter in linked.items():
        for change in store.revised(
            filter(None, [sheet_id]), partial(written_back, fighter=fighter)
        ):
            if change.before and change.after and change.before != change.after:
                before, after = change.before.document, change.after.document
                offers.append(WriteBack(after.name, differences(before, after), change))
    for fighter in fighters.values():
        bearer = fighter.entry.character
        if sheet_id_of(store, fighter.entry) is None and fighter.label == bearer.name:
            after = written_back(bearer, fighter=fighter)
            summary = labelled(tr("New sheet"), differences(bearer, after))
            offers += [WriteBack(after.name, summary, Change.adding(after), wanted=False)] * (
                after != bearer
            )
    return offers
