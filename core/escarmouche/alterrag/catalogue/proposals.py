"""Likely values for what an import had to assume. Nothing is set until the user accepts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.cards import lone_figure
from escarmouche.alterrag.catalogue.profiles import Faction, Profile
from escarmouche.alterrag.catalogue.updates import edited_by_hand
from escarmouche.common.language import Message
from escarmouche.common.text import fold
from escarmouche.common.vocabulary import shipped_table


@dataclass(frozen=True, slots=True)
class Proposal:
    """`profile` has the proposed values, and nothing assumed."""

    profile: Profile
    reasons: tuple[Message, ...]
    is_accepted: bool = True


def _hints() -> dict[str, Any]:
    return shipped_table("alterrag/hints.toml")


def _named_as(profile: Profile, kind: str) -> Iterator[Message]:
    for word in _hints()[kind]:
        if re.search(rf"\b{word}s?\b", fold(profile.name)):
            yield Message("“{word}” in its name", word=word)


def _signs_of_a_mount(profile: Profile) -> Iterator[Message]:
    yield from _named_as(profile, "mounted")
    is_fast = (profile.movement or 0) >= _hints()["mounted_movement"]
    if is_fast and any(each.charge for each in lone_figure(profile).weapons):
        yield Message("fast, with a weapon for the charge")


def _signs_of_independence(profile: Profile) -> Iterator[Message]:
    yield from _named_as(profile, "staff")
    if profile.power or profile.faith:
        yield Message("magician or faithful")


def _role(profile: Profile) -> tuple[str, Message | None]:
    if profile.is_war_machine:
        return "support", Message("war machine")
    if profile.cavalry or profile.size not in ("small", "normal"):
        return "shock", None
    if profile.aim is not None or any(each.ranges for each in lone_figure(profile).weapons):
        return "support", Message("shoots")
    is_costly = profile.cost >= _hints()["costly_troop"]
    return "core", Message("costly for a core troop: check its size") if is_costly else None


def proposal_for(profile: Profile, settled: tuple[str, ...] = ()) -> Proposal:
    """`settled` are the keys that the user has set, which stay as they are."""
    reasons: list[Message] = []

    def propose(signs: Iterator[Message], **values: object) -> None:
        nonlocal profile
        free = {key: value for key, value in values.items() if key not in settled}
        if free and (sign := next(signs, None)):
            reasons.append(sign)
            profile = replace(profile, **free)

    size = {"size": "large"} if "size" in profile.assumed else {}
    propose(_signs_of_a_mount(profile), cavalry=True, **size)
    propose(_named_as(profile, "large"), **size)
    if profile.status == "troop":
        propose(_signs_of_independence(profile), status="independent")
    if profile.status == "troop" and profile.role is None and "role" not in settled:
        role, reason = _role(profile)
        profile = replace(profile, role=role)
        reasons += [reason] if reason else []
    return Proposal(replace(profile, assumed=()), tuple(reasons))


def proposals_for(faction: Faction) -> list[Proposal]:
    """For each profile with assumed values. Those that have a reason come first."""
    proposals = (
        proposal_for(each, faction.by_hand.get(each.id, ()))
        for each in faction.profiles
        if each.assumed
    )
    return sorted(proposals, key=lambda each: not each.reasons)


def with_accepted(faction: Faction, proposals: Iterable[Proposal]) -> Faction:
    """What is accepted counts as set by hand, so that the next import keeps it."""
    accepted = {each.profile.id: each.profile for each in proposals if each.is_accepted}
    return edited_by_hand(faction, tuple(accepted.get(each.id, each) for each in faction.profiles))
