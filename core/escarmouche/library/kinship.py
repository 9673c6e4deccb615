"""The nearest state that a document of ours and one from elsewhere both come from."""

from collections.abc import Callable, Collection, Iterable, Sequence

from escarmouche.common.audience import players_copy
from escarmouche.common.values import Document
from escarmouche.documents.ancestry import (
    PLAYERS_MARK,
    Ancestry,
    Arrival,
    Kinship,
    bare_state,
    edited_from,
)
from escarmouche.documents.merging import merged
from escarmouche.library.journal import Mark, State

# Marks the name of a state that never left its library, and that files need not repeat.
UNSENT_MARK = "~"
_MOST_NAMED = 2_000
# By position, the documents of those rows. One that is lost is left out.
Contents = Callable[[Collection[int]], dict[int, Document]]


def _counted(states: Iterable[State]) -> list[State]:
    return [each for each in states if not each.marks & Mark.FORGOTTEN]


def _partial(states: Iterable[State]) -> set[str]:
    """The states that have only ever reached us as players' copies, by whatever way."""
    partial, whole = set[str](), set[str]()
    for row in _counted(states):
        (partial if row.marks & Mark.PLAYERS_COPY else whole).add(row.state)
        for name in row.ancestors.split():
            (partial if name.endswith(PLAYERS_MARK) else whole).add(bare_state(name))
    return partial - whole


def ancestry_of(document_id: str, states: Sequence[State], *, for_players: bool) -> Ancestry:
    """For a file. `states` are the document's shared ones, the present one last."""
    names, partial = list[str](), _partial(states)
    for state in reversed(_counted(states)):
        older = state.ancestors.split() if state.action == "arrive" else ()
        names += state.state, *(bare_state(each) for each in older if UNSENT_MARK not in each)
    marked = (
        name + PLAYERS_MARK if for_players or name in partial else name
        for name in dict.fromkeys(names)
    )
    return Ancestry(document_id, tuple(marked)[:_MOST_NAMED])


def all_ancestors(states: Sequence[State]) -> tuple[str, ...]:
    """Of the last of these, for a whole library's file, with the newest first."""
    names: dict[str, str] = {}
    for state in reversed(_counted(states)):
        is_shared = state.marks & Mark.SHARED
        names[state.state] = state.state if is_shared else state.state + UNSENT_MARK
        for name in map(bare_state, state.ancestors.split()):
            names.setdefault(name, name if state.action == "arrive" else name + UNSENT_MARK)
    names |= {name: name + PLAYERS_MARK for name in _partial(states)}
    names.pop(states[-1].state, None)
    return tuple(names.values())


class Past:
    """One document's states, the oldest first."""

    def __init__(self, states: Sequence[State]) -> None:
        self.rows = {each.state: each for each in _counted(states)}
        self.partial = _partial(states)
        # The position from which we knew of each state, including those that we know only by name.
        self.known: dict[str, float] = {}
        for row in _counted(states):
            self.known.setdefault(row.state, row.position)
            for name in row.ancestors.split():
                self.known.setdefault(bare_state(name), row.position - 0.5)

    def _ancestors(self, names: Iterable[str]) -> set[str]:
        """Of any of these, as far as we know them."""
        found, waiting, latest = set[str](), list(names), 0
        while waiting:
            if (row := self.rows.get(waiting.pop())) is None:
                continue
            if row.action != "arrive":
                latest = max(latest, row.position)
            elif new := set(map(bare_state, row.ancestors.split())) - found:
                found |= new
                waiting += new
        return found | {name for name, position in self.known.items() if position < latest}

    def nearest(self, names: Iterable[str]) -> list[str]:
        """Those that we know, and that none of the others comes from."""
        common = self.known.keys() & names
        return sorted(common - self._ancestors(common))

    def _base(self, nearest: list[str], contents: Contents) -> Document | None:
        """Two sides that each merged the other have two such states. Their own merge serves."""
        if not nearest or not all(name in self.rows for name in nearest):
            return None
        found = contents([self.rows[name].position for name in nearest])
        if len(found) < len(nearest):
            return None
        first, *others = nearest
        base, joined = found[self.rows[first].position], [first]
        for name in others:
            shared = {*joined, *self._ancestors(joined)} & {name, *self._ancestors([name])}
            if (older := self._base(self.nearest(shared), contents)) is None:
                return None
            base = merged(older, base, found[self.rows[name].position]).document
            joined.append(name)
        return base

    def knows(self, arrival: Arrival) -> bool:
        """The whole of a state is news to one who has only had its players' copy."""
        brings_secrets = arrival.state in self.partial and not arrival.is_players_copy
        return arrival.state in self.known and not (brings_secrets and arrival.state in self.rows)

    def kinship(self, document_id: str, arrival: Arrival, contents: Contents) -> Kinship:
        if self.knows(arrival):
            return Kinship(document_id, is_known=True)
        theirs = {arrival.state, *map(bare_state, arrival.ancestors)}
        nearest = self.nearest(theirs)
        # An edit by hand may share changes with another edit of the same file, and with a later
        # state of a library whose file we only saw edited.
        edits = [name for name in self.known if edited_from(name) and name not in theirs]
        unseen = (set(nearest) - self.rows.keys()) & set(map(edited_from, edits))
        sources = unseen | set(map(edited_from, theirs - self.known.keys()))
        related = [name for name in edits if edited_from(name) in sources]
        found = contents([self.rows[name].position for name in related if name in self.rows])
        siblings = tuple(found[position] for position in sorted(found))
        if unseen:
            nearest = self.nearest(theirs & self.rows.keys())
        base = self._base(nearest, contents)
        # Their copy began as a players' copy of ours, so it says nothing of our secrets.
        partial = {bare_state(each) for each in arrival.ancestors if each.endswith(PLAYERS_MARK)}
        lacks_secrets = arrival.is_players_copy or bool(
            (partial & self.known.keys()) - self.partial
        )
        if lacks_secrets:
            base, siblings = base and players_copy(base), tuple(map(players_copy, siblings))
        return Kinship(
            document_id,
            base,
            siblings,
            may_repeat=len(siblings) < len(related),
            lacks_secrets=lacks_secrets,
            was_binned=base is not None and self.rows[nearest[0]].place == "bin",
        )
