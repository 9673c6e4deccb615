"""The ids of Bloodlust's characteristics, skills, desires and columns."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

Characteristic = Literal["fo", "en", "ag", "ra", "pe", "vo"]
CombatSkill = Literal["brutal", "normal", "quick", "feint", "parry", "dodge", "shooting"]
Tactic = Literal["brutal", "normal", "quick", "feint"]
Desire = Literal["prestige", "wealth", "sex", "violence", "reputation"]
Column = Literal[
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q"
]
Trait = Literal["stun", "bare-handed", "charge", "knock-down", "parry", "weak-point"]
PowerKind = Literal["defensive", "offensive", "utility"]
PowerTable = Literal["principal", "secondary", "exotic", "condition", "limitation"]
ALL_CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
COMBAT_SKILLS: tuple[CombatSkill, ...] = get_args(CombatSkill)
ALL_DESIRES: tuple[Desire, ...] = get_args(Desire)
TACTICS: tuple[Tactic, ...] = get_args(Tactic)
OTHER_SKILL_CHARACTERISTICS: dict[str, Characteristic] = {
    **dict.fromkeys(("acrobatics", "stealth", "riding", "seduction"), "ag"),
    **dict.fromkeys(("craft", "astronomy", "haggling", "spotting"), "pe"),
    **dict.fromkeys(("knowledge", "literacy", "medicine", "strategy", "tactics"), "vo"),
    **dict.fromkeys(("running", "swimming"), "en"),
    "command": "fo",
}

Actions = Annotated[int, Meta(ge=0, le=20)]


Defence = Literal["parry", "dodge"]
DEFENCES: tuple[Defence, ...] = get_args(Defence)
