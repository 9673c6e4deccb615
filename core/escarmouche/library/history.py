"""Undo and redo, for each document or for the library as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from escarmouche.common.language import Message
from escarmouche.library.storage import Change, ConflictError, Library

MOST_STEPS = 1_000


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """One gesture. Steps in a row with the same `burst`, such as typing, undo as one.

    `owner` is the document in whose editor it was made, if it changes only others.
    """

    label: object
    changes: Sequence[Change]
    burst: object = None
    owner: str | None = None

    @property
    def changes_the_list(self) -> bool:
        return any(each.restores or each.changes_the_list for each in self.changes)

    @property
    def ids(self) -> set[str]:
        return {change.id for change in self.changes} | ({self.owner} if self.owner else set())


class History:
    """Commits first and records after, so that a failed write never enters the history.

    A `scope` is a document's id, or None for the whole library.
    """

    def __init__(self, library: Library) -> None:
        self._library = library
        self._done: list[Step] = []
        self._undone: list[Step] = []

    def apply(self, step: Step) -> None:
        self._library.commit(step.changes)
        self._undone = [other for other in self._undone if not other.ids & step.ids]
        if step.burst is not None and self._done and self._done[-1].burst == step.burst:
            first = self._done.pop().changes[0]
            step = Step(
                step.label, (Change(first.id, first.before, step.changes[0].after),), step.burst
            )
        self._done = [*self._done[-MOST_STEPS + 1 :], step]

    def next_undo(self, scope: str | None) -> Step | None:
        step = _latest(self._done, scope)
        # Within a document, undo stops short of making it vanish.
        if step and any(change.id == scope and change.before is None for change in step.changes):
            return None
        return step

    def next_redo(self, scope: str | None) -> Step | None:
        return _latest(self._undone, scope)

    def undo(self, scope: str | None) -> Sequence[Change]:
        if (step := self.next_undo(scope)) is None:
            return ()
        changes = [change.reversed() for change in reversed(step.changes)]
        for later in self._done[self._done.index(step) + 1 :]:
            if shared := [
                change for change in later.changes if change.id in step.ids - {step.owner}
            ]:
                message = Message("Undo “{action}” there first.", action=later.label)
                raise ConflictError(
                    message, *(each.after.document.name for each in shared if each.after)
                )
        self._library.commit(changes)
        self._done = [other for other in self._done if other is not step]
        self._undone.append(replace(step, burst=None))
        return changes

    def redo(self, scope: str | None) -> Sequence[Change]:
        if (step := self.next_redo(scope)) is None:
            return ()
        self._library.commit(step.changes)
        self._undone = [other for other in self._undone if other is not step]
        self._done.append(step)
        return step.changes


def _latest(steps: list[Step], scope: str | None) -> Step | None:
    return next((step for step in reversed(steps) if scope is None or scope in step.ids), None)
