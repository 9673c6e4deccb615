"""A campaign: the rulings that its characters and encounters share."""

from msgspec import field

from escarmouche.common.values import CampaignDocument
from escarmouche.warhammer.rulings import Rulings


class Campaign(CampaignDocument, frozen=True, kw_only=True, tag="warhammer-campaign"):
    """Each member holds a copy of the rulings, so that its file stands alone."""

    rulings: Rulings = field(default_factory=Rulings)
