"""The nearest state that a document of ours and one from elsewhere both come from."""

from collections.abc import Callable, Collection, Iterable, Sequence

from escarmouche.common.audience import players_copy
from escarmouche.common.values import Document
from escarmouche.documents.ancestry import PLAYERS_MARK, Ancestry, Arrival, Kinship, bare_state
from escarmouche.documents.merging import merged
from escarmouche.library.journal import Mark, State

# Marks the name of a state that never left its library, and that files need not repeat.
UNSENT_MARK = "~"
_MOST_NAMED = 2_000
# By position, the documents of those rows. One that is lost is left out.
Contents = Callable[[Collection[int]], dict[int, Document]]


def _counted(states: Iterable[State]) -> list[State]:
    return [each for each in states if not each.marks & Mark.FORGOTTEN]


def ancestry_of(document_id: str, states: Sequence[State], *, for_players: bool) -> Ancestry:
    """For a file. `states` are the document's shared ones, the present one last."""
    names: dict[str, str] = {}
    for state in reversed(_counted(states)):
        is_partial = for_players or state.marks & Mark.PLAYERS_COPY
        names[state.state] = state.state + PLAYERS_MARK if is_partial else state.state
        for name in state.ancestors.split() if state.action == "arrive" else ():
            if not name.endswith(UNSENT_MARK):
                names.setdefault(bare_state(name), bare_state(name))
    return Ancestry(document_id, tuple(names.values())[:_MOST_NAMED])


def all_ancestors(states: Sequence[State]) -> tuple[str, ...]:
    """Of the last of these, for a whole library's file, with the newest first."""
    names: dict[str, str] = {}
    for state in reversed(_counted(states)):
        is_shared = state.marks & Mark.SHARED
        names[state.state] = state.state if is_shared else state.state + UNSENT_MARK
        for name in map(bare_state, state.ancestors.split()):
            names.setdefault(name, name if state.action == "arrive" else name + UNSENT_MARK)
    names.pop(states[-1].state, None)
    return tuple(names.values())


class Past:
    """One document's states, the oldest first."""

    def __init__(self, states: Sequence[State]) -> None:
        self.rows = {each.state: each for each in _counted(states)}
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

    def kinship(self, document_id: str, arrival: Arrival, contents: Contents) -> Kinship:
        if arrival.state in self.known:
            return Kinship(document_id, is_known=True)
        nearest = self.nearest(map(bare_state, arrival.ancestors))
        base, sibling = self._base(nearest, contents), None
        if base and arrival.was_edited:
            copies = [
                each.position
                for each in self.rows.values()
                if each.marks & Mark.EDITED
                and each.ancestors.split()[:1] == [*arrival.ancestors[:1]]
            ][-1:]
            sibling = next(iter(contents(copies).values()), None)
        # Their copy began as a players' copy of ours, so it says nothing of our secrets.
        partial = (bare_state(each) for each in arrival.ancestors if each.endswith(PLAYERS_MARK))
        lacks_secrets = arrival.is_players_copy or any(
            name in self.rows and not self.rows[name].marks & Mark.PLAYERS_COPY for name in partial
        )
        if lacks_secrets:
            base, sibling = (each and players_copy(each) for each in (base, sibling))
        was_binned = base is not None and self.rows[nearest[0]].place == "bin"
        return Kinship(document_id, base, sibling, lacks_secrets, was_binned)
