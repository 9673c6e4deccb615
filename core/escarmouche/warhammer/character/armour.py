"""Armour at one location: layers, leather and mithril."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from escarmouche.common.language import Message
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.gear.items import Item, Material, Missile
from escarmouche.warhammer.locations import Location
from escarmouche.warhammer.rulings import Rulings

METAL_POINTS: dict[Material, int] = {"mail": 1, "plate": 2}
LEATHER_THRESHOLDS: dict[Material, int] = {"leather": 2, "studded": 3}
MITHRIL_PRICE_FACTORS = (10, 15)


@dataclass(frozen=True, slots=True)
class Protection:
    """`points` always count. Leather adds 1 when a blow beats T by `leather` or less."""

    points: int
    metal: int
    leather: int
    plated: bool
    magical: bool
    badly_layered: bool
    steps: tuple[Message, ...]

    def against(self, margin: int) -> int:
        return self.points + (0 < margin <= self.leather)

    @property
    def notation(self) -> str:
        """As the house rules write it: "3", or "0/1(-2)" for leather."""
        if self.leather:
            return f"{self.points}/{self.points + 1}(-{self.leather})"
        return str(self.points)

    @property
    def explanation(self) -> str:
        return "\n".join(map(str, self.steps))


def mithril_price(price: int) -> tuple[int, int]:
    return price * MITHRIL_PRICE_FACTORS[0], price * MITHRIL_PRICE_FACTORS[1]


def protection_at(
    gear: Sequence[Item], location: Location, *, is_shielded: bool = True
) -> Protection:
    """The best mail plus the best plate, or else leather; a shield in hand adds 1 everywhere."""
    worn: dict[Material, list[Item]] = {}
    for item in gear:
        piece = item.armour if item.is_worn else None
        if piece and (piece.material == "shield" or location in piece.covers):
            worn.setdefault(piece.material, []).append(item)

    points, steps = 0, []
    for material, base in METAL_POINTS.items():
        layer = sorted(worn.get(material, []), key=lambda item: not item.mithril)
        if layer:
            points += base + layer[0].mithril
            steps.append(_metal_step(layer[0], base))
            steps += [_same_layer(item) for item in layer[1:]]

    leathers = [
        (item, kind) for kind in reversed(LEATHER_THRESHOLDS) for item in worn.get(kind, [])
    ]
    metal, threshold = points, 0
    if leathers and not points:
        item, material = leathers.pop(0)
        threshold = LEATHER_THRESHOLDS[material]
        steps.append(
            Message(
                "{name}: 1 when the damage beats T by {threshold} or less",
                name=item_name(item),
                threshold=threshold,
            )
        )
    steps += [
        Message("{name}: nothing, as leather cannot be layered", name=item_name(item))
        for item, _ in leathers
    ]

    if not is_shielded:
        steps += [
            Message("{name}: nothing, as both hands are in use", name=item_name(item))
            for item in worn.pop("shield", ())
        ]
    if shields := worn.get("shield"):
        points += 1
        steps.append(Message("{name}: +1 everywhere", name=item_name(shields[0])))
        steps += [_same_layer(item) for item in shields[1:]]
    return Protection(
        points=points,
        metal=metal,
        leather=threshold,
        plated="plate" in worn,
        magical=any(item.mithril for layer in worn.values() for item in layer),
        badly_layered=bool(leathers),
        steps=tuple(steps) or (Message("No armour."),),
    )


def with_points(cover: Protection, added: Sequence[tuple[object, int]]) -> Protection:
    """With named points that are not worn, such as scales or an aura."""
    if not added:
        return cover
    steps = (Message("{label}: {value}", label=name, value=f"+{points}") for name, points in added)
    worn = cover.steps if cover.points or cover.leather else ()
    points = cover.points + sum(points for _, points in added)
    return replace(cover, points=points, steps=(*worn, *steps))


def _metal_step(item: Item, base: int) -> Message:
    if item.mithril:
        return Message("{name}: {points} + 1 (mithril, magical)", name=item_name(item), points=base)
    return Message("{label}: {value}", label=item_name(item), value=base)


def _same_layer(item: Item) -> Message:
    return Message("{name}: nothing more, as only one piece of a kind counts", name=item_name(item))


def is_stopped_by_plate(missile: Missile, cover: Protection, rulings: Rulings) -> bool:
    is_bolt = missile.type in ("crossbow", "repeater")
    return cover.plated and not is_bolt and rulings.plate_vs_missiles == "stops"
