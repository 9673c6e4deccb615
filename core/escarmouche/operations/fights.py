"""The sheets behind the fighters of any game, and what the end of a fight does to them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.values import Document
from escarmouche.library.changes import Change, Stored
from escarmouche.library.contents import Contents
from escarmouche.library.history import Step


@dataclass(frozen=True, slots=True)
class WriteBack:
    name: str
    summary: str
    change: Change
    wanted: bool = True


def sheet_id_of(contents: Contents, fighter: Any) -> str | None:
    """The library's sheet for a fighter: by its id or, once a file has travelled, by its name.

    A namesake in another campaign is somebody else, and so is one whose own sheet is in the bin.
    """
    if fighter.sheet and (own := contents.entry(fighter.sheet)):
        return None if own.binned else own.id
    character = fighter.character
    named = [
        entry.id
        for entry in contents.entries_of(type(character))
        if (entry.name, entry.campaign) == (character.name, character.campaign)
    ]
    is_one_of_a_kind = fighter.sheet or fighter.label == character.name
    return named[0] if is_one_of_a_kind and len(named) == 1 else None


def write_backs(
    contents: Contents,
    states: Sequence[Any],
    written_back: Callable[[Any, Any], Document],
    differences: Callable[[Any, Any], str],
) -> list[WriteBack]:
    """For each sheet that the fight changed. A named fighter with no sheet is offered one."""
    # The last sight of each, as a hero may have left the fight.
    fighters = {name: each for state in states for name, each in state.fighters.items()}
    revisions: dict[str | None, WriteBack] = {}
    additions = []
    for fighter in fighters.values():
        sheet_id = sheet_id_of(contents, fighter.entry)
        revisions.pop(sheet_id, None)  # a sheet that came in twice follows its latest fighter
        stored = contents.library.load(sheet_id) if sheet_id else None
        before = stored.document if stored else fighter.entry.character
        if not (stored or fighter.label == before.name):
            continue
        if (after := written_back(before, fighter)) == before:
            continue
        summary = differences(before, after)
        if sheet_id:
            change = Change(sheet_id, stored, Stored(after))
            revisions[sheet_id] = WriteBack(after.name, summary, change)
        else:
            summary = labelled(tr("New sheet"), summary)
            additions.append(WriteBack(after.name, summary, Change.adding(after), wanted=False))
    return [*revisions.values(), *additions]


def end_fight(contents: Contents, fight_id: str, offers: Iterable[WriteBack], outcome: str) -> Step:
    """The `outcome` goes to its campaign's journal."""
    (ending,) = contents.revised([fight_id], lambda fight: replace(fight, ended=True))
    changes = [ending, *(each.change for each in offers if each.wanted)]
    campaign = ending.after.document.campaign_key if ending.after else ""
    return Step(Message("End the fight"), contents.with_line(changes, campaign, outcome))
