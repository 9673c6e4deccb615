"""How sums of money, dice, changes to scores and table references are typed."""

import re
from collections.abc import Callable
from dataclasses import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.warhammer.character.career_notation import Subject, line_read, line_shown
from escarmouche.warhammer.character.wording import changes_text, terms_text
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.gear.money import money_text, read_money
from escarmouche.warhammer.injuries import Handicap
from escarmouche.warhammer.scores import ALL_SCORES, Changes, Score
from escarmouche.warhammer.terms import SCORES
from escarmouche.warhammer.traits import identify_trait, trait_name
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.inputs import Listed, Number, Parsed


def _score(text: str) -> Score:
    key = SCORES.identify(text)
    for score in ALL_SCORES:
        if score == key:
            return score
    raise InputError(
        Message("“{text}” is not one of: {names}.", text=text, names=terms_text(SCORES, ALL_SCORES))
    )


def _parts(text: str) -> list[str]:
    return [part.strip() for part in re.split("[,;]", text.replace("−", "-")) if part.strip()]


def _changes(text: str) -> Changes:
    changes: Changes = {}
    for part in _parts(text):
        if not (found := re.fullmatch(r"([^\W\d]+)\s*([+-]?)\s*([0-9]{1,6})", part)):
            raise InputError(Message("Type changes such as “WS +10, S −1”."))
        changes[_score(found[1])] = int(found[2] + found[3])
    return {score: changes[score] for score in ALL_SCORES if changes.get(score)}


CHANGES = Parsed(format=changes_text, parse=_changes)
DICE = Parsed(format=str, parse=lambda text: text.upper().replace(" ", "").replace("−", "-"))
MONEY = Parsed(int, format=money_text, parse=read_money)
TRAITS = Listed(name=trait_name, identify=identify_trait)
SCORE_LIST = Parsed(
    format=lambda scores: terms_text(SCORES, scores),
    parse=lambda text: tuple(map(_score, _parts(text))),
)


def career_lines(tables: Callable[[], Tables], subject: Subject) -> Listed:
    return Listed(
        name=lambda line: line_shown(tables(), subject, line),
        identify=lambda text: line_read(tables(), subject, text),
    )


def handicap_fields(title: str) -> list[Field[Handicap]]:
    return [
        attribute(
            Handicap, "changes", title, CHANGES, hint=tr("Type changes such as “WS +10, S −1”.")
        ),
        attribute(Handicap, "halved", tr("Scores halved"), SCORE_LIST),
        replace(attribute(Handicap, "hit", tr("To hit"), Number(change=True)), width=60),
        attribute(Handicap, "arm_useless", tr("Arm useless"), width=140),
    ]
