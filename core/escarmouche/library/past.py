"""Reading a library's journal: past states, the steps to undo, and ancestors for files."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import Document
from escarmouche.documents.ancestry import Ancestry, Arrival, Kinship, bare_state
from escarmouche.library import journal
from escarmouche.library.assets import with_pictures
from escarmouche.library.changes import Change, Stored
from escarmouche.library.journal import State
from escarmouche.library.kinship import Past, ancestry_of
from escarmouche.library.storage import Library


def documents_at(
    library: Library, document_id: str, positions: Collection[int]
) -> dict[int, Document]:
    """One that is lost is left out."""
    if not positions:
        return {}
    with library.transaction() as connection:
        states = journal.walk(connection, document_id, library.present(connection, document_id))
        return {
            state.position: with_pictures(connection, document, set())
            for state, document in takewhile(
                lambda each: each[0].position >= min(positions), states
            )
            if state.position in positions and document
        }


def states_of(library: Library, ids: Iterable[str] | None = None) -> dict[str, list[State]]:
    with library.transaction() as connection:
        return journal.states_of(connection, ids)


def changes_of(library: Library, step: str, ids: Iterable[str]) -> list[Change]:
    """What a step did, from the journal alone."""
    changes = []
    for key, states in states_of(library, ids).items():
        own = [each for each in states if each.action != "arrive"]
        places = [at for at, each in enumerate(own) if (each.step, each.action) == (step, "do")]
        if not places:  # as the document has been deleted for good
            continue
        ends = own[places[0] - 1] if places[0] else None, own[places[-1]]
        wanted = [each for each in ends if each and each.place != "gone"]
        found = documents_at(library, key, [each.position for each in wanted])
        if len(found) < len(wanted):
            raise InputError(Message("That state is no longer in the history."))
        before, after = (
            Stored(found[each.position], each.place == "bin") if each in wanted and each else None
            for each in ends
        )
        changes.append(Change(key, before, after, restores=True))
    return changes


def sent_out(
    library: Library, ids: Sequence[str], *, for_players: bool = False
) -> dict[str, Ancestry]:
    """What their files say of them. Their present states are kept from now on.

    A library that cannot be written gives none, since exporting may be how its work is saved.
    """
    shared = defaultdict(list)
    with suppress(InputError), library.transaction(writes=True) as connection:
        journal.share(connection, ids)
        for state in journal.shared_states(connection):
            shared[state.document].append(state)
    return {
        key: ancestry_of(key, shared[key], for_players=for_players) for key in ids if shared[key]
    }


class Relatives:
    """Finds which of a library's documents each arrival is another state of."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._holders: dict[str, list[str]] = defaultdict(list)
        with library.transaction() as connection:
            for state in journal.shared_states(connection):
                self._holders[state.state].append(state.document)

    def document_for(self, arrival: Arrival, among: Collection[str]) -> str | None:
        """The one with its nearest ancestor, as two fights that parted share an identity."""
        for name in (arrival.state, *map(bare_state, arrival.ancestors)):
            if found := [key for key in self._holders.get(name, ()) if key in among]:
                return arrival.uid if arrival.uid in found else found[0]
        return arrival.uid if arrival.uid in among else None

    def kinship(self, document_id: str, arrival: Arrival, past: Past | None = None) -> Kinship:
        past = past or Past(states_of(self._library, [document_id])[document_id])
        return past.kinship(document_id, arrival, partial(documents_at, self._library, document_id))
