"""Where god-weapons go: to another bearer, to the ground, and out of a fight."""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.bloodlust.god_weapon import FormerBearer, GodWeapon
from escarmouche.bloodlust.record import Fight, with_uses, written_back
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.succession import as_former, laid_down, taken_up
from escarmouche.bloodlust.summary import last_sights
from escarmouche.bloodlust.terms import FLAGS
from escarmouche.bloodlust.wording import passing_text
from escarmouche.common.language import Message
from escarmouche.common.text import free_label
from escarmouche.common.values import Document, removed
from escarmouche.library.changes import Change, Stored
from escarmouche.library.contents import Contents
from escarmouche.library.history import Step
from escarmouche.operations.fights import sheet_id_of


class Whereabouts(NamedTuple):
    """A bearer's own weapon or, with a `place`, one of those that a document keeps aside."""

    document_id: str
    place: int | None = None


def kept_aside(document: Document) -> tuple[GodWeapon, ...]:
    if isinstance(document, Campaign):
        return document.loose_weapons
    return document.former_weapons if isinstance(document, Bearer) else ()


def _keeping(document: Any, weapons: tuple[GodWeapon, ...]) -> Document:
    field = "loose_weapons" if isinstance(document, Campaign) else "former_weapons"
    return cast(Document, replace(document, **{field: weapons}))


class _Moves:
    """Changes that build on each other, and what the journal is to say of them."""

    def __init__(self, contents: Contents, changes: Iterable[Change] = ()) -> None:
        self._contents = contents
        self._changes = {each.id: each for each in changes}
        self._told: list[tuple[str, str]] = []

    def __getitem__(self, key: str) -> Any:
        after = (
            self._changes[key].after if key in self._changes else self._contents.library.load(key)
        )
        return after and after.document

    def __setitem__(self, key: str, document: Document) -> None:
        change = self._changes.get(key) or self._contents.replaced({key: document})[0]
        self._changes[key] = dataclasses.replace(change, after=Stored(document))

    def add(self, document: Document) -> str:
        change = Change.adding(document)
        self._changes[change.id] = change
        return change.id

    def campaign_id(self, key: str) -> str:
        return next(iter(self._contents.documents_of(Campaign, key)), "") if key else ""

    def find(self, god: GodWeapon, sheet_id: str) -> Whereabouts | None:
        """By its name, from that sheet outwards. If it was renamed, it is still on the sheet."""
        contents, campaign = self._contents, self[sheet_id].campaign or None
        around = (
            *contents.documents_of(Bearer, campaign),
            *contents.documents_of(Campaign, campaign),
        )
        for key in (sheet_id, *around):
            held = getattr(self[key], "god_weapon", None)
            if held and held.name == god.name:
                return Whereabouts(key)
            for place, each in enumerate(kept_aside(self[key])):
                if each.name == god.name:
                    return Whereabouts(key, place)
        held = self[sheet_id].god_weapon
        return Whereabouts(sheet_id) if held and not held.is_another(god) else None

    def take(self, where: Whereabouts, past: Sequence[FormerBearer] | None = None) -> GodWeapon:
        holder = self[where.document_id]
        if where.place is None:
            self[where.document_id], god = laid_down(holder, past)
            return god
        self[where.document_id] = _keeping(holder, removed(kept_aside(holder), where.place))
        return kept_aside(holder)[where.place]

    def leave(self, god: GodWeapon, beside: str) -> None:
        """In the campaign of that document. Without one, the sheet keeps it aside."""
        campaign = self[beside].campaign_key
        keeper = self.campaign_id(campaign) or beside
        self[keeper] = _keeping(self[keeper], (*kept_aside(self[keeper]), god))
        if not god.secret:
            self._told.append((campaign, passing_text(god, "")))

    def give(self, god: GodWeapon, taker_id: str) -> None:
        """He first lays down his own."""
        if self[taker_id].god_weapon:
            self.leave(self.take(Whereabouts(taker_id)), taker_id)
        self[taker_id] = taker = taken_up(self[taker_id], god)
        if taker.is_for_players or not god.secret:
            self._told.append((taker.campaign, passing_text(god, as_former(taker).name)))

    def strip_the_dead(self) -> None:
        """The weapons of those who have just died lie loose, where there is a campaign for them."""
        for key, change in list(self._changes.items()):
            now, was = self[key], change.before and change.before.document
            has_died = isinstance(was, Bearer) and now.dead and not was.dead
            if has_died and now.god_weapon and self.campaign_id(now.campaign):
                self.leave(self.take(Whereabouts(key)), key)

    def step(self, label: object) -> Step:
        changes = list(self._changes.values())
        for campaign, text in self._told:
            changes = self._contents.with_line(changes, campaign, text) if campaign else changes
        return Step(label, changes)


def pass_weapon(contents: Contents, where: Whereabouts, taker_id: str = "") -> Step:
    """With no taker, it is laid down."""
    moves = _Moves(contents)
    god = moves.take(where)
    if taker_id:
        moves.give(god, taker_id)
    else:
        moves.leave(god, where.document_id)
    return moves.step(Message("Pass on “{name}”", name=god.name))


def destroy_weapon(contents: Contents, where: Whereabouts) -> Step:
    moves = _Moves(contents)
    return moves.step(Message("Destroy “{name}”", name=moves.take(where).name))


def set_dead(contents: Contents, ids: Iterable[str], *, dead: bool) -> Step:
    moves = _Moves(contents, contents.revised(ids, lambda each: replace(each, dead=dead)))
    moves.strip_the_dead()
    return moves.step(Message("Edit “{field}”", field=FLAGS["dead"]))


def _taken_from_the_library(
    moves: _Moves,
    sheet_id: str | None,
    came: GodWeapon,
    ends: GodWeapon,
    past: Sequence[FormerBearer],
) -> GodWeapon | None:
    """The library's own is the one that moves, as it may have gained, or moved, since it came.

    None if it has been destroyed.
    """
    if sheet_id is None:
        return replace(ends, bearers=(*came.bearers, *past))
    if (where := moves.find(came, sheet_id)) is None:
        return None
    if where == Whereabouts(sheet_id):
        return with_uses(moves.take(where, past), came, ends)
    god = moves.take(where)
    known = {replace(each, died=False) for each in god.bearers[len(came.bearers) :]}
    line = (*god.bearers, *(each for each in past if replace(each, died=False) not in known))
    return with_uses(replace(god, bearers=line), came, ends)


def _keep_line(
    moves: _Moves, sheet_id: str | None, ends: GodWeapon | None, came: GodWeapon
) -> None:
    """Of a weapon that came back to its bearer."""
    if (
        ends
        and sheet_id
        and (past := ends.bearers[len(came.bearers) :])
        and (god := moves[sheet_id].god_weapon)
    ):
        moves[sheet_id] = replace(
            moves[sheet_id], god_weapon=replace(god, bearers=(*god.bearers, *past))
        )


def end_with_weapons(
    contents: Contents, ending: Step, fight: Fight, states: Sequence[State]
) -> Step:
    """The end of a fight, after which each god-weapon is where the fight left it.

    One who takes a weapon and has no sheet gets one.
    """
    moves, fighters = _Moves(contents, ending.changes), last_sights(states)
    added = {
        each.after.document.name: each.id
        for each in ending.changes
        if each.after and not each.before
    }
    sheets = {
        label: sheet_id_of(contents, each.entry) or added.get(label)
        for label, each in fighters.items()
    }
    holders = {each.origin: each for each in fighters.values() if each.origin}
    moved: list[tuple[GodWeapon, str | None, Combatant | None]] = []
    for label, first in fighters.items():
        holder, came = holders.get(label), first.entry.character.god_weapon
        if came is None:
            continue
        if holder is first:
            _keep_line(moves, sheets[label], first.character.god_weapon, came)
            continue
        ends = laid_down(holder.character, ())[1] if holder else states[-1].dropped[label]
        past = [*ends.bearers[len(came.bearers) :]]
        if past:  # he may have died since he lost it
            past[0] = replace(past[0], died=past[0].died or first.is_dead)
        if holder and holder.is_dead:
            past.append(as_former(replace(holder.character, name=holder.label, dead=True)))
        if god := _taken_from_the_library(moves, sheets[label], came, ends, past):
            moved.append((god, sheets[label], holder))
    for god, origin, holder in moved:
        taker = holder and sheets[holder.label]
        if holder and not holder.is_dead:
            taker = taker or moves.add(
                _new_sheet(holder, fight, [each.name for each in contents.entries_of(Bearer)])
            )
        if taker and not (holder and holder.is_dead) and not moves[taker].dead:
            moves.give(god, taker)
        elif (
            beside := moves.campaign_id(fight.campaign)
            or taker
            or origin
            or next(filter(None, sheets.values()), "")
        ):
            moves.leave(god, beside)
    moves.strip_the_dead()
    return moves.step(ending.label)


def _new_sheet(fighter: Combatant, fight: Fight, taken: Sequence[str]) -> Bearer:
    came = fighter.entry.character
    bare = laid_down(came)[0] if came.god_weapon else came
    return replace(
        written_back(bare, fighter),
        name=free_label(fighter.label, taken, numbered=False),
        campaign=fight.campaign,
        rulings=fight.rulings,
    )
