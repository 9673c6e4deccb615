"""A campaign: the rulings that its characters and encounters share."""

from typing import TypeVar

from msgspec import field
from msgspec.structs import replace

from escarmouche.common.values import Document, Gathering
from escarmouche.warhammer.rulings import Rulings

Member = TypeVar("Member", bound=Document)


class Campaign(Gathering, frozen=True, kw_only=True, tag="warhammer-campaign"):
    """Each member holds a copy of the rulings, so that its file stands alone."""

    rulings: Rulings = field(default_factory=Rulings)


def joined(member: Member, campaign: Campaign | None) -> Member:
    """The member in that campaign, under its rulings. One that leaves keeps those it had."""
    if campaign is None:
        return replace(member, campaign="")
    if getattr(member, "turns", None):  # a fight keeps the rulings that it began with
        return replace(member, campaign=campaign.key)
    return replace(member, campaign=campaign.key, rulings=campaign.rulings)
