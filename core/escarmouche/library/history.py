"""Undo and redo, for each document or for the library as a whole. Both outlast a restart."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import cast

from escarmouche.common.errors import InputError
from escarmouche.common.journal import Journalled, carried_over
from escarmouche.common.language import Message
from escarmouche.library import journal
from escarmouche.library.changes import Change, Gesture, Stored
from escarmouche.library.journal import Mark
from escarmouche.library.storage import ConflictError, Library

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


@dataclass(slots=True, eq=False)
class Done:
    """A step that was stored. Those of an earlier run get their `changes` from the journal."""

    key: str
    label: object
    owner: str
    changed: set[str]
    created: set[str]
    changes_the_list: bool
    changes: Sequence[Change] | None = None
    burst: object = None

    def concerns(self, scope: str | None) -> bool:
        return scope is None or scope == self.owner or scope in self.changed


@dataclass(slots=True)
class _Stacks:
    done: list[Done] = field(default_factory=list)
    undone: list[Done] = field(default_factory=list)

    def add(self, step: Done) -> None:
        scopes = step.changed | {step.owner} - {""}
        self.undone = [each for each in self.undone if not any(map(each.concerns, scopes))]
        self.done.append(step)
        del self.done[:-MOST_STEPS]

    def move(self, key: str, *, undoes: bool) -> None:
        source, target = (self.done, self.undone) if undoes else (self.undone, self.done)
        if step := next((each for each in reversed(source) if each.key == key), None):
            source.remove(step)
            target.append(step)
            step.burst = None


class History:
    """Commits first and records after, so that a failed write never enters the history.

    A `scope` is a document's id, or None for the whole library.
    """

    def __init__(self, library: Library) -> None:
        self._library = library

    @cached_property
    def _stacks(self) -> _Stacks:
        with self._library.transaction() as connection:
            states = journal.recent_states(connection)
        # The oldest of them may be only the end of a step.
        cut = states[0].step if len(states) == journal.RECENT_ROWS else ""
        own = (each for each in states if each.step not in ("", cut) and each.action != "arrive")
        stacks = _Stacks()
        for (key, action), group in groupby(own, lambda each: (each.step, each.action)):
            rows = list(group)
            if action != "do":
                stacks.move(key, undoes=action == "undo")
                continue
            changed = {each.document for each in rows}
            created = {each.document for each in rows if each.marks & Mark.CREATED}
            is_listed = any(each.marks & Mark.LISTED for each in rows)
            label = journal.label_of(rows[-1])
            stacks.add(Done(key, label, rows[-1].owner, changed, created, is_listed))
        return stacks

    def apply(self, step: Step) -> None:
        done, changes, owner = self._stacks.done, step.changes, step.owner or ""
        goes_on = bool(step.burst is not None and done and done[-1].burst == step.burst)
        key = done[-1].key if goes_on else secrets.token_hex(6)
        self._library.commit(changes, Gesture(step.label, key, owner))
        if goes_on:
            first = self.changes_of(done.pop())[0]
            changes = (Change(first.id, first.before, changes[0].after),)
        changed = {each.id for each in changes}
        created = {each.id for each in changes if each.before is None}
        is_listed = any(each.restores or each.changes_the_list for each in changes)
        self._stacks.add(
            Done(key, step.label, owner, changed, created, is_listed, changes, step.burst)
        )

    def changes_of(self, step: Done) -> Sequence[Change]:
        if step.changes is None:
            from escarmouche.library.past import changes_of

            step.changes = changes_of(self._library, step.key, sorted(step.changed))
        return step.changes

    def next_undo(self, scope: str | None) -> Done | None:
        step = _latest(self._stacks.done, scope)
        # Within a document, undo stops short of making it vanish.
        return None if step and scope in step.created else step

    def next_redo(self, scope: str | None) -> Done | None:
        return _latest(self._stacks.undone, scope)

    def undo(self, scope: str | None) -> Sequence[Change]:
        if (step := self.next_undo(scope)) is None:
            return ()
        done, reverse = self._stacks.done, [e.reversed() for e in reversed(self.changes_of(step))]
        carried = self._on_present_journals(reverse)
        for later in done[done.index(step) + 1 :]:
            if shared := (later.changed & step.changed) - {step.owner} - carried.keys():
                message = Message("Undo “{action}” there first.", action=later.label)
                names = (each.name for each in self._library.entries() if each.id in shared)
                raise ConflictError(message, *names)
        changes = [carried.get(each.id, each) for each in reverse]
        self._library.commit(changes, Gesture(step.label, step.key, step.owner, "undo"))
        self._stacks.move(step.key, undoes=True)
        return changes

    def redo(self, scope: str | None) -> Sequence[Change]:
        if (step := self.next_redo(scope)) is None:
            return ()
        carried = self._on_present_journals(self.changes_of(step))
        changes = [carried.get(each.id, each) for each in self.changes_of(step)]
        self._library.commit(changes, Gesture(step.label, step.key, step.owner, "redo"))
        self._stacks.move(step.key, undoes=False)
        return changes

    def _on_present_journals(self, changes: Sequence[Change]) -> dict[str, Change]:
        """By id, the changes to campaigns that can pass over the lines written since."""
        carried = {}
        for change in changes:
            old, new = change.before, change.after
            if not (old and new and isinstance(old.document, Journalled)):
                continue
            with suppress(InputError):  # a campaign that is gone is a conflict like any other
                now = self._library.load(change.id)
                documents = cast(list[Journalled], [each.document for each in (old, new, now)])
                if now != old and old.binned == new.binned and (made := carried_over(*documents)):
                    carried[change.id] = replace(change, before=now, after=Stored(made, now.binned))
        return carried


def _latest(steps: list[Done], scope: str | None) -> Done | None:
    return next((step for step in reversed(steps) if step.concerns(scope)), None)
