"""A document's past states in plain words, and bringing one back."""

import datetime
from dataclasses import dataclass
from itertools import groupby

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.values import Document
from escarmouche.documents.comparison import compared, summary
from escarmouche.documents.kinds import kind_of
from escarmouche.library import journal
from escarmouche.library.assets import without_pictures
from escarmouche.library.contents import Contents
from escarmouche.library.history import Step
from escarmouche.library.journal import Mark, State
from escarmouche.library.past import documents_at
from escarmouche.library.storage import Library


@dataclass(frozen=True, slots=True)
class PastState:
    """`details` say how it differs from the state before it."""

    revision: str
    position: int
    date: datetime.datetime
    title: str
    details: tuple[str, ...]
    was_sent: bool

    @property
    def description(self) -> str:
        return labelled(self.title, " · ".join(self.details)) if self.details else self.title


def _title(state: State, *, is_first: bool) -> str:
    label = str(journal.label_of(state))
    if state.action == "start":
        return tr("Start of its history")
    if state.action in ("undo", "redo") and label:
        return labelled(tr("Undo") if state.action == "undo" else tr("Redo"), label)
    return label or (tr("Created") if is_first else tr("Changes"))


def past_states(library: Library, document_id: str, most: int | None = None) -> list[PastState]:
    """The newest first. What one undo takes back, such as a spell of typing, is one state."""
    found: list[PastState] = []
    with library.transaction() as connection:
        states = journal.walk(connection, document_id, library.present(connection, document_id))
        own = ((state, each) for state, each in states if each and state.action != "arrive")
        gestures = groupby(own, lambda each: (each[0].step or each[0].position, each[0].action))
        latest = (next(group) for _, group in gestures)
        later = next(latest, None)
        while later and len(found) != most:
            earlier, (state, document) = next(latest, None), later
            details = []
            if earlier:
                pair = (without_pictures(each)[0] for each in (earlier[1], document))
                details = summary(compared(*pair, is_past=True))
            found.append(
                PastState(
                    state.state,
                    state.position,
                    datetime.datetime.fromtimestamp(state.date).replace(microsecond=0),
                    _title(state, is_first=earlier is None),
                    tuple(details),
                    bool(state.marks & Mark.SHARED) and state.action != "start",
                )
            )
            later = earlier
    return found


def document_at(library: Library, document_id: str, state: PastState) -> Document:
    found = documents_at(library, document_id, [state.position])
    if not found:
        raise InputError(Message("That state is no longer in the history."))
    return found[state.position]


def bring_back(contents: Contents, document_id: str, state: PastState) -> Step:
    """As one more change, so that the later states stay in the history."""
    document = document_at(contents.library, document_id, state)
    label = Message("Bring back the state of {date}", date=f"{state.date:%Y-%m-%d %H:%M}")
    return Step(label, contents.replaced({document_id: document}))


def heirlooms_at_stake(contents: Contents, step: Step) -> list[str]:
    """Each god-weapon that this step would destroy, or put in a second place."""
    said = []
    for change in step.changes:
        before, after = (
            set(e.document.heirlooms) if e else set() for e in (change.before, change.after)
        )
        if before == after or change.after is None:
            continue
        game = kind_of(change.after.document).game
        others = (
            e
            for e in contents.entries
            if e.kind.startswith(game) and not e.binned and e.id != change.id
        )
        holders = {
            name: e.name for e in contents.library.readable(list(others))[0] for name in e.heirlooms
        }
        said += [
            tr("The god-weapon “{name}” would go.", name=name)
            for name in sorted(before - after - set(holders))
        ]
        said += [
            tr(
                "The god-weapon “{name}” would be here, and also with {holder}.",
                name=name,
                holder=holders[name],
            )
            for name in sorted(after - before)
            if name in holders
        ]
    return said
