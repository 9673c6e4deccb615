"""What a fighter announces before the round, and what the rules forbid him."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.god_weapon import Combination, Power, Weapon
from escarmouche.bloodlust.notions import DEFENCES, TACTICS, Actions, Tactic
from escarmouche.bloodlust.sheet import Range, combination, repeats, skill
from escarmouche.common.language import Message
from escarmouche.common.sums import total
from escarmouche.common.values import SINCE_2, Count, Line, Many, Modifier, Name, Value


class Declaration(Value, frozen=True, kw_only=True, omit_defaults=True):
    """Weapons and the power are places in the bearer's lists. `impaling` numbers attacks from 1.

    Attacks take the `targets` in turn; a sweep goes through them all. `modifier` and `columns`
    are the game master's, since the table of positions is missing from the text.
    """

    tactic: Tactic | None = None
    weapon: Count | None = None
    attacks: Annotated[int, Meta(ge=1, le=20)] = 1
    targets: Many[Name] = ()
    parries: Actions = 0
    dodges: Actions = 0
    parry_weapon: Count | None = None
    combination: bool = False
    power: Count | None = None
    shot: Line = ""
    shot_weapon: Count | None = None
    range: Range = "medium"
    moving_target: bool = False
    move: Literal["move", "break-off"] | None = None
    drawing: Annotated[int, Meta(ge=0, le=2)] = 0
    assault: bool = False
    impaling: Many[Count] = ()
    sweep: bool = False
    charge: Literal["foot", "mounted"] | None = None
    preparation: Count = 0
    modifier: Modifier = 0
    columns: Modifier = 0
    mounted: Annotated[bool, SINCE_2] = False
    # Who a defensive or utility power is for. An offensive one takes the `targets`.
    helped: Annotated[Many[Name], SINCE_2] = ()

    @property
    def attack_count(self) -> int:
        return self.attacks if self.tactic else 0

    @property
    def is_rider(self) -> bool:
        return self.mounted or self.charge == "mounted"


def weapon_at(bearer: Bearer, place: int | None) -> Weapon | None:
    return bearer.weapons[place] if place is not None and place < len(bearer.weapons) else None


def power_at(bearer: Bearer, place: int | None) -> Power | None:
    return bearer.powers[place] if place is not None and place < len(bearer.powers) else None


def needs_drawing(weapon: Weapon) -> bool:
    return {"bare-handed", "parry"}.isdisjoint(weapon.traits)


def allowance(bearer: Bearer, said: Declaration) -> Combination:
    """What his round allows, and at what modifiers."""
    return (
        combination(bearer, weapon_at(bearer, said.weapon)) if said.combination else Combination()
    )


def first_declaration(bearer: Bearer) -> Declaration:
    """Normal attacks with his main weapon, as many as he has, and his better defence or both.

    An animal makes its best attack, and dodges.
    """
    melee = bearer.main_weapon
    allowed = combination(bearer, weapon_at(bearer, melee))
    if bearer.animal and melee is not None:
        best = max(TACTICS[:3], key=lambda key: total(skill(bearer, key)))
        return Declaration(tactic=best, weapon=melee, dodges=min(1, allowed.defences))
    if allowed != bearer.combination and allowed.attacks + allowed.defences <= 2:
        allowed = Combination()  # it would only cost him
    has_free_hand = melee is not None and bearer.weapons[melee].hands < 2
    shields = (
        at for at, each in enumerate(bearer.weapons) if "parry" in each.traits and at != melee
    )
    shield = next(shields, None) if has_free_hand else None
    parry = total(skill(bearer, "parry", weapon_at(bearer, melee if shield is None else shield)))
    is_better = parry + allowed.parry >= total(skill(bearer, "dodge")) + allowed.dodge
    parries = int(melee is not None and allowed.defences > (0 if is_better else 1))
    said = Declaration(
        tactic="normal" if melee is not None and allowed.attacks else None,
        weapon=melee,
        parries=parries,
        dodges=int(allowed.defences > parries),
        parry_weapon=shield,
        combination=allowed != Combination(),
        shot_weapon=next((at for at, each in enumerate(bearer.weapons) if each.ranges), None),
    )
    return replace(
        said,
        attacks=max(1, most_attacks(bearer, said)),
        parries=said.parries and repeats(bearer, weapon_at(bearer, melee), "parry"),
        dodges=said.dodges and repeats(bearer, weapon_at(bearer, melee), "dodge"),
    )


def with_combination(said: Declaration, used: bool) -> Declaration:
    """Without it, he is back to one attack and one defence."""
    if used:
        return replace(said, combination=True)
    parries = min(1, said.parries)
    return replace(
        said, combination=False, attacks=1, parries=parries, dodges=min(1 - parries, said.dodges)
    )


def with_charge(said: Declaration, charge: Literal["foot", "mounted"] | None) -> Declaration:
    """One who charges mounted stays in the saddle afterwards."""
    if charge is None:
        return replace(said, charge=None)
    return replace(said, charge=charge, attacks=1, mounted=charge == "mounted")


def without_attack(said: Declaration) -> Declaration:
    return replace(said, tactic=None, assault=False, impaling=(), sweep=False, charge=None)


def lacks_weapon(bearer: Bearer, said: Declaration) -> Message | None:
    needed = ((said.tactic, said.weapon), (said.shot, said.shot_weapon))
    if any(used and not weapon_at(bearer, place) for used, place in needed):
        return Message("An attack or a shot needs a weapon. Add one on the sheet, even a fist.")
    return None


def most_attacks(bearer: Bearer, said: Declaration) -> int:
    """A multiple attack adds to a power's combination. The sheet's own figures already count it."""
    allowed = allowance(bearer, said)
    extra = repeats(bearer, weapon_at(bearer, said.weapon), said.tactic) - 1 if said.tactic else 0
    if allowed == bearer.combination:
        return max(allowed.attacks, extra and extra + 1)
    return min(20, allowed.attacks + extra)


def defences_counted(bearer: Bearer, said: Declaration) -> int:
    """Multiple parries count as one, and so do multiple dodges."""
    weapon = weapon_at(bearer, said.weapon)
    return sum(
        max(min(count, 1), count + 1 - repeats(bearer, weapon, key))
        for key, count in zip(DEFENCES, (said.parries, said.dodges), strict=True)
    )


def fitted(bearer: Bearer, said: Declaration) -> Declaration:
    """Less what his weapon and his powers no longer allow."""
    if said.combination and allowance(bearer, said) == Combination():
        said = replace(said, combination=False)
    if said.attack_count > (most := most_attacks(bearer, said)) > 0:
        said = replace(said, attacks=most, impaling=())
    while defences_counted(bearer, said) > allowance(bearer, said).defences:
        fewer = "parries" if said.parries > said.dodges else "dodges"
        said = replace(said, **{fewer: getattr(said, fewer) - 1})
    if (power := power_at(bearer, said.power)) and not bearer.can_use(power):
        said = replace(said, power=None, helped=())
    return said


def breaches(bearer: Bearer, said: Declaration) -> Iterator[Message]:
    allowed = replace(allowance(bearer, said), attacks=most_attacks(bearer, said))
    weapon, power = weapon_at(bearer, said.weapon), power_at(bearer, said.power)
    defences = defences_counted(bearer, said)
    if lack := lacks_weapon(bearer, said):
        yield lack
    if said.combination and combination(bearer, weapon) == Combination():
        yield Message("His sheet gives him no multiple attack or combination.")
    if said.attack_count > allowed.attacks or defences > allowed.defences:
        yield Message(
            "He has at most {attacks} attacks and {defences} defences.",
            attacks=allowed.attacks,
            defences=allowed.defences,
        )
    if said.drawing == 2 and said.attack_count + defences >= allowed.attacks + allowed.defences:
        yield Message("Drawing a second item takes an action: give up an attack or a defence.")
    if power and power.kind == "offensive" and (said.tactic or said.shot):
        yield Message("In the round of an offensive power, the bearer can only parry or dodge.")
    if power and power.is_spent:
        yield Message("“{name}” has no use left today.", name=power.name)
    if power and power.dormant:
        yield Message("“{name}” is switched off.", name=power.name)
    elif power and not bearer.can_use(power):
        yield Message("He does not meet the condition of “{name}”.", name=power.name)
    if said.impaling and said.tactic not in ("normal", "quick"):
        yield Message("Impaling takes a normal or a quick attack.")
    if any(not 1 <= number <= said.attacks for number in said.impaling):
        yield Message("Impale with attacks numbered from 1 to {count}.", count=said.attacks)
    if said.sweep and said.tactic not in ("brutal", "normal"):
        yield Message("A sweep takes a brutal or a normal attack.")
    if said.charge == "foot" and said.tactic != "brutal":
        yield Message("A charge on foot takes a brutal attack.")
    if said.charge == "mounted" and said.tactic not in ("brutal", "normal"):
        yield Message("A mounted charge takes a brutal or a normal attack.")
    if said.charge and said.attacks > 1:
        yield Message("A charge makes only one attack in the round.")
    if said.assault and not said.tactic:
        yield Message("An assault needs an attack.")
    if said.preparation and weapon and weapon.is_lance:
        yield Message("Only someone without a lance prepares for a charge.")


def cautions(said: Declaration) -> Iterator[Message]:
    """Where the excerpts are silent."""
    if said.assault and said.tactic != "brutal":
        yield Message("The text gives an assault no benefit unless the attack is brutal.")
    if said.shot and said.tactic:
        yield Message("He both shoots and strikes this round. The text does not say that he may.")
    if said.impaling:
        yield Message("The text gives only the costs of impaling: its gain is yours to rule.")
    if said.sweep and len(said.targets) < 2:
        yield Message("A sweep needs further targets to be of any use.")


def usual_combination(bearer: Bearer) -> Combination:
    """With his main weapon, and counting its multiple normal attacks."""
    said = first_declaration(bearer)
    allowed = combination(bearer, weapon_at(bearer, said.weapon))
    return (
        allowed
        if allowed == Combination()
        else replace(allowed, attacks=max(allowed.attacks, said.attack_count))
    )
