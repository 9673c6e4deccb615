"""A profile card in words, the same on screen and on paper."""

from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.figures import Figure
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
from escarmouche.common.language import number_text, tr
from escarmouche.common.text import DASH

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


def card_traits(profile: Profile) -> list[str]:
    """Status, rank, size and the like."""

    def marked(field: str, text: str) -> str:
        return tr("{text} (assumed)", text=text) if field in profile.assumed else text

    traits = [marked("status", STATUSES[profile.status])]
    if profile.rank:
        traits.append(marked("rank", RANKS[profile.rank]))
    traits.append(marked("size", SIZES[profile.size]))
    traits += [TRAITS[trait] for trait in TRAITS if getattr(profile, trait)]
    if profile.power is not None:
        traits.append(f"{CARD_VALUES['pow']} {profile.power}")
    if profile.faith:
        traits.append(f"{CARD_VALUES['faith']} {profile.faith}")
    return traits + [
        tr("{label} unread: “{text}”", label=CARD_VALUES[key], text=text)
        for key, text in profile.unread.items()
    ]


def figure_abilities(figure: Figure) -> list[str]:
    """A leader gains Leadership/0 over his own unit, unless he already has a range."""
    abilities = list(figure.profile.abilities)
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


def line_name(figure: Figure) -> str:
    name = figure.profile.name
    return tr("{name}, leader", name=name) if figure.member.leader else name


def options_text(figure: Figure) -> str:
    return ", ".join(f"{option.name} (+{option.cost})" for option in figure.member.options)
