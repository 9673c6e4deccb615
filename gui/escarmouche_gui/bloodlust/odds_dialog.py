"""The odds of a Bloodlust blow, by tactic."""

from dataclasses import dataclass, replace
from typing import get_args

from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust.catalogue import UserTables
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.notions import Defence, Tactic
from escarmouche.bloodlust.odds import Duel, duel_odds, melee_weapons
from escarmouche.bloodlust.terms import SKILLS
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.store import Store
from escarmouche_gui.fights.odds_dialog import OddsDialog, Outlook, attacker_field


@dataclass(frozen=True, slots=True)
class _Choices:
    attacker: str
    defender: str
    weapon: str | None = None
    answer: Tactic | None = "normal"
    defence: Defence | None = None


def open_odds(store: Store, parent: QWidget, editor: Editor[Bearer] | None) -> None:
    sheets, own = store.names_of(Bearer), store.packs(UserTables)
    if not sheets:
        raise InputError(Message("Make a Bloodlust character first."))
    first = editor.document_id if editor and editor.document_id in sheets else next(iter(sheets))
    weapons: dict[str, str] = {}

    def weapon_in_hand(chosen: _Choices) -> str:
        weapons.clear()
        weapons.update(
            (str(at), name)
            for at, name in melee_weapons(store.loaded(Bearer, chosen.attacker)).items()
        )
        main = store.loaded(Bearer, chosen.attacker).main_weapon
        return chosen.weapon or ("" if main is None else str(main))

    def outlooks(chosen: _Choices) -> list[Outlook]:
        weapon = None if chosen.weapon is None else int(chosen.weapon)
        duel = Duel(
            store.loaded(Bearer, chosen.attacker),
            store.loaded(Bearer, chosen.defender),
            weapon,
            chosen.answer,
            chosen.defence,
        )
        found = ((tactic, duel_odds(duel, tactic, own)) for tactic in get_args(Tactic))
        return [
            Outlook(
                SKILLS[tactic], (odds.success, odds.critical, odds.fumble, odds.lands), odds.life
            )
            for tactic, odds in found
        ]

    def skills(kind: object) -> Choice:
        return Choice(options={"": tr("Neither"), **{key: SKILLS[key] for key in get_args(kind)}})

    names = Choice(options=sheets)
    fields: list[Field[_Choices]] = [
        attacker_field(names),
        replace(setting("weapon", tr("Weapon"), Choice(options=weapons)), get=weapon_in_hand),
        setting("defender", tr("Defender"), names),
        setting("answer", tr("The defender's own attack"), skills(Tactic)),
        setting("defence", tr("Defence"), skills(Defence)),
    ]
    OddsDialog(
        parent,
        tr("Odds by tactic"),
        [[field] for field in fields],
        _Choices(first, next((key for key in sheets if key != first), first)),
        outlooks,
        headings=(tr("To hit"), tr("Critical"), tr("Fumble"), tr("Not avoided")),
        counted=tr("Life lost"),
        advice=tr("For one ordinary attack, with the duel of tactics and your damage table."),
    ).open()
