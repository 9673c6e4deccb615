"""Bringing newer data into a faction without losing what its user set."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import structs
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.deduction import deduced
from escarmouche.alterrag.catalogue.profiles import Faction, Profile
from escarmouche.common.text import fold

# The field of each key of a profile in files.
FIELDS = {field.encode_name: field.name for field in structs.fields(Profile)}
# What describes the import rather than the card.
_BOOKKEEPING = ("id", "assumed", "unread", "faction", "examined", "structure")


@dataclass(frozen=True, slots=True)
class Incoming:
    """`given` are the keys that the source speaks of. The others are only defaults.

    One that `lacks_files` has only a part of its rules, which never replaces the whole.
    """

    profile: Profile
    given: Collection[str]
    lacks_files: bool = False

    def settled(self, own: Collection[str] = ()) -> set[str]:
        """The keys that no deduction from the card may change.

        A catalogue files its banners among the troops, and writes no price as 0. Our own table
        fills each column, even for a profile that is still open.
        """
        vague = {*self.profile.assumed, *(("status", "cost") if self.profile.rules else ())}
        if "assumed" in self.given and self.profile.assumed:
            vague |= {"cavalry", "commander", "status", "type"}
        return {*self.given} - vague | {*own}


@dataclass(frozen=True, slots=True)
class Revision:
    """What becomes of one profile. `kept` are the keys where the user's value beat the source's."""

    old: Profile | None
    new: Profile | None
    source: Profile | None = None
    kept: tuple[str, ...] = ()

    @property
    def state(self) -> Literal["new", "changed", "same", "gone"]:
        if self.old is None:
            return "new"
        if self.source is None:
            return "gone"
        return "changed" if differing_keys(self.old, self.new or self.old) else "same"


def differing_keys(one: Profile, other: Profile) -> list[str]:
    return [
        key
        for key, name in FIELDS.items()
        if key not in _BOOKKEEPING and getattr(one, name) != getattr(other, name)
    ]


def edited_by_hand(faction: Faction, profiles: tuple[Profile, ...]) -> Faction:
    """The faction with these profiles, remembering what was set or confirmed in each."""
    before, marks = {profile.id: profile for profile in faction.profiles}, {}
    for profile in profiles:
        old, keys = before.get(profile.id), list(faction.by_hand.get(profile.id, ()))
        if old is None:
            keys.append("id")
        elif old is not profile:
            settled = {*old.assumed, *old.unread} - {*profile.assumed, *profile.unread}
            keys += [*differing_keys(old, profile), *sorted(settled)]
        if keys:
            marks[profile.id] = tuple(dict.fromkeys(keys))
    return replace(faction, profiles=profiles, by_hand=marks)


def _distance(old: Profile, incoming: Incoming) -> tuple[int, int]:
    keys = set(differing_keys(old, incoming.profile)) & set(incoming.given)
    return len(keys), abs(old.cost - incoming.profile.cost)


def _partners(faction: Faction, incoming: Sequence[Incoming]) -> dict[int, Profile]:
    """By id, then by name. An id made up from a name only finds a profile renamed by hand."""
    free, partners = {profile.id: profile for profile in faction.profiles}, {}
    for at, each in enumerate(incoming):
        key = each.profile.id
        if key in free and ("id" in each.given or "name" in faction.by_hand.get(key, ())):
            partners[at] = free.pop(key)
    namesakes: dict[str, list[Profile]] = defaultdict(list)
    for profile in free.values():
        namesakes[fold(profile.name)].append(profile)
    pairs = [  # among namesakes, the most alike go together
        (_distance(old, each), at, old)
        for at, each in enumerate(incoming)
        if at not in partners
        for old in namesakes[fold(each.profile.name)][:50]
    ]
    for _, at, old in sorted(pairs, key=lambda pair: pair[:2]):
        if at not in partners and old.id in free:
            partners[at] = free.pop(old.id)
    return partners


def _revised(old: Profile, incoming: Incoming, own: Collection[str]) -> Revision:
    source = incoming.profile
    given = {key for key in incoming.given if key not in (*_BOOKKEEPING, *source.assumed)}
    given -= {"rules", "options"} if incoming.lacks_files and old.rules else set()
    taken = {key for key in given if key not in own}
    new = replace(
        old,
        faction=source.faction or old.faction,
        assumed=tuple(key for key in old.assumed if key not in taken),
        unread={key: text for key, text in old.unread.items() if key not in given}
        | {key: text for key, text in source.unread.items() if key not in own},
        **{FIELDS[key]: getattr(source, FIELDS[key]) for key in taken},
    )
    new = deduced(replace(new, structure=None), incoming.settled(own))
    source = deduced(source, incoming.settled())
    kept = tuple(key for key in differing_keys(new, source) if key in given and key in own)
    return Revision(old, new, source, kept)


def updated(
    faction: Faction,
    incoming: Sequence[Incoming],
    *,
    keep_by_hand: bool = True,
    remove_gone: bool = False,
) -> tuple[Faction, list[Revision]]:
    """Profiles keep their ids and their order. One that the user added is never gone."""
    partners, marks = _partners(faction, incoming), dict(faction.by_hand)
    revisions: dict[str, Revision] = {}
    for old in faction.profiles:
        is_own = "id" in marks.get(old.id, ())
        removed = remove_gone and not is_own
        revisions[old.id] = Revision(old, None if removed else old, old if is_own else None)
    for at, each in enumerate(incoming):
        if (partner := partners.get(at)) is None:
            new = deduced(each.profile, each.settled(), is_new=True)
            while new.id in revisions:
                new = replace(new, id=f"{new.id}+")
            revisions[new.id] = Revision(None, new, new)
            continue
        own = marks.get(partner.id, ())
        revisions[partner.id] = _revised(partner, each, own if keep_by_hand else ())
        if not keep_by_hand:
            marks[partner.id] = tuple(key for key in own if key not in each.given or key == "id")
    profiles = tuple(each.new for each in revisions.values() if each.new)
    marks = {card.id: marks[card.id] for card in profiles if marks.get(card.id)}
    return replace(faction, profiles=profiles, by_hand=marks), list(revisions.values())
