"""What one figure costs and is worth on the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.abilities import abilities_granted, ability_key, ability_value
from escarmouche.alterrag.catalogue.entries import Text, Weapon
from escarmouche.alterrag.catalogue.profiles import Option, Profile, Size
from escarmouche.alterrag.catalogue.updates import FIELDS
from escarmouche.alterrag.catalogue.weapons import changes_named, weapon_named
from escarmouche.alterrag.lists.army import Member, Rulings
from escarmouche.alterrag.lists.outfits import Outfit
from escarmouche.alterrag.terms import ABILITIES, SIZES
from escarmouche.common.explained import Explained
from escarmouche.common.language import Message
from escarmouche.common.text import with_minus

MIGHT_BY_SIZE: dict[Size, int] = {
    "small": 1,
    "normal": 1,
    "large": 2,
    "very-large": 3,
    "colossal": 4,
    "gigantic": 5,
}
# A troop's wound levels, and the cost from which it has one more.
_WOUND_LEVELS: dict[Size, tuple[int, int | None]] = {
    "small": (1, 50),
    "normal": (1, 50),
    "large": (2, 100),
    "very-large": (3, None),
    "colossal": (4, None),
    "gigantic": (4, None),
}


def figure_might(profile: Profile) -> int:
    return MIGHT_BY_SIZE[profile.size] if profile.might is None else profile.might


def leader_surcharge(profile: Profile) -> int:
    return 15 if profile.status == "character" else 10


def promoted(profile: Profile) -> Profile:
    """A leader's card: +1 FEAR or COU, and +1 DIS. A dash stays a dash."""
    if profile.fear is not None:
        profile = replace(profile, fear=profile.fear + 1)
    elif profile.courage is not None:
        profile = replace(profile, courage=profile.courage + 1)
    if profile.discipline is not None:
        profile = replace(profile, discipline=profile.discipline + 1)
    return profile


def equipped(card: Profile, items: Sequence[str]) -> Profile:
    """An item changes the values that its name says, and may be an ability. A dash stays a dash."""
    for name in items:
        for key, step in changes_named(name):
            if (value := getattr(card, FIELDS[key])) is not None:
                card = replace(card, **{FIELDS[key]: max(0, value + step)})
        if (key := ability_key(name)) in ABILITIES and ability_value(card, key) is None:
            card = replace(card, abilities=(*card.abilities, name))
    for key in (key for name in (*items, *card.abilities) for key in abilities_granted(name)):
        if ability_value(card, key) is None:
            card = replace(card, abilities=(*card.abilities, ABILITIES[key]))
    return card


@dataclass(frozen=True, slots=True)
class Figure:
    """A member line joined to its profile. Values are for one of its `count` figures."""

    member: Member
    profile: Profile
    rulings: Rulings
    outfit: Outfit | None = None
    is_ally: bool = False

    @property
    def count(self) -> int:
        return self.member.count

    @property
    def card(self) -> Profile:
        """The whole card, as the editor, the roster and the battle all take it."""
        card = equipped(self.profile, self.items)
        return promoted(card) if self.member.leader else card

    @property
    def items(self) -> tuple[str, ...]:
        """The names of all that it has, whether bought or compulsory."""
        return self.outfit.items if self.outfit else tuple(each.name for each in self.options)

    @property
    def own_options(self) -> tuple[Option, ...]:
        """Without those that come with the army's choices."""
        shared = self.outfit.shared if self.outfit else ()
        return tuple(each for each in self.options if each not in shared)

    @property
    def gear(self) -> tuple[str, ...]:
        return self.outfit.gear if self.outfit else ()

    @property
    def base_cost(self) -> int:
        return self.outfit.cost if self.outfit else self.profile.cost

    @property
    def options(self) -> tuple[Option, ...]:
        """At their price in this list, with those that are compulsory and paid for."""
        return self.outfit.options if self.outfit else self.member.options

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        if self.outfit:
            return self.outfit.weapons
        return tuple(filter(None, map(weapon_named, self.items)))

    @property
    def texts(self) -> tuple[Text, ...]:
        return self.outfit.texts if self.outfit else ()

    @property
    def is_independent(self) -> bool:
        return self.member.leader or self.profile.status != "troop"

    @property
    def is_head(self) -> bool:
        return self.member.leader or self.profile.commander

    @property
    def might(self) -> int:
        return figure_might(self.profile)

    @property
    def equipped_cost(self) -> int:
        """What the thresholds for dice and wounds look at: options, but no leader's surcharge."""
        return max(0, self.base_cost + sum(option.cost for option in self.options))

    @property
    def surcharge(self) -> int:
        return leader_surcharge(self.profile) if self.member.leader else 0

    @property
    def cost(self) -> int:
        return self.equipped_cost + self.surcharge

    @property
    def independent_cost(self) -> int:
        """The part of the cost that counts in the independents' share."""
        if self.profile.status == "troop" and self.rulings.leader_share == "surcharge":
            return self.surcharge
        return self.cost if self.is_independent else 0


def line_cost(figure: Figure) -> Explained[int]:
    steps = [Message("Profile: {cost} AP", cost=figure.base_cost)]
    steps += [
        Message("{name}: {cost} AP", name=option.name, cost=with_minus(f"{option.cost:+}"))
        for option in figure.options
        if option.cost or option in figure.own_options
    ]
    if figure.member.leader:
        steps.append(Message("Leader: +{cost} AP", cost=figure.surcharge))
    total = figure.count * figure.cost
    steps.append(
        Message("{count} × {cost} = {total} AP", count=figure.count, cost=figure.cost, total=total)
    )
    return Explained(total, tuple(steps))


def line_might(figure: Figure) -> Explained[int]:
    profile, total = figure.profile, figure.count * figure.might
    source = SIZES.term(profile.size) if profile.might is None else Message("Profile")
    step = Message(
        "{label}: {value}", label=source, value=f"{figure.count} × {figure.might} = {total}"
    )
    return Explained(total, (step,))


def attack_dice(figure: Figure) -> Explained[int]:
    """One die, or two from 30 AP (50 AP when large or bigger). Characters always have two."""
    if figure.profile.status == "character":
        return Explained(2, (Message("A character has 2 attack dice."),))
    threshold = 30 if figure.profile.size in ("small", "normal") else 50
    step = Message(
        "{size}, {cost} AP: 1 attack die, or 2 from {threshold} AP",
        size=SIZES.term(figure.profile.size),
        cost=figure.equipped_cost,
        threshold=threshold,
    )
    return Explained(2 if figure.equipped_cost >= threshold else 1, (step,))


def wound_levels(figure: Figure) -> Explained[int]:
    """By size and cost, then +1 for an independent or the ruling's value for a character."""
    if points := figure.profile.structure:
        return Explained(points, (Message("Structure points: {count}", count=points),))
    is_character = figure.profile.status == "character"
    if is_character and figure.rulings.character_wounds == "flat-4":
        return Explained(4, (Message("A character has 4 wound levels."),))
    levels, threshold = _WOUND_LEVELS[figure.profile.size]
    steps = [Message("{label}: {value}", label=SIZES.term(figure.profile.size), value=levels)]
    if threshold is not None and figure.equipped_cost >= threshold:
        levels += 1
        steps.append(Message("{threshold} AP or more: +1", threshold=threshold))
    if is_character:
        bonus = 4 if figure.rulings.character_wounds == "plus-4" else 2
        levels += bonus
        steps.append(Message("Character: +{bonus}", bonus=bonus))
    elif figure.is_independent:
        levels += 1
        steps.append(Message("Independent: +1"))
    return Explained(levels, tuple(steps))
