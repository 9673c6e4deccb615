"""What a power leaves on a fighter."""

from msgspec.structs import replace

from escarmouche.bloodlust.god_weapon import Power

_LASTING = (
    "least",
    "doubles",
    "critical_on_nine",
    "pain_resistance",
    "combination",
    "repeats",
    "stops_missiles",
    "regenerates",
)


def harm_of(power: Power, units: int) -> Power:
    """On its victim. Half the RU is rounded down."""
    drained = {power.drains: -(units // 2)} if power.drains else {}
    return Power(
        name=power.name,
        kind="offensive",
        characteristics=drained,
        drains=power.drains,
        hinders=power.hinders,
    )


def modifiers_of(power: Power) -> Power:
    """On the bearer or its targets, while it lasts. An offensive one's damage is a blow."""
    damage = 0 if power.kind == "offensive" else power.damage
    return replace(
        power,
        damage=damage,
        drains=None,
        hinders=0,
        betters=None,
        betters_defence=None,
        rerolls=False,
        cost=0,
        note="",
        condition=None,
        used=0,
    )


def changes_something(effect: Power) -> bool:
    figures = (
        effect.initiative,
        effect.damage,
        effect.protection,
        *effect.skills.values(),
        *effect.characteristics.values(),
    )
    return any(figures) or any(getattr(effect, name) for name in _LASTING)
