"""Who a character is."""

from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import tr
from escarmouche.warhammer import terms
from escarmouche.warhammer.character import Character
from escarmouche_gui.widgets.basics import column, panel, scrolling
from escarmouche_gui.widgets.editor import Editor
from escarmouche_gui.widgets.fields import Field, attribute
from escarmouche_gui.widgets.inputs import Choice, Listed, Number, Suggested, Text


def character_field(
    name: str, label: str, input: Text | None = None, **options: Any
) -> Field[Character]:
    return attribute(Character, name, label, input, **options)


def identity_page(editor: Editor[Character]) -> QWidget:
    field, several = character_field, tr("Separate with semicolons.")
    form = editor.form(
        [
            field("race", tr("Race"), Suggested(vocabulary=terms.RACES)),
            field("sex", tr("Sex"), Suggested(vocabulary=terms.SEXES)),
            field("alignment", tr("Alignment"), Suggested(vocabulary=terms.ALIGNMENTS)),
            field("player", tr("Player")),
        ],
        [
            field("age", tr("Age"), Number()),
            field("height", tr("Height (cm)"), Number()),
            field("hand", tr("Hand"), Choice.of(terms.HANDS)),
            field("size", tr("Size"), Choice.of(terms.SIZES)),
        ],
        [
            field("fate", tr("Fate points"), Number()),
            field("insanity", tr("Insanity points"), Number()),
            (
                field(
                    "parentage",
                    tr("Parentage"),
                    Choice.of(terms.PARENTAGES, none=""),
                    applies=lambda character: character.race == "half-elf",
                ),
                2,
            ),
        ],
        [field("languages", tr("Languages"), Listed.of(terms.LANGUAGES), hint=several)],
        [field("psychology", tr("Psychology"), Listed.of(terms.PSYCHOLOGY), hint=several)],
    )
    return scrolling(panel(column(form, None)))
