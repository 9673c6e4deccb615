"""A profile card in words, the same on screen and on paper."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.entries import Text, Weapon
from escarmouche.alterrag.catalogue.option_lists import WITHIN
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.catalogue.signs import is_crew
from escarmouche.alterrag.catalogue.weapons import changes_named
from escarmouche.alterrag.lists.army import Rulings, Unit
from escarmouche.alterrag.lists.editing import new_member
from escarmouche.alterrag.lists.figures import Figure, equipped
from escarmouche.alterrag.lists.outfits import Appraisal, is_a_list_rule
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.alterrag.terms import (
    CARD_VALUES,
    FORMATIONS,
    RANKS,
    ROLES,
    SIZES,
    STATUSES,
    TRAITS,
)
from escarmouche.common.language import labelled, number_text, tr
from escarmouche.common.text import DASH, signed, sort_key, with_minus

# The key of each card value in files, and its field.
CARD_FIELDS = {
    "mov": "movement",
    "ini": "initiative",
    "att": "attack",
    "str": "strength",
    "def": "defence",
    "res": "resilience",
    "aim": "aim",
    "cou": "courage",
    "fear": "fear",
    "dis": "discipline",
}


CHANGED = "*"
_AUTHORS_TITLE = re.compile(r"_|.*\b(?:BUGS?|TO ?DO)\b")
_TO_DO = re.compile(r"\bTO ?DO\b.*")


def card_values(profile: Profile) -> dict[str, str]:
    """Each value by its key: a number, a dash, or a question mark for an unread cell."""
    values = {}
    for key, name in CARD_FIELDS.items():
        number = getattr(profile, name)
        blank = "?" if key in profile.unread else DASH
        values[key] = blank if number is None else number_text(number)
    if profile.flight is not None:
        values["mov"] += f"/{number_text(profile.flight)}"
    return values


def figure_values(figure: Figure) -> dict[str, str]:
    """Those of its whole card. One that an item changes is marked."""
    plain = card_values(figure.profile)
    changed = card_values(equipped(figure.profile, figure.items))
    return {
        key: value if plain[key] == changed[key] else value + CHANGED
        for key, value in card_values(figure.card).items()
    }


def changes_text(figure: Figure) -> str:
    """What the mark on a value stands for."""
    names = [name for name in dict.fromkeys(figure.items) if changes_named(name)]
    return f"{CHANGED} {', '.join(names)}" if names else ""


def equipment(figure: Figure) -> list[str]:
    """Its weapons, and each other compulsory item by its name."""
    abilities = figure.card.abilities
    return [
        *map(weapon_text, figure.weapons),
        *(each for each in figure.gear if each not in abilities),
    ]


def mystic_values(profile: Profile) -> list[str]:
    values = {"pow": profile.power, "faith": profile.faith or None}
    return [f"{CARD_VALUES[key]} {value}" for key, value in values.items() if value is not None]


def card_traits(profile: Profile) -> list[str]:
    """Status, rank, size and the like."""

    def marked(field: str, text: str) -> str:
        return tr("{text} (to confirm)", text=text) if field in profile.assumed else text

    traits = [marked("status", STATUSES[profile.status])]
    if profile.rank:
        traits.append(marked("rank", RANKS[profile.rank]))
    traits.append(marked("size", SIZES[profile.size]))
    traits += [TRAITS[trait] for trait in TRAITS if getattr(profile, trait)]
    traits += mystic_values(profile)
    return traits + [
        tr("{label} unread: “{text}”", label=CARD_VALUES[key], text=text)
        for key, text in profile.unread.items()
    ]


def figure_abilities(figure: Figure) -> list[str]:
    """A leader gains Leadership/0 over his own unit, unless he already has a range."""
    abilities = list(figure.card.abilities)
    leads = any(name.lower().startswith(("leadership", "commandement")) for name in abilities)
    if figure.member.leader and not leads:
        abilities.append(tr("Leadership/0"))
    return abilities


def unit_facts(unit: MusteredUnit, *, priced: bool = True) -> list[str]:
    facts = [
        ROLES[unit.unit.role],
        FORMATIONS[unit.unit.formation],
        tr("Might {might}", might=unit.might),
    ]
    return [*facts, tr("{cost} AP", cost=unit.cost)] if priced else facts


def ally_mark(figure: Figure) -> str:
    return tr("Ally: {faction}", faction=figure.profile.faction) if figure.is_ally else ""


def line_name(figure: Figure) -> str:
    name = figure.profile.name
    return tr("{name}, leader", name=name) if figure.member.leader else name


def options_text(figure: Figure) -> str:
    """Each with its price, as a typed list is read back."""
    return ", ".join(
        f"{option.name} ({with_minus(f'{option.cost:+}')})" for option in figure.own_options
    )


def options_summary(figure: Figure) -> str:
    """Shorter: repeats are counted, what is free shows no price, and no name is said twice."""
    text = last = ""
    for option, count in Counter(figure.own_options).items():
        above, _, own = option.name.rpartition(WITHIN)
        is_part = count == 1 and above == last != ""
        name = f"{count} × {option.name}" if count > 1 else option.name
        text += f"{WITHIN}{own}" if is_part else f", {name}"
        if option.cost:
            text += f" ({signed(count * option.cost)})"
        last = option.name
    return text.removeprefix(", ")


def weapon_values(weapon: Weapon) -> str:
    strength = "" if weapon.strength is None else f"{CARD_VALUES['str']} {weapon.strength}"
    strength = tr("{strength} when charging", strength=strength) if weapon.charge else strength
    ranges = "/".join(map(number_text, weapon.ranges))
    return ", ".join(filter(None, (strength.strip(), ranges and f"{ranges}\u00a0cm")))


def weapon_text(weapon: Weapon) -> str:
    values = weapon_values(weapon)
    return labelled(weapon.name, values) if values else weapon.name


def text_values(text: Text) -> str:
    return " · ".join(labelled(*each) for each in text.values)


def text_body(text: Text) -> str:
    return "\n".join(filter(None, (text_values(text), text.text.strip())))


def rule_texts(figure: Figure) -> list[Text]:
    return list(filter(None, map(without_authors_notes, figure.texts)))


def special_rules(figure: Figure) -> list[str]:
    """The names of its own rules, as distinct from those of its options."""
    taken = {option.name.rpartition(WITHIN)[2] for option in figure.options}
    taken.update(figure.card.abilities, figure.gear, (each.name for each in figure.weapons))
    names = dict.fromkeys(each.name for each in rule_texts(figure))
    return [name for name in names if name not in taken and not is_a_list_rule(name)]


def without_authors_notes(text: Text) -> Text | None:
    """A catalogue's list of bugs, and its notes of what is left to do, are no rules."""
    if _AUTHORS_TITLE.match(text.name):
        return None
    kept = _TO_DO.sub("", text.text).strip()
    if kept == text.text.strip():
        return text
    return replace(text, text=kept) if kept or text.values else None


def currency_name(key: str) -> str:
    """Those of the Confrontation catalogues, in the user's language."""
    return {"POW": CARD_VALUES["pow"], "FEDE": CARD_VALUES["faith"]}.get(key, key)


def texts_used(units: Iterable[MusteredUnit]) -> list[Text]:
    """Each once, in dictionary order."""
    texts = dict.fromkeys(
        text for unit in units for line in unit.figures for text in rule_texts(line)
    )
    return sorted(texts, key=lambda each: sort_key(each.name))


def profile_category(profile: Profile) -> tuple[int, str]:
    """Its heading in a picker, after that heading's rank."""
    if profile.is_war_machine or is_crew(profile):
        return 3, tr("War machines")
    if profile.status == "character":
        return 2, tr("Characters")
    if profile.status == "independent":
        return 1, tr("Independents")
    return 0, profile.category or tr("Troops")


def lone_figure(profile: Profile) -> Figure:
    """As it would be alone in a list, to show its card."""
    profile = examined(profile)
    member = new_member(profile)
    unit = Unit(role="support", formation="dispersed", members=(member,))
    outfit = Appraisal([unit], {profile.id: profile}, 0).outfit((0, 0))
    return Figure(member, profile, Rulings(), outfit)
