"""Operations on the campaigns of any game."""

from collections.abc import Sequence
from typing import TypeVar

from escarmouche.common.campaigns import joined
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import CampaignDocument, Document
from escarmouche.documents.kinds import kind_of
from escarmouche.library.changes import Change
from escarmouche.library.contents import Contents
from escarmouche.library.history import Step

G = TypeVar("G", bound=CampaignDocument)
# A fight is played to its end under the rulings that it began with. A page has none.
_KEEP_THEIR_RULINGS = ("-campaign", "-fight", "page")


def campaign_with(kind: type[G], contents: Contents, key: str | None) -> G | None:
    return next(iter(contents.documents_of(kind, key or "").values()), None)


def change_campaign(contents: Contents, ids: Sequence[str], campaign_id: str = "") -> Step:
    """With no campaign, they leave the one that they are in."""
    campaign = contents.library.load(campaign_id).document if campaign_id else None

    def join(member: Document) -> Document:
        if campaign and kind_of(member).game not in ("page", kind_of(campaign).game):
            raise InputError(Message("A campaign only takes documents of its own game."))
        return joined(member, campaign)

    return Step(Message("Change campaign"), contents.revised(ids, join))


def ruling_changes(contents: Contents, campaign: CampaignDocument) -> list[Change]:
    """Those that put every member under the campaign's rulings."""
    ids = [
        each.id
        for each in contents.entries
        if each.campaign == campaign.key and not each.kind.endswith(_KEEP_THEIR_RULINGS)
    ]
    changes = contents.revised(filter(contents.find, ids), lambda member: joined(member, campaign))
    return [change for change in changes if change.before != change.after]
