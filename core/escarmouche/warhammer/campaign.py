"""A campaign: the rulings that its characters and encounters share."""

from msgspec import field

from escarmouche.common.values import Gathering
from escarmouche.warhammer.rulings import Rulings


class Campaign(Gathering, frozen=True, kw_only=True, tag="warhammer-campaign"):
    """Each member holds a copy of the rulings, so that its file stands alone."""

    rulings: Rulings = field(default_factory=Rulings)
