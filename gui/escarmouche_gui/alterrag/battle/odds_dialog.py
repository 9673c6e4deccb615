"""The odds of Alter'Rag attack and wound dice."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import Meta
from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.catalogue.rulebook import Needed, known_number
from escarmouche.alterrag.play.odds import MOST_DICE, dice_odds
from escarmouche.alterrag.play.rules import SkillReroll, Throw
from escarmouche.alterrag.terms import ABILITIES
from escarmouche.common.chances import at_least
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import signed
from escarmouche.common.values import Modifier
from escarmouche.operations.alterrag import own_tables
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import setting
from escarmouche_gui.editing.form import Slot
from escarmouche_gui.editing.inputs import Choice, Flag, Number
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.odds_dialog import OddsDialog, Outlook

_DICE = Annotated[int, Meta(ge=1, le=MOST_DICE)]
_Kind = Literal["attack", "wound"]


@dataclass(frozen=True, slots=True)
class _Choices:
    dice: int = 10
    attack_difference: int = 0
    attack_needed: int | None = None
    attack_skill: SkillReroll | None = None
    wound_difference: int = 0
    wound_needed: int | None = None
    wound_skill: SkillReroll | None = None
    wound_again: int | None = None
    sacred_weapon: bool = False
    sacred_armour: bool = False
    rerolls: bool = False


def open_odds(store: Store, parent: QWidget, _: Editor[Any] | None) -> None:
    tables = own_tables(store)

    def throw(chosen: _Choices, kind: _Kind) -> Throw | None:
        difference = getattr(chosen, f"{kind}_difference")
        needed = getattr(chosen, f"{kind}_needed") or known_number(
            tables, f"{kind}-needed", signed(difference)
        )
        if not needed:
            return None
        again = chosen.wound_again if kind == "wound" else None
        skill = getattr(chosen, f"{kind}_skill")
        return Throw(
            kind, difference, needed, again, skill, chosen.sacred_weapon, chosen.sacred_armour
        )

    def outlooks(chosen: _Choices) -> list[Outlook]:
        attack, wound = throw(chosen, "attack"), throw(chosen, "wound")
        if not (attack or wound):
            raise InputError(
                Message("Type the number needed, or fill in the Alter'Rag tables once.")
            )
        found = []
        for name, throws in (
            (tr("Attack dice"), [attack]),
            (tr("Wound dice"), [wound]),
            (tr("Attack, then a wound die for each success"), [attack, wound]),
        ):
            if all(throws):
                chances = dice_odds(chosen.dice, *filter(None, throws), rerolls=chosen.rerolls)
                found.append(Outlook(name, [at_least(chances, n) for n in (1, 3, 5)], chances))
        return found

    def fields(kind: _Kind, difference: str, needed: str, rerolls: str) -> list[list[Slot]]:
        skills = Choice(options={"": "—", "sixes": tr("6s, always"), "failures": tr("Failed dice")})
        return [
            [
                setting(f"{kind}_difference", difference, Number(Modifier)),
                setting(
                    f"{kind}_needed",
                    needed,
                    Number(Needed | None),
                    hint=tr("Empty: from your tables."),
                ),
            ],
            [setting(f"{kind}_skill", rerolls, skills)],
        ]

    lines: list[list[Slot]] = [
        [setting("dice", tr("Dice"), Number(_DICE))],
        *fields(
            "attack",
            tr("ATT − DEF"),
            tr("Needed to hit"),
            tr("Attack dice that an ability rerolls"),
        ),
        *fields(
            "wound",
            tr("STR − RES"),
            tr("Needed to wound"),
            tr("Wound dice that an ability rerolls"),
        ),
        [setting("sacred_weapon", ABILITIES["sacred-weapon"], Flag())],
        [setting("sacred_armour", ABILITIES["sacred-armour"], Flag())],
        [setting("rerolls", tr("Count successful rerolls"), Flag())],
        [
            setting(
                "wound_again",
                tr("Needed on a wound reroll, if different"),
                Number(Needed | None),
                applies=lambda each: each.rerolls,
            )
        ],
    ]
    OddsDialog(
        parent,
        tr("Odds of attack and wound dice"),
        lines,
        _Choices(),
        outlooks,
        headings=[tr("At least {count}", count=n) for n in (1, 3, 5)],
        counted=tr("Successes"),
        advice=tr(
            "No source says what a successful reroll earns. If you count it, it is one success "
            "more."
        ),
    ).open()
