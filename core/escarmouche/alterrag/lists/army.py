"""An army list as it is stored. It may well be illegal."""

import datetime
from collections.abc import Iterator
from typing import Annotated, Literal, Self

from msgspec import Meta, field
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import ArmyType, Option, Profile, Role, repeated_ids
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import without_address
from escarmouche.common.values import (
    ADDS,
    PRIVATE,
    PUBLIC,
    SINCE_2,
    SINCE_3,
    Document,
    Line,
    Many,
    Name,
    Value,
)

Formation = Literal["compact", "standard", "dispersed"]
Budget = Annotated[int, Meta(ge=1, le=1_000_000)]
# The percentage of the budget that may come from other factions.
AlliesShare = Annotated[Annotated[int, Meta(ge=0, le=100)] | None, SINCE_2]
Figures = Annotated[int, Meta(ge=1, le=9_999)]


class Rulings(Value, frozen=True, kw_only=True):
    percent_base: Literal["budget", "spent"] = "budget"
    leader_share: Literal["whole", "surcharge"] = "whole"
    cavalry_limit: Literal["all-roles", "shock-support"] = "all-roles"
    compact_cap: Literal["both", "fighters"] = "both"
    character_wounds: Literal["plus-2", "plus-4", "flat-4"] = "plus-2"
    catalogue_limits: Annotated[Literal["characters-and-options", "all", "none"], SINCE_2] = (
        "characters-and-options"
    )


class Member(Value, frozen=True, kw_only=True):
    """Identical figures within a unit. `profile` is an id among the army's profiles."""

    profile: Name
    count: Annotated[Figures, ADDS] = 1
    leader: bool = False
    options: Many[Option] = ()


class Unit(Value, frozen=True, kw_only=True):
    """`frontage` counts the figures of a rank, `leader_file` is from the left. None: auto."""

    name: Line = ""
    role: Role
    formation: Formation
    members: Many[Member]
    frontage: Figures | None = None
    leader_file: Figures | None = None
    # Repairs leave it as it is.
    pinned: Annotated[bool, SINCE_3, PUBLIC] = False


class Army(Document, frozen=True, kw_only=True, tag="alterrag-army"):
    """Holds its own copy of each profile, so that editing a faction never changes it.

    `event` names the event whose terms it is built under. The keys still find the event and the
    faction once those are renamed. A `submitted` copy is frozen.
    """

    player: Line = ""
    faction: Line = ""
    faction_key: Annotated[Line, SINCE_2] = ""
    event: Line = ""
    event_key: Annotated[Line, SINCE_2] = ""
    submitted: datetime.date | None = None
    budget: Budget
    army_type: ArmyType
    allies: AlliesShare = None
    rulings: Rulings = field(default_factory=Rulings)
    # The names of what it has chosen for all its figures, such as a crusade.
    choices: Annotated[Many[Line], SINCE_3, PUBLIC] = ()
    profiles: Many[Profile]
    units: Many[Unit]
    bench: Annotated[Many[Unit], PRIVATE] = ()

    @property
    def members(self) -> list[Member]:
        """Those of all its units, without the bench."""
        return [member for unit in self.units for member in unit.members]

    @property
    def fielded_profiles(self) -> tuple[Profile, ...]:
        used = {member.profile for member in self.members}
        return tuple(each for each in self.profiles if each.id in used)

    def without_secrets(self) -> Self:
        """A profile that only the bench uses would give the bench away."""
        return replace(
            self,
            name=without_address(self.name) or "?",
            player=without_address(self.player),
            profiles=self.fielded_profiles,
        )

    def with_secrets_of(self, old: Self) -> Self:
        """The bench comes with the profiles that it needs."""
        merged = super().with_secrets_of(old)
        benched = {line.profile for unit in merged.bench for line in unit.members}
        lacking = benched - {each.id for each in self.profiles}
        profiles = (*self.profiles, *(each for each in old.profiles if each.id in lacking))
        return replace(merged, profiles=profiles)

    @property
    def is_for_players(self) -> bool:
        return True

    @property
    def frozen_reason(self) -> Message | None:
        reason = Message("A submitted list is frozen. Make a copy to edit it.")
        return reason if self.submitted else None

    def contradictions(self) -> Iterator[InputError]:
        yield from repeated_ids(self.profiles)
        known = {profile.id for profile in self.profiles}
        for part, units in (("units", self.units), ("bench", self.bench)):
            for unit_index, unit in enumerate(units):
                for index, member in enumerate(unit.members):
                    if member.profile not in known:
                        yield InputError(
                            Message(
                                "No profile of this list has the id “{id}”.", id=member.profile
                            ),
                            f"{part}[{unit_index}].members[{index}].profile",
                        )
