"""Ranges, rates of fire and loading."""

from typing import Literal

from escarmouche.common.values import Count, Value
from escarmouche.warhammer.gear.items import Missile

Band = Literal["short", "long", "extreme"]
# What each range takes off the chance, and off the effective strength.
RANGE_MODIFIERS: dict[Band, tuple[int, int]] = {
    "short": (0, 0),
    "long": (-10, -1),
    "extreme": (-20, -2),
}
MAGAZINE, VOLLEY, REFILL_ATTACKS = 10, 2, 5


class Loading(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`work` counts the attacks already spent toward the next step."""

    armed: bool = True
    magazine: Count = 0
    work: Count = 0
    ammunition: Count | None = None


def band_at(missile: Missile, yards: float) -> Band | None:
    """None beyond its reach. A weapon with no ranges given is always at short range."""
    reaches: dict[Band, int | None] = {
        "short": missile.short,
        "long": missile.long,
        "extreme": missile.extreme,
    }
    if not missile.has_ranges:
        return "short"
    return next((band for band, reach in reaches.items() if reach and yards <= reach), None)


def bow_shots(attacks: int) -> int:
    return max(1, attacks - 1)


def needs_loading(missile: Missile) -> bool:
    return missile.type in ("crossbow", "repeater") or (
        missile.type == "other" and missile.reload > 0
    )


def _full_magazine(missile: Missile, ammunition: int | None) -> int:
    if missile.type != "repeater":
        return 0
    return MAGAZINE if ammunition is None else min(MAGAZINE, ammunition)


def first_loading(missile: Missile, *, loaded: bool) -> Loading:
    return Loading(
        armed=loaded or not needs_loading(missile),
        magazine=_full_magazine(missile, missile.ammunition),
        ammunition=missile.ammunition,
    )


def volley(missile: Missile, loading: Loading) -> int:
    """How many missiles one attack sends. A repeater's last odd bolt goes alone."""
    return min(VOLLEY, loading.magazine) if missile.type == "repeater" else 1


def after_shooting(missile: Missile, loading: Loading) -> Loading:
    sent = volley(missile, loading)
    return Loading(
        armed=not needs_loading(missile),
        magazine=max(0, loading.magazine - sent),
        ammunition=None if loading.ammunition is None else loading.ammunition - sent,
    )


def attacks_to_load(missile: Missile, loading: Loading, attacks: int) -> int:
    """For the next step: refilling an empty magazine, or arming."""
    if missile.type == "repeater" and not loading.magazine:
        return REFILL_ATTACKS
    return missile.reload * attacks if missile.type == "other" else 1


def after_loading(missile: Missile, loading: Loading, attacks: int) -> Loading:
    """After one attack spent on it. A refilled repeater still has to be armed."""
    magazine, ammunition = loading.magazine, loading.ammunition
    if loading.work + 1 < attacks_to_load(missile, loading, attacks):
        return Loading(armed=False, magazine=magazine, work=loading.work + 1, ammunition=ammunition)
    if missile.type == "repeater" and not magazine:
        return Loading(
            armed=False, magazine=_full_magazine(missile, ammunition), ammunition=ammunition
        )
    return Loading(magazine=magazine, ammunition=ammunition)
