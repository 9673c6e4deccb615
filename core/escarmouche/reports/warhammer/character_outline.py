"""All that a Warhammer sheet says, as sections."""

from escarmouche.common.dice import Dice
from escarmouche.common.language import labelled, number_text, tr
from escarmouche.common.text import DASH, UNVERIFIED, signed
from escarmouche.reports.sections import (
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
from escarmouche.warhammer.character.ammunition import shots_left
from escarmouche.warhammer.character.careers import balance, earned
from escarmouche.warhammer.character.entry_wording import injury_details, skills_with_effects
from escarmouche.warhammer.character.magic import as_shown, effect_text, range_text
from escarmouche.warhammer.character.movement import movement_rates, rate_units
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import Sheet, derive
from escarmouche.warhammer.character.wording import (
    changes_text,
    gear_summary,
    identity,
    item_title,
    marks_text,
    ranges_text,
    strength_text,
)
from escarmouche.warhammer.content.catalogue import item_name, shipped
from escarmouche.warhammer.damage import Damage
from escarmouche.warhammer.effects.any_effect import described
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.locations import rolls_text
from escarmouche.warhammer.scores import ALL_SCORES, Changes
from escarmouche.warhammer.terms import HAZARDS, ITEM_STATES, LOCATIONS, PACES, SCORES
from escarmouche.warhammer.traits import trait_name, trait_note

_SHORT_DESCRIPTION, _MOST_BOXES = 400, 180
_UNDER_SCORES = "<" + "^" * len(ALL_SCORES)
_Topics = dict[str, tuple[str, str]]


def outline(character: Character, *, blank: bool = False) -> Outline:
    """A `blank` sheet has more room for the pencil, and every section."""
    sheet, who = derive(character), identity(character)
    description = character.description
    is_short = len(description) < _SHORT_DESCRIPTION and description.count("\n") < 4
    traits = [Named(trait_name(each), trait_note(each), True) for each in character.traits]
    skills = [Named(name, text, True) for name, text in skills_with_effects(character)]
    armour = [
        (f"{LOCATIONS[at]} ({rolls_text(at)})", cover.notation)
        for at, cover in sheet.armour.items()
    ]
    sections = {
        "identity": Section(
            "",
            _fields(who, race=2.4, sex=1.8, age=1, alignment=2, hand=2, player=3.6),
            _fields(who, **{"class": 1.6}, career=3, past=3, exits=6),
        ),
        "profile": _profile(sheet, blank),
        "wounds": _wounds(sheet),
        "combat": _combat(sheet, blank),
        "armour": Section(tr("Armour"), Fields(armour)),
        "warnings": Section("", *(Prose(str(each), "aside") for each in sheet.warnings())),
        "weapons": _weapons(sheet, blank),
        "traits": Section(tr("Traits"), Entries(traits) if traits else None),
        "skills": Section(tr("Skills"), Entries(skills, least=9 if blank else 0)),
        "looks": Section(
            "",
            _fields(who, height=2, weight=2, hair=3, eyes=3, vision=2.6),
            _fields(who, birthplace=3, family=4, social=2.6, religion=3),
            _fields(who, languages=5, **({"parentage": 3} if character.parentage else {})),
            Fields([(tr("Description"), description)]) if is_short else None,
        ),
        "description": notes(tr("Description"), "" if is_short else description),
        "gear": _gear(character),
        "accounts": _accounts(character),
        "movement": _movement(sheet, blank),
        "health": _health(character, who, blank),
        "magic": _magic(character, who, blank),
        "companions": _companions(character, blank),
        "notes": notes(tr("Notes"), character.notes),
        "secrets": notes(tr("Game master's note"), character.gm_notes, is_private=True),
    }
    subtitle = ["Warhammer JdR", who["race"][1], who["career"][1]]
    marked = [*(each.detail for each in skills), *map(_load_text, character.gear)]
    footnote = tr("{mark} No source confirms this figure: check it in your book.", mark=UNVERIFIED)
    return Outline(
        character.name,
        [tr("Name"), "Warhammer JdR"] if blank else subtitle,
        sections,
        footnote=footnote if any(UNVERIFIED in each for each in marked) else "",
        portrait=character.portrait,
    )


def _fields(who: _Topics, **shares: float) -> Fields:
    return Fields([who[key] for key in shares], list(shares.values()))


def _profile(sheet: Sheet, blank: bool) -> Section:
    def changes(label: str, amounts: Changes) -> list[Cell]:
        return [label, *(signed(amounts[key]) if amounts.get(key) else "" for key in ALL_SCORES)]

    character = sheet.character
    rows: list[list[Cell]] = [
        [tr("Starting"), *("" if blank else character.profile[score] for score in ALL_SCORES)],
        changes(tr("Scheme"), character.career.scheme if character.career else {}),
        changes(tr("Advances"), character.advances),
        changes(tr("Modifiers"), sheet.other_changes),
        [tr("Current"), *("" if blank else sheet[score] for score in ALL_SCORES)],
    ]
    headers = ["", *(SCORES[score] for score in ALL_SCORES)]
    return Section("", Rows(headers, rows, (2.3, *[1] * len(ALL_SCORES)), _UNDER_SCORES, main=-1))


def _wounds(sheet: Sheet) -> Section:
    ladder = marks_text(sheet.ladder.value)
    if sheet.character.wounds_lost:
        ladder += f"  ({labelled(tr('left'), marks_text([sheet.wounds]))})"
    most = sheet.ladder.value[0] - sheet.ladder.value[-1]
    boxes = Ticks(min(_MOST_BOXES, most), sheet.character.wounds_lost, 60, tr("Wounds lost"))
    return Section("", Fields([(tr("Wound ladder"), ladder)]), boxes if boxes.count > 0 else None)


def _combat(sheet: Sheet, blank: bool) -> Section:
    character = sheet.character
    penalties = "" if blank else changes_text(sheet.overload_penalties) or tr("no penalty")
    load = f"{number_text(sheet.load.value)} / {sheet.capacity.value}"
    fighting = [
        (tr("Attack phases"), marks_text(sheet.phases.value), tr("without a weapon")),
        (tr("Opponents faced"), str(sheet.opponents.value), "A + 1"),
        (tr("Encumbrance"), load, penalties),
    ]
    points = [
        *((HAZARDS[key], f"{test.value} %", "") for key, test in sheet.resistances.items()),
        (tr("Fate"), str(character.fate), ""),
        (tr("Insanity"), str(character.insanity), ""),
        (tr("Experience"), str(balance(character)), ""),
    ]
    return Section("", Figures(fighting, (4, 3.4, 5)), Figures(points))


def _melee_row(sheet: Sheet, item: Item) -> list[Cell]:
    own, strength = item.in_hand, sheet.strength_with(item, sheet.effects)
    extra = (sheet.effects + own).dealt(Damage((), ())).dice
    damage = (*(each.dice for each in extra), Dice(1, 8, sum(amount for _, amount in strength)))
    return [
        Named(item_name(item), described(item.effects), item is sheet.weapon),
        *(signed(own.bonus[key]) for key in ("initiative", "hit", "damage")),
        DASH if "parry" in own.forbidden else signed(own.bonus["parry"]),
        Named(" + ".join(map(str, damage)), is_strong=True),
        marks_text(sheet.phases_with(item).value),
    ]


def _weapons(sheet: Sheet, blank: bool) -> Section:
    at_hand = [item for item in sheet.character.gear if item.is_at_hand]
    rows = [_melee_row(sheet, item) for item in at_hand if item.weapon]
    headers = [tr("Melee"), SCORES["i"], tr("To hit"), tr("Damage"), tr("Parry")]
    headers += [tr("Total damage"), tr("Attack phases")]
    melee = Rows(headers, rows, (34, 7, 9, 9, 9, 14, 18), "<^^^^^^", 4 if blank else len(rows) + 1)
    rows = [
        [
            Named(item_name(item), described(item.effects)),
            strength_text(missile),
            ranges_text(missile),
            "" if (left := shots_left(sheet.character.gear, item)) is None else left,
            Ticks(min(60, 20 if left is None else left), label=tr("Shots fired"))
            if left != 0
            else "",
        ]
        for item in at_hand
        if (missile := item.missile)
    ]
    if blank:
        rows = [["", "", "", "", Ticks(20)]] * 2
    headers = [tr("Missiles"), tr("ES"), tr("Ranges"), tr("Ammunition"), ""]
    missiles = Rows(headers, rows, (36, 8, 15, 12, 29), "<^^^<")
    return Section(tr("Weapons"), melee, missiles if rows else None)


def _item(item: Item) -> Named:
    is_usual = item.placement == ("worn" if item.armour or item.clothing else "carried")
    remarks = (
        "" if (item.weapon or item.missile) and item.is_at_hand else gear_summary(item),
        "" if is_usual else ITEM_STATES[item.placement].lower(),
        item.note,
    )
    return Named(item_title(item), " · ".join(filter(None, remarks)))


def _load_text(item: Item) -> str:
    entry = shipped("gear").get(item.source)
    is_a_guess = item.load and entry and "weight" in entry.assumed and entry.weight == item.weight
    return number_text(item.load) + (UNVERIFIED if is_a_guess else "")


def _gear(character: Character) -> Section:
    rows: list[list[Cell]] = [[_item(each), _load_text(each)] for each in character.gear]
    least, headers = len(rows) + 3, (tr("Item"), tr("Enc."))
    return Section(tr("Gear"), Rows(headers, rows, (43, 6), "<>", least, doubled=True))


def _accounts(character: Character) -> Section:
    purse, gained = character.purse, earned(character)
    figures = {
        tr("Crowns"): purse.crowns,
        tr("Shillings"): purse.pistoles,
        tr("Pennies"): purse.sous,
        tr("XP earned"): gained,
        tr("XP spent"): gained - balance(character),
        tr("XP left"): balance(character),
    }
    room = "\u00a0\n\u00a0"  # to write the next figure under this one
    items = [(label, str(value), room) for label, value in figures.items()]
    return Section(tr("Purse and experience"), Figures(items))


def _movement(sheet: Sheet, blank: bool) -> Section:
    rows = [
        [PACES[pace], *("" if blank else number_text(each) for each in rate.figures)]
        for pace, rate in movement_rates(sheet["m"]).items()
    ]
    return Section(tr("Movement"), Rows(("", *rate_units()), rows, (1, 1, 1, 1), "<^^^"))


def _health(character: Character, who: _Topics, blank: bool) -> Section:
    rows = [[str(each.name), injury_details(each)] for each in character.injuries if each.hampers]
    injuries = Rows((tr("Injuries"), tr("Effect")), rows, (3, 7), least=4 if blank else 0)
    effects = Fields([(tr("Own effects"), described(character.effects))])
    return Section(
        tr("Health and mind"),
        injuries if rows or blank else None,
        _fields(who, psychology=1, disorders=1),
        effects if character.effects else None,
    )


def _magic(character: Character, who: _Topics, blank: bool) -> Section:
    if not (blank or character.spells or character.magic_points or character.power_level):
        return Section("")
    headers = [tr("Spell"), tr("Level"), tr("MP"), tr("Range"), tr("Duration")]
    headers += [tr("Ingredients")]
    known = list(map(as_shown, character.spells))
    rows: list[list[Cell]] = [
        [
            Named(each.name, is_strong=True),
            each.level,
            each.cost,
            range_text(each.range),
            each.duration,
            each.ingredients,
        ]
        for each in known
    ]
    spells = Rows(
        headers,
        rows,
        (26, 9, 6, 15, 20, 24),
        least=4 if blank else len(rows) + 1,
        align="<^^",
        details=list(map(effect_text, known)),
    )
    left = character.magic_points or 0
    full = min(_MOST_BOXES, 30 if blank else max(left, character.power_level or 0))
    boxes = Ticks(full, max(0, full - left) * (not blank), 60, tr("Magic points spent"))
    return Section(tr("Magic"), _fields(who, magic=1, power=1), boxes if full else None, spells)


def _companions(character: Character, blank: bool) -> Section:
    rows: list[list[Cell]] = [
        [Named(each.name, each.note), *(each.profile.get(score, "") for score in ALL_SCORES)]
        for each in character.companions
    ]
    headers = [tr("Name"), *(SCORES[score] for score in ALL_SCORES)]
    table = Rows(headers, rows, (6, *[1] * len(ALL_SCORES)), _UNDER_SCORES, least=1)
    return Section(tr("Companions and animals"), table if rows or blank else None)
