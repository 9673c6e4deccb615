"""What a backup or another computer's library would change in this one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import msgspec

from escarmouche.common.language import Message, tr
from escarmouche.common.progress import let_go
from escarmouche.common.values import Document, fresh_key
from escarmouche.documents.ancestry import Arrival, Kinship, bare_state
from escarmouche.documents.comparison import compared, summary
from escarmouche.documents.merging import Merge, merged_with
from escarmouche.library.changes import Change, Entry, Stored
from escarmouche.library.history import Step
from escarmouche.library.journal import Mark, State
from escarmouche.library.kinship import Past, all_ancestors
from escarmouche.library.past import Relatives, documents_at, states_of
from escarmouche.library.restoring import Snapshot
from escarmouche.library.sql_schema import UNTOUCHED
from escarmouche.library.storage import Library

# "missing" is deleted, binned or damaged here, and "changed" takes the file's copy whole.
# "older" is a copy that ours comes from, and "unseen" a document that the file never had.
# "placeholder" is an example or an empty table, never edited, whose namesake comes in.
Effect = Literal[
    "missing", "changed", "merged", "parted", "deleted", "older", "unseen", "placeholder"
]


@dataclass(frozen=True, slots=True)
class Difference:
    """`change` is what taking it does. `details` say in words how the library's copy changes."""

    effect: Effect
    entry: Entry
    change: Change
    is_advised: bool = True
    details: tuple[str, ...] = ()
    merge: Merge | None = None
    kinship: Kinship | None = None

    @property
    def is_visible(self) -> bool:
        """One that changes nothing still records that both libraries agree."""
        return self.change.before != self.change.after or bool(self.merge and self.merge.proposals)

    @property
    def why_kept(self) -> str:
        """For an "older" one."""
        ours = self.change.before
        return (
            tr("Deleted here since")
            if ours is None or ours.binned
            else tr("Newer here: stays as it is")
        )

    def choosing(self, turned: frozenset[str]) -> "Difference":
        """The same merge, with the default of these proposals turned round."""
        change = self.change
        assert change.before and change.after and change.arrival and self.kinship
        merge = merged_with(change.before.document, change.arrival.document, self.kinship, turned)
        return replace(
            self,
            change=replace(change, after=replace(change.after, document=merge.document)),
            is_advised=merge.has_ancestor or not merge.proposals or bool(turned),
            details=tuple(each.text for each in merge.proposals if each.is_taken),
            merge=merge,
        )


def _with_pictures_of(good: Document, lacking: Document) -> Document:
    """A picture that a backup has lost never erases the one that the library has."""
    names = (name for name in ("portrait", "backdrop") if hasattr(lacking, name))
    pictures = {name: getattr(lacking, name) or getattr(good, name) for name in names}
    return msgspec.structs.replace(lacking, **pictures)


class _Comparison:
    def __init__(self, library: Library, snapshot: Snapshot) -> None:
        self._library, self._snapshot, self._relatives = library, snapshot, Relatives(library)
        self._states, self._dates = states_of(library), library.dates()
        self._listed = {entry.id: entry for entry in library.entries()}
        self.present = library.several(list(self._listed))
        self._met: set[str] = set()

    def _taken_whole(
        self, key: str, entry: Entry, theirs: Stored, arrival: Arrival | None
    ) -> Difference:
        ours = self.present.get(key)
        change = Change(key, ours, theirs, self._snapshot.dates[entry.id], True, arrival)
        is_missing = ours is None or (ours.binned and not theirs.binned)
        details = summary(compared(ours.document, theirs.document)) if ours else ()
        return Difference(
            "missing" if is_missing else "changed", entry, change, True, tuple(details)
        )

    def of_theirs(self, entry: Entry, theirs: Stored, *, overwrites: bool) -> Difference | None:
        states = self._snapshot.states.get(entry.id)
        if not states or self._snapshot.is_backup:
            return self._replaced(entry.id, entry, theirs, None)
        arrival = Arrival(
            entry.id,
            states[-1].state,
            all_ancestors(states),
            theirs.document,
            is_binned=theirs.binned,
        )
        related = None if overwrites else self._relatives.document_for(arrival, self.present)
        key = related or entry.id
        if key in self._met:  # the file holds two copies of what is one document here
            return self._parted(entry, theirs, arrival)
        ours, past = self.present.get(key), Past(self._states.get(key, ()))
        is_known = past.knows(arrival)
        if key not in self._listed and states[-1].marks & Mark.AS_ARRIVED:
            # They have done nothing to it since they got it, perhaps before we deleted it.
            is_known |= any(each.state in past.known for each in states[-2:])
        # Only what we did not know is stored with it, beside the nearest states that we did.
        nearest = past.nearest(map(bare_state, arrival.ancestors))
        stale = past.known.keys() - past.partial - set(nearest)
        news = (each for each in arrival.ancestors if bare_state(each) not in stale)
        brief = replace(arrival, ancestors=tuple(news))
        is_damaged = ours is None and key in self._listed
        if is_known or overwrites or ours is None:
            found = self._replaced(key, entry, theirs, None if is_known else brief)
            is_older = is_known and not (overwrites or is_damaged)
            return found and (
                replace(found, effect="older", is_advised=False) if is_older else found
            )
        theirs = self._mended(key, entry, theirs)
        kinship = self._relatives.kinship(key, arrival, past)
        if ours.document.frozen_reason or self._dates[key] == UNTOUCHED:
            return self._replaced(key, entry, theirs, brief)
        # Putting it in the bin gives way to an edit on the other side.
        binned = ours.binned
        if kinship.base and theirs.binned != ours.binned:
            edited = theirs if ours.binned else ours
            binned = not kinship.was_binned and edited.document == kinship.base
        change = Change(
            key,
            ours,
            replace(ours, binned=binned),
            restores=True,
            arrival=replace(brief, document=theirs.document),
        )
        found = Difference("merged", entry, change, kinship=kinship).choosing(frozenset())
        if found.merge and found.merge.have_parted:
            return self._parted(entry, theirs, arrival)
        self._met.add(key)
        return replace(found, effect="deleted") if binned and not ours.binned else found

    def _mended(self, key: str, entry: Entry, theirs: Stored) -> Stored:
        if key in self.present and entry in self._snapshot.pictureless:
            return replace(
                theirs, document=_with_pictures_of(self.present[key].document, theirs.document)
            )
        return theirs

    def _replaced(
        self, key: str, entry: Entry, theirs: Stored, arrival: Arrival | None
    ) -> Difference | None:
        self._met.add(key)
        theirs = self._mended(key, entry, theirs)
        return (
            None
            if self.present.get(key) == theirs
            else self._taken_whole(key, entry, theirs, arrival)
        )

    @staticmethod
    def _parted(entry: Entry, theirs: Stored, arrival: Arrival) -> Difference:
        name = tr("{name} (other copy)", name=entry.name[:1_900])
        copy = replace(theirs, document=msgspec.structs.replace(theirs.document, name=name))
        return Difference("parted", entry, Change(fresh_key(), None, copy, arrival=arrival))

    def of_ours(self, found: Sequence[Difference]) -> Iterator[Difference]:
        """Those that the file lacks."""
        coming = {(each.entry.kind, each.entry.name) for each in found if not each.entry.binned}
        edited = (each for key, each in self._listed.items() if self._dates[key] != UNTOUCHED)
        in_use = {each.campaign for each in edited} - {""}
        for key, ours in self.present.items():
            entry, states = self._listed[key], self._snapshot.states.get(key)
            if key in self._met or key in self._snapshot.documents or ours.binned:
                continue
            binning = Change(key, ours, replace(ours, binned=True))
            is_unused = self._dates[key] == UNTOUCHED and entry.campaign not in in_use
            if is_unused and (entry.kind, entry.name) in coming:
                yield Difference("placeholder", entry, Change(key, ours, None))
            elif states and states[-1].place == "gone" and self._is_unchanged_since(key, states):
                yield Difference("deleted", entry, binning)
            else:
                yield Difference("unseen", entry, binning, is_advised=False)

    def _is_unchanged_since(self, key: str, theirs: Sequence[State]) -> bool:
        """Whether they deleted it knowing all that we have."""
        if self._snapshot.is_backup:
            return False
        nearest = Past(self._states[key]).nearest(Past(theirs).known)
        rows = [each.position for each in self._states[key] if each.state in nearest]
        return self.present[key].document in documents_at(self._library, key, rows).values()


def differences(
    library: Library, snapshot: Snapshot, *, overwrites: bool = False
) -> list[Difference]:
    """With `overwrites`, a library file's copies are taken whole, as a backup's always are."""
    comparison = _Comparison(library, snapshot)
    found = [
        difference
        for entry, theirs in snapshot.documents.values()
        if (difference := comparison.of_theirs(entry, theirs, overwrites=overwrites))
    ]
    found += list(comparison.of_ours(found))
    let_go(comparison.present)
    return found


def restore_step(library: Library, chosen: Iterable[Difference]) -> Step:
    """What they replace is backed up first, so that a restoration can itself be restored."""
    chosen = list(chosen)
    for each in chosen:
        if each.merge and each.merge.fault:
            raise each.merge.fault.within(each.entry.name)
    if any(each.is_visible for each in chosen):
        library.back_up("restore")
    return Step(Message("Restore"), [each.change for each in chosen])
