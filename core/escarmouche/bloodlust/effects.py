"""What a power leaves on a fighter."""

from msgspec.structs import replace

from escarmouche.bloodlust.god_weapon import Power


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
    return any(figures) or any(
        (effect.least, effect.doubles, effect.critical_on_nine, effect.pain_resistance)
    )
