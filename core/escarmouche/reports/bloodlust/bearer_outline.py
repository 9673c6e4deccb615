"""All that a Bloodlust sheet says, as sections."""

from collections.abc import Callable
from functools import partial

from escarmouche.bloodlust import forge, renown, sheet
from escarmouche.bloodlust.catalogue import people_name
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.declaration import usual_combination
from escarmouche.bloodlust.god_weapon import Combination, GodWeapon, Weapon
from escarmouche.bloodlust.notions import ALL_CHARACTERISTICS, ALL_DESIRES, COMBAT_SKILLS, TACTICS
from escarmouche.bloodlust.terms import CHARACTERISTICS, DESIRES, OTHER_SKILLS, RANGES, SKILLS
from escarmouche.bloodlust.wording import (
    combination_text,
    gear_text,
    life_text,
    modifiers_text,
    moons_text,
    state_text,
    weapon_summary,
)
from escarmouche.common.language import labelled, tr
from escarmouche.common.sums import total
from escarmouche.common.text import signed, with_minus
from escarmouche.reports.bloodlust.bearer import attack_text, chance_text, parry_text, shot_text
from escarmouche.reports.bloodlust.weapon_outline import power_rows
from escarmouche.reports.sections import (
    Card,
    Cell,
    Entries,
    Fields,
    Figures,
    Named,
    Outline,
    Prose,
    Rows,
    Section,
    Ticks,
    notes,
)

_MOST_LIFE_BOXES = 140
_Ticking = Callable[[str, bool], str]


def outline(bearer: Bearer, *, for_pencil: bool = False, blank: bool = False) -> Outline:
    """`for_pencil` gives each value a box for its experience. A `blank` sheet has no figure."""
    ticked = partial(_ticked, box=for_pencil)
    is_short = len(bearer.description) < 300 and bearer.description.count("\n") < 3
    god = bearer.god_weapon
    moons = moons_text(bearer.moons) if bearer.moons else ""
    desires = [(DESIRES[key], str(sheet.desire(bearer, key)), "") for key in ALL_DESIRES]
    others = [
        ticked(
            f"{OTHER_SKILLS[each.name]}  {chance_text(sheet.other_skill(bearer, each))}",
            each.ticked,
        )
        for each in sheet.all_other_skills(bearer)
    ]
    sections = {
        "identity": Section(
            "",
            Fields(
                [
                    (tr("Player"), bearer.player),
                    (tr("People"), people_name(bearer)),
                    (tr("Armour worn"), bearer.armour_name),
                ]
            ),
            Fields(
                [
                    (tr("Experience"), str(bearer.experience)),
                    (tr("Money"), with_minus(bearer.money)),
                    (tr("State of the moons"), moons),
                ],
                (1, 1, 4),
            ),
            Fields([(tr("Gear"), gear_text(bearer.gear))]) if bearer.gear or blank else None,
            Fields([(tr("Description"), bearer.description)]) if is_short else None,
        ),
        "figures": _figures(bearer, ticked, blank),
        "combat": _combat(bearer, ticked),
        "desires": Section(tr("Desires"), Figures(desires)),
        "skills": Section(tr("Other skills"), Entries(others, across=4, least=7 if blank else 3)),
        "god-weapon": _blank_god_weapon()
        if blank
        else Section("", _god_weapon(bearer, god) if god else None),
        "description": notes(tr("Description"), "" if is_short else bearer.description),
        "notes": notes(tr("Notes"), bearer.notes),
        "secrets": notes(tr("Game master's note"), bearer.gm_notes, is_private=True),
    }
    subtitle = (
        (tr("Name"), "Bloodlust")
        if blank
        else ("Bloodlust", people_name(bearer), *filter(None, [state_text(bearer)]))
    )
    return Outline(bearer.name, subtitle, sections, portrait=bearer.portrait)


def _blank_god_weapon() -> Section:
    figures = (tr("Name"), tr("Might"), tr("Control"), DESIRES["prestige"], tr("Experience"))
    return Section(
        tr("God-weapon"),
        Fields([(each, "") for each in figures], (3, 1, 1, 1, 1)),
        Fields([(tr("Personality"), ""), (tr("Desires"), "")]),
        Rows((tr("Power"), tr("Cost"), tr("Effect")), [], (3, 1, 7), least=6),
    )


def _ticked(name: str, is_ticked: bool, *, box: bool) -> str:
    return f"{name} ✔" if is_ticked else f"{name}\u00a0❏" if box else name


def _figures(bearer: Bearer, ticked: _Ticking, blank: bool) -> Section:
    life, characteristics = sheet.life(bearer), []
    for key in ALL_CHARACTERISTICS:
        value = sheet.characteristic(bearer, key)
        remark = f"{5 * value} %  ·  {signed(sheet.skill_modifier(value))}"
        name = ticked(CHARACTERISTICS[key], key in bearer.ticks)
        characteristics.append((name, str(value), "\u00a0" if blank else remark))
    pain = tr("Pain resistance") if bearer.pain_resistance else ""
    derived = [
        (tr("Life"), life_text(bearer), pain),
        (tr("Initiative"), str(total(sheet.initiative(bearer))), ""),
        (tr("Armour"), str(total(sheet.protection(bearer))), ""),
        (DESIRES["prestige"], str(total(renown.prestige(bearer))), ""),
        (DESIRES["reputation"], f"{total(renown.reputation(bearer))} %", ""),
    ]
    boxes = Ticks(60 if blank else life, bearer.life_lost, 70, tr("Life lost"))
    has_boxes = 0 < boxes.count <= _MOST_LIFE_BOXES
    return Section("", Figures(characteristics), Figures(derived), boxes if has_boxes else None)


def _combat(bearer: Bearer, ticked: _Ticking) -> Section:
    def named(weapon: Weapon) -> Named:
        return Named(weapon.name, weapon_summary(weapon), is_strong=True)

    skills = [
        (
            ticked(SKILLS[key], key in bearer.ticks),
            chance_text(total(sheet.skill(bearer, key))),
            "",
        )
        for key in COMBAT_SKILLS
    ]
    melee: list[list[Cell]] = [
        [
            named(each),
            *(attack_text(bearer, each, key) for key in TACTICS),
            parry_text(bearer, each),
        ]
        for each in bearer.weapons
        if not each.ranges
    ]
    shots: list[list[Cell]] = [
        [named(each), *(shot_text(bearer, each, key) for key in sheet.RANGE_MODIFIERS), ""]
        for each in bearer.weapons
        if each.ranges
    ]
    weapon, shares = f"{tr('Weapon')} ({tr('chance · rank · column')})", (2.4, 1, 1, 1, 1, 0.6)
    tactics, ranges = (SKILLS[key] for key in (*TACTICS, "parry")), (RANGES[key] for key in RANGES)
    allowed = usual_combination(bearer)
    combination = Prose(labelled(tr("Combination"), combination_text(allowed)))
    return Section(
        tr("Combat"),
        Figures(skills),
        Rows([weapon, *tactics], melee, shares, "<^^^^^", least=3),
        Rows([SKILLS["shooting"], *ranges, ""], shots, shares, "<^^^^^") if shots else None,
        None if allowed == Combination() else combination,
    )


def _god_weapon(bearer: Bearer, god: GodWeapon) -> Card:
    """Framed, to be cut out and to pass to its next bearer."""
    might = sheet.might(bearer)
    about = (god.name, tr("God-weapon"), god.host, tr("Major") if god.major else tr("Minor"))
    figures = {
        tr("Might"): total(might),
        tr("Control"): f"{sheet.control(bearer)}\u00a0%",
        DESIRES["prestige"]: god.prestige,
        tr("Experience"): god.experience,
    }
    traits = {
        tr("Personality"): god.personality,
        tr("Appearance"): god.appearance,
        tr("Desires"): modifiers_text(DESIRES, god.desires),
        tr("Past bearers"): ", ".join(each.known_as for each in god.bearers),
    }
    lead = (
        "  ·  ".join(labelled(*each) for each in figures.items()),
        *(labelled(name, text) for name, text in traits.items() if text),
        forge.excess(god, dict(might)["weapon"]),
    )
    table = Rows((), power_rows(god, bearer), (3, 0.7, 6, 1.5), "<^")
    return Card("  ·  ".join(filter(None, about)), "", table, [str(each) for each in lead if each])
