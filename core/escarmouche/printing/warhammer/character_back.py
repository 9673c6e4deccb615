"""The back of the Warhammer sheet: looks, gear, money, health, magic and companions."""

from collections.abc import Iterator

from reportlab.platypus import Flowable, Spacer

from escarmouche.common.language import number_text, tr
from escarmouche.printing.blocks import Cell, Page
from escarmouche.printing.drawings import PencilLines, Portrait
from escarmouche.warhammer.character.careers import balance, earned
from escarmouche.warhammer.character.magic import as_shown, effect_text, range_text
from escarmouche.warhammer.character.movement import movement_rates, rate_units
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.scores import ALL_SCORES
from escarmouche.warhammer.character.sheet import Sheet
from escarmouche.warhammer.character.wording import gear_summary, identity, item_title
from escarmouche.warhammer.content.entry_wording import injury_details
from escarmouche.warhammer.effects.any_effect import described
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.terms import ITEM_STATES, PACES, SCORES

_SHORT_DESCRIPTION = 400


def back_blocks(sheet: Sheet, page: Page) -> Iterator[Flowable]:
    character = sheet.character
    yield from _looks(character, page)
    yield from _gear(character, page)
    left = page.narrowed(page.width * 0.58)
    right = page.narrowed(page.width - left.width - 12)
    yield page.side_by_side(
        (left.width, _accounts(character, left)), (right.width, _movement(sheet, right))
    )
    yield from _health(character, page)
    if page.is_blank or character.spells or character.magic_points or character.power_level:
        yield from _magic(character, page)
    if page.is_blank or character.companions:
        yield from _companions(character, page)
    yield from page.notes(character.notes)
    yield from page.notes(character.gm_notes, tr("Game master's note"))
    yield PencilLines()


def _companions(character: Character, page: Page) -> Iterator[Flowable]:
    yield from page.heading(tr("Companions and animals"))
    companions: list[list[Cell]] = [
        [
            page.runs([(each.name, "body"), (f" {each.note}", "small")]),
            *(each.profile.get(score, "") for score in ALL_SCORES),
        ]
        for each in character.companions
    ]
    headers = [tr("Name"), *(SCORES[score] for score in ALL_SCORES)]
    yield page.table(headers, companions, (6, *[1] * 14), align="<" + "^" * 14, at_least=1)


def _looks(character: Character, page: Page) -> Iterator[Flowable]:
    who, beside = identity(character), page.narrowed(page.width - Portrait.WIDTH - 12)
    fields: list[Flowable] = [
        beside.fields([who[key] for key in keys], shares)
        for keys, shares in (
            (("height", "weight", "hair", "eyes", "vision"), (2, 2, 3, 3, 2.6)),
            (("birthplace", "family", "social", "religion"), (3, 4, 2.6, 3)),
            (("languages", "parentage"), (5, 3)) if character.parentage else (("languages",), (1,)),
        )
    ]
    description = character.description
    is_short = len(description) < _SHORT_DESCRIPTION and description.count("\n") < 4
    if is_short:
        fields.append(beside.fields([(tr("Description"), description)]))
    yield page.side_by_side(
        (beside.width, fields), (Portrait.WIDTH, [Portrait(character.portrait)])
    )
    if not is_short:
        yield from page.heading(tr("Description"))
        yield from page.prose(description)


def _item_cell(item: Item, page: Page) -> Flowable:
    is_usual = item.placement == ("worn" if item.armour or item.clothing else "carried")
    remarks = (
        "" if (item.weapon or item.missile) and item.is_at_hand else gear_summary(item),
        "" if is_usual else ITEM_STATES[item.placement].lower(),
        item.note,
    )
    return page.runs(
        [(item_title(item), "body"), (" " + " · ".join(filter(None, remarks)), "small")]
    )


def _gear(character: Character, page: Page) -> Iterator[Flowable]:
    cells: list[list[Cell]] = [
        [_item_cell(item, page), number_text(item.load)] for item in character.gear
    ]
    height = 10 if page.is_blank else len(cells) // 2 + 2
    cells += [["", ""]] * (2 * height - len(cells))
    rows = [[*cells[row], "", *cells[height + row]] for row in range(height)]
    yield from page.heading(tr("Gear"))
    headers = (tr("Item"), tr("Enc."), "", tr("Item"), tr("Enc."))
    yield page.table(headers, rows, (43, 6, 2, 43, 6), align="<><<>")


def _accounts(character: Character, page: Page) -> list[Flowable]:
    purse, gained = character.purse, earned(character)
    figures = {
        tr("Crowns"): purse.crowns,
        tr("Shillings"): purse.pistoles,
        tr("Pennies"): purse.sous,
        tr("XP earned"): gained,
        tr("XP spent"): gained - balance(character),
        tr("XP left"): balance(character),
    }
    boxes = page.boxes([(label, str(value), "\u00a0\n\u00a0") for label, value in figures.items()])
    return [*page.caption(tr("Purse and experience")), boxes]


def _movement(sheet: Sheet, page: Page) -> list[Flowable]:
    rows: list[list[Cell]] = [
        [PACES[pace], *(page.filled(number_text(each)) for each in rate.figures)]
        for pace, rate in movement_rates(sheet["m"]).items()
    ]
    headers = ("", *rate_units())
    return [*page.caption(tr("Movement")), page.table(headers, rows, (1, 1, 1, 1), align="<^^^")]


def _health(character: Character, page: Page) -> Iterator[Flowable]:
    who = identity(character)
    yield from page.heading(tr("Health and mind"))
    injuries: list[list[Cell]] = [
        [str(each.name), injury_details(each)] for each in character.injuries if each.hampers
    ]
    if injuries or page.is_blank:
        headers = (tr("Injuries"), tr("Effect"))
        yield page.table(headers, injuries, (3, 7), at_least=4 * page.is_blank)
        yield Spacer(0, 2)
    yield page.fields([who["psychology"], who["disorders"]])
    if character.effects:
        yield page.fields([(tr("Own effects"), described(character.effects))])


def _magic(character: Character, page: Page) -> Iterator[Flowable]:
    who = identity(character)
    yield from page.heading(tr("Magic"))
    yield page.fields([who["magic"], who["power"]])
    yield Spacer(0, 3)
    headers = (
        tr("Spell"),
        tr("Level"),
        tr("MP"),
        tr("Range"),
        tr("Duration"),
        tr("Ingredients"),
        tr("Effect"),
    )
    spells: list[list[Cell]] = [
        [
            each.name,
            each.level,
            each.cost,
            range_text(each.range),
            each.duration,
            each.ingredients,
            page.text(effect_text(each), "small"),
        ]
        for each in map(as_shown, character.spells)
    ]
    yield page.table(
        headers,
        spells,
        (17, 7, 5, 10, 12, 16, 33),
        align="<^^",
        at_least=4 if page.is_blank else len(spells) + 1,
    )
