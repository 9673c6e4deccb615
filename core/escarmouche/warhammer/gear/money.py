"""Crowns, pistoles and sous."""

import re
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import fold
from escarmouche.common.values import Value

PISTOLE, CROWN = 12, 240  # in sous

Price = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Coins = Annotated[int, Meta(ge=-1_000_000_000, le=1_000_000_000)]

_UNITS = {
    **dict.fromkeys(("", "c", "co", "gc", "crown", "crowns", "couronne", "couronnes"), CROWN),
    **dict.fromkeys(("p", "pa", "pistole", "pistoles", "ss", "shilling", "shillings"), PISTOLE),
    **dict.fromkeys(("s", "sou", "sous", "bp", "d", "penny", "pennies", "pence"), 1),
}
_SUM = r"([0-9]{1,9}(?:[.,][0-9]{1,2})?) ?([a-z]*) ?"


class Purse(Value, frozen=True):
    """The coins as they are held. A debt is negative."""

    crowns: Coins = 0
    pistoles: Coins = 0
    sous: Coins = 0

    @property
    def total(self) -> int:
        return self.crowns * CROWN + self.pistoles * PISTOLE + self.sous

    def __add__(self, other: "Purse") -> "Purse":
        """Coin by coin, unless one kind of coin would run out."""
        coins = self.crowns + other.crowns, self.pistoles + other.pistoles, self.sous + other.sous
        return Purse(*coins) if min(coins) >= 0 else in_coins(self.total + other.total)

    def __sub__(self, other: "Purse") -> "Purse":
        return Purse(
            self.crowns - other.crowns, self.pistoles - other.pistoles, self.sous - other.sous
        )

    def __str__(self) -> str:
        return money_text(self.total)


def in_coins(amount: int) -> Purse:
    sign = -1 if amount < 0 else 1
    crowns, rest = divmod(abs(amount), CROWN)
    return Purse(sign * crowns, sign * (rest // PISTOLE), sign * (rest % PISTOLE))


def with_amount(purse: Purse, amount: int) -> Purse:
    """Receive or pay. A larger coin is broken only when the smaller ones run out."""
    coins = in_coins(amount)
    crowns, pistoles, sous = (
        purse.crowns + coins.crowns,
        purse.pistoles + coins.pistoles,
        purse.sous + coins.sous,
    )
    if sous < 0:
        pistoles, sous = pistoles + sous // PISTOLE, sous % PISTOLE
    if pistoles < 0:
        crowns, pistoles = crowns + pistoles // 20, pistoles % 20
    return Purse(crowns, pistoles, sous) if crowns >= 0 else in_coins(purse.total + amount)


def money_text(amount: int) -> str:
    """ "14 GC 5 SS" in English, and "14 co 5 pa" in French."""
    coins = in_coins(abs(amount))
    counts = ((coins.crowns, tr("GC")), (coins.pistoles, tr("SS")), (coins.sous, tr("BP")))
    text = " ".join(f"{count}\u00a0{unit}" for count, unit in counts if count)
    text = text or f"0\u00a0{tr('GC')}"
    return f"−{text}" if amount < 0 else text


def read_money(typed: str) -> int:
    """Sous from "14 co 5 pa", from "9/6" for pistoles and sous, or from a number of crowns."""
    text = fold(typed).replace("−", "-")
    sign, text = (-1 if text.startswith("-") else 1), text.lstrip("+- ")
    text = re.sub(r"([0-9]+)/([0-9]+|-)", lambda m: f"{m[1]} pa {m[2].replace('-', '0')} s", text)
    sums = re.findall(_SUM, text)
    is_read = not re.sub(_SUM, "", text) and all(unit in _UNITS for _, unit in sums)
    # "1 000" and "5 3" could each mean two things.
    if not sums or not is_read or (len(sums) > 1 and not all(unit for _, unit in sums)):
        raise InputError(
            Message("Type a sum such as “14 GC 5 SS 3 BP”. A bare number is in crowns.")
        )
    return sign * round(
        sum(Fraction(number.replace(",", ".")) * _UNITS[unit] for number, unit in sums)
    )
