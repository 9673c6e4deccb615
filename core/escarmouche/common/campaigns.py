"""Joining and leaving a campaign, in any game."""

from typing import Any, TypeVar

from msgspec.structs import replace

from escarmouche.common.values import Document

Member = TypeVar("Member", bound=Document)


def joined(member: Member, campaign: Any) -> Member:
    """The member in that campaign, under its rulings. One that leaves keeps those it had."""
    if campaign is None:
        return replace(member, campaign="")
    # A fight keeps the rulings that it began with, and a page has none.
    if getattr(member, "turns", None) or not hasattr(member, "rulings"):
        return replace(member, campaign=campaign.key)
    return replace(member, campaign=campaign.key, rulings=campaign.rulings)
