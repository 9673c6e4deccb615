"""The odds of a Warhammer blow, compared by weapon, aim, defence or armour."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import get_args

from msgspec import structs
from PySide6.QtWidgets import QWidget

from escarmouche.common.language import tr
from escarmouche.common.text import sort_key
from escarmouche.reports.warhammer.chances import band_name, defence_remark, manoeuvres_text
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.fight.combat.attack import Defence
from escarmouche.warhammer.gear.missiles import Band
from escarmouche.warhammer.locations import Location
from escarmouche.warhammer.odds.blow import CRITICAL_BANDS
from escarmouche.warhammer.odds.duel import Comparison, Duel, duel_odds, variants
from escarmouche.warhammer.terms import BANDS, DEFENCES, LOCATIONS
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.inputs import Choice, Flag
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.odds_dialog import OddsDialog, Outlook, attacker_field
from escarmouche_gui.warhammer.library_tables import tables_of


@dataclass(frozen=True, slots=True)
class _Choices:
    attacker: str
    defender: str
    by: Comparison = "weapon"
    weapon: str | None = None
    band: Band = "short"
    aim: Location | None = None
    defence: Defence | None = None
    unopposed: bool = False


def _sheets(
    store: Store, fighters: Mapping[str, Character]
) -> tuple[dict[str, str], Callable[[str], Character]]:
    """Names, and a way to load each: the fighters in view, the library, then the bestiary."""
    tables = tables_of(store)
    ordered = sorted(tables.creatures.values(), key=lambda each: sort_key(str(each.name)))
    creatures = {f"creature {each.id}": each for each in ordered}
    here = {f"fighter {name}": structs.replace(each, name=name) for name, each in fighters.items()}

    @cache
    def sheet(key: str) -> Character:
        if creature := creatures.get(key):
            return from_creature(creature, str(creature.name), tables)
        return here.get(key) or store.loaded(Character, key)

    names = {key: each.name for key, each in here.items()} | store.names_of(Character)
    return names | {key: str(each.name) for key, each in creatures.items()}, sheet


def open_odds(store: Store, parent: QWidget, editor: Editor[Character] | None) -> None:
    """It starts from the sheet, or the two fighters, in view."""
    fighters: Mapping[str, Character] = getattr(editor, "duellists", {})
    sheets, sheet = _sheets(store, fighters)
    first = editor.document_id if editor and editor.document_id in sheets else next(iter(sheets))
    second = list(sheets)[1] if len(fighters) > 1 else "creature orc"

    penalty = tables_of(store).figures.get("grapple-penalty")

    def duel_of(chosen: _Choices) -> Duel:
        weapon = None if chosen.weapon is None else int(chosen.weapon)
        duel = Duel(
            sheet(chosen.attacker),
            sheet(chosen.defender),
            weapon,
            chosen.band,
            chosen.aim,
            chosen.defence,
            chosen.unopposed,
        )
        return replace(duel, aim=None) if duel.is_shot and chosen.by != "weapon" else duel

    def outlooks(chosen: _Choices) -> list[Outlook]:
        found = (
            (name, duel, duel_odds(duel)) for name, duel in variants(duel_of(chosen), chosen.by)
        )
        return [
            Outlook(
                name,
                (odds.hit, odds.wounding, *odds.criticals.values(), odds.broken_bow),
                odds.wounds,
                " ".join(
                    filter(None, (defence_remark(duel, odds), manoeuvres_text(duel, penalty)))
                ),
            )
            for name, duel, odds in found
        ]

    shown: list[_Choices] = []

    def weapon_in_hand(chosen: _Choices) -> str:
        shown[:] = [chosen]
        return str(duel_of(chosen).place)

    def weapons() -> dict[str, str]:
        return {
            str(duel.place): name
            for each in shown
            for name, duel in variants(duel_of(each), "weapon")
            if duel.spell is None
        }

    def strikes(chosen: _Choices) -> bool:
        return chosen.by == "weapon" or not duel_of(chosen).is_shot

    def shoots(chosen: _Choices) -> bool:
        duel = duel_of(chosen)
        if chosen.by == "weapon":
            return any(item.missile for item in duel.weapons.values())
        return duel.is_shot and chosen.by != "aim"

    names = Choice(options=sheets)
    comparisons = (tr("Weapons"), tr("Aims, or ranges"), tr("Defences"), tr("Armours"))
    defences = {"": DEFENCES["none"], **{key: DEFENCES[key] for key in get_args(Defence)}}
    fields: list[Field[_Choices]] = [
        attacker_field(names),
        setting("defender", tr("Defender"), names),
        setting(
            "by",
            tr("Compare"),
            Choice(options=dict(zip(get_args(Comparison), comparisons, strict=True))),
        ),
        replace(
            setting(
                "weapon",
                tr("Weapon"),
                Choice(options=weapons),
                applies=lambda each: each.by != "weapon",
            ),
            get=weapon_in_hand,
        ),
        setting("band", tr("Range"), Choice.of(BANDS), applies=shoots),
        setting(
            "aim",
            tr("Aim"),
            Choice.of(LOCATIONS, none=tr("Anywhere")),
            applies=lambda each: strikes(each) and each.by != "aim",
        ),
        setting(
            "defence",
            tr("Defence"),
            Choice(options=defences),
            applies=lambda each: strikes(each) and each.by != "defence",
        ),
        setting("unopposed", tr("Unopposed blow"), Flag(), applies=strikes),
    ]
    criticals = (tr("Crit. {band}", band=band_name(band)) for band in CRITICAL_BANDS)
    OddsDialog(
        parent,
        tr("Odds of a blow"),
        [[field] for field in fields],
        _Choices(first, second),
        outlooks,
        headings=(tr("To hit"), tr("To wound"), *criticals, tr("Broken bow")),
        counted=tr("Wounds"),
        advice=tr(
            "For one blow or one missile, under the attacker's rulings. Criticals count the "
            "wounds that the defender has already lost."
        ),
    ).open()
