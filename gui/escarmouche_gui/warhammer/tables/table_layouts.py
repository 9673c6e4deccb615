"""The columns of each editable table, and the form under it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from escarmouche.common.language import tr
from escarmouche.warhammer.character import entry_wording as words
from escarmouche.warhammer.character.career_notation import Subject
from escarmouche.warhammer.character.career_wording import career_doubts
from escarmouche.warhammer.character.wording import gear_summary
from escarmouche.warhammer.content.catalogue import TableName, Tables, entry_name, named
from escarmouche.warhammer.content.entries import (
    Career,
    Creature,
    GearEntry,
    SkillEntry,
    SpellEntry,
)
from escarmouche.warhammer.injuries import Critical, Effects
from escarmouche.warhammer.terms import (
    CATEGORIES,
    CLASSES,
    LIMBS,
    RACES,
    SCHOOLS,
    SIZES,
    SKILL_BONUSES,
)
from escarmouche.warhammer.traits import trait_name
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Slot
from escarmouche_gui.editing.inputs import Choice, Listed, Number, Parsed, Suggested
from escarmouche_gui.editing.table_page import Layout, doubted, name_field, term_field
from escarmouche_gui.warhammer.gear_fields import (
    GEAR_GLYPHS,
    handling_fields,
    kind_field,
    part_fields,
)
from escarmouche_gui.warhammer.notations import (
    CHANGES,
    DICE,
    MONEY,
    TRAITS,
    career_lines,
    handicap_fields,
)
from escarmouche_gui.warhammer.scores_table import score_columns
from escarmouche_gui.warhammer.spell_fields import targeting_fields


def _gear() -> Layout:
    field = partial(attribute, GearEntry)
    return Layout(
        [
            name_field(glyph=lambda entry: GEAR_GLYPHS[entry.kind]),
            Field(
                tr("Effect"),
                lambda entry: gear_summary(entry.as_item()) or CATEGORIES[entry.category],
                tone=lambda _: "muted",
            ),
            doubted("weight", field("weight", tr("Weight"), Number(), width=70)),
            doubted("price", field("price", tr("Price"), MONEY, width=110, centred=True)),
            field(
                "price_dice",
                tr("Price dice"),
                DICE,
                width=80,
                centred=True,
                hint=tr("Dice of crowns added to the price."),
            ),
            field("specialist", tr("Specialist"), width=80),
        ],
        [
            [
                kind_field(),
                field("category", tr("Category"), Suggested(vocabulary=CATEGORIES)),
                (term_field("note", tr("Note")), 3),
                *handling_fields(),
            ],
            part_fields(),
        ],
    )


def _skills() -> Layout:
    bonuses = [
        attribute(SkillEntry, key, SKILL_BONUSES[key].capitalize(), Number(change=True))
        for key in SKILL_BONUSES
    ]
    return Layout(
        [
            name_field(width=280),
            Field(tr("Effect"), words.skill_effect),
        ],
        [
            [
                attribute(SkillEntry, "scores", tr("Changes to scores"), CHANGES),
                (term_field("note", tr("Note")), 3),
            ],
            bonuses,
        ],
    )


def _careers(tables: Callable[[], Tables]) -> Layout:
    field = partial(attribute, Career)
    how = tr("Separate with semicolons. Chances, choices and dice read “50% Sword | D4 × Dagger”.")

    def lines(name: str, title: str, subject: Subject) -> Field[Any]:
        return doubted(name, field(name, title, career_lines(tables, subject), hint=how))

    def doubts(career: Career) -> str:
        return (
            " ".join(map(str, career_doubts(career, tables()))) if career.origin == "user" else ""
        )

    parent = Parsed(
        format=lambda key: entry_name(tables().careers, key),
        parse=lambda text: each.key if text and (each := named(tables().careers, text)) else text,
    )
    return Layout(
        [
            name_field(detail=doubts, tone=lambda career: "warning" if doubts(career) else "text"),
            doubted(
                "career_class",
                field("career_class", tr("Class"), Choice.of(CLASSES, none=""), width=96),
            ),
            doubted("advanced", field("advanced", tr("Advanced"), width=64)),
            *score_columns("scheme", "changes", width=39),
        ],
        [
            [lines("skills", tr("Skills"), "skills"), lines("trappings", tr("Trappings"), "gear")],
            [
                (lines("exits", tr("Career exits"), "careers"), 2),
                lines("entered_from", tr("Entered from"), "careers"),
                term_field("note", tr("Note")),
            ],
            [
                field("races", tr("Only for"), Listed.of(RACES)),
                field("variant_of", tr("Speciality of"), parent),
                field("needs_variant", tr("Needs a speciality")),
                field("level", tr("Level"), Number(), width=56),
                doubted("magic_points", field("magic_points", tr("Magic points"), DICE, width=96)),
                doubted(
                    "first_spells", field("first_spells", tr("First spells"), Number(), width=96)
                ),
            ],
        ],
    )


def _spells() -> Layout:
    field = partial(attribute, SpellEntry)
    return Layout(
        [
            name_field(width=170),
            field("school", tr("School"), Suggested(vocabulary=SCHOOLS), width=130),
            field("level", tr("Level"), Number(), width=52),
            field("cost", tr("MP"), Number(), width=44),
            term_field("range", tr("Range"), width=80, centred=True),
            term_field("duration", tr("Duration"), width=110),
            doubted("note", term_field("note", tr("Effect"))),
        ],
        [
            [
                (term_field("ingredients", tr("Ingredients")), 3),
                field("lasting", tr("Can last for days")),
                field("aura", tr("Is an aura")),
            ],
            targeting_fields(),
        ],
    )


def _traits_text(creature: Creature) -> str:
    return ", ".join(
        tr("{text} (assumed)", text=trait_name(each))
        if each.partition(": ")[0] in creature.assumed
        else trait_name(each)
        for each in creature.traits
    )


def _creatures(tables: Callable[[], Tables]) -> Layout:
    field, several = partial(attribute, Creature), tr("Separate with semicolons.")
    return Layout(
        [
            name_field(detail=_traits_text),
            *score_columns("profile", "required", width=36),
            doubted("size", field("size", tr("Size class"), Choice.of(SIZES), width=84)),
            doubted("attack", term_field("attack", tr("Attack"), width=110)),
            field("damage", tr("Damage"), Number(change=True), width=56),
        ],
        [
            [
                field("skills", tr("Skills"), career_lines(tables, "skills"), hint=several),
                field("trappings", tr("Trappings"), career_lines(tables, "gear"), hint=several),
            ],
            [
                field("traits", tr("Traits"), TRAITS, hint=several),
                term_field("note", tr("Note")),
                field("natural", tr("Natural weapon"), width=150),
            ],
        ],
    )


def effect_lines(part: str) -> list[list[Slot]]:
    """The lines for a critical's `effects`, or for those of its failed test."""
    field = partial(attribute, Effects)
    rounds = tr("Rounds, as a number or dice. * means until treated.")
    lines: list[list[Field[Any]]] = [
        [
            field("fate", tr("Outcome"), Choice(options={"": "", **words.fate_names()})),
            field("dies_in", tr("Dies in"), DICE, width=64),
            field("drop", tr("Weapon"), Choice(options={"": "", **words.drop_names()}), width=230),
            *(
                field(key, tr("{text} (rd)", text=name[0].upper() + name[1:]), DICE, hint=rounds)
                for key, name in words.timed_effect_names().items()
            ),
        ],
        [
            *(each.within("lasting") for each in handicap_fields(tr("Changes until treated"))),
            field("bleed", tr("Bleeding"), DICE, width=110),
        ],
        [
            *(each.within("permanent") for each in handicap_fields(tr("Changes for good"))),
            field("down", tr("Knocked down"), width=110),
        ],
    ]
    return [[each.within(part) for each in line] for line in lines]


def _criticals() -> Layout:
    def place(critical: Critical) -> str:
        limb, _, number = critical.id.partition("-")
        return f"{LIMBS[limb]} {number}"

    tests = Choice(options={"": "", **words.critical_test_names()})
    return Layout(
        [
            Field(tr("Critical"), place, width=90, bold=True),
            name_field(width=200),
            Field(tr("Effect"), words.critical_summary, detail=lambda entry: str(entry.note)),
        ],
        [[attribute(Critical, "test", tr("Test"), tests), (term_field("note", tr("Note")), 6)]],
    )


def layout_of(table: TableName, tables: Callable[[], Tables]) -> Layout:
    makers: dict[TableName, Callable[[], Layout]] = {
        "gear": _gear,
        "skills": _skills,
        "careers": partial(_careers, tables),
        "spells": _spells,
        "creatures": partial(_creatures, tables),
        "criticals": _criticals,
    }
    return makers[table]()
