"""Everyone in a campaign, side by side."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, number_text, tr, tr_count
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.careers import balance
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import Sheet, derive
from escarmouche.warhammer.character.wording import identity
from escarmouche.warhammer.gear.money import money_text
from escarmouche.warhammer.scores import ALL_SCORES, Score
from escarmouche.warhammer.terms import SCORE_NAMES, SCORES
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.editing.membership import MembershipBar
from escarmouche_gui.editing.model import RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.warhammer.campaign.group_test import GroupTest
from escarmouche_gui.warhammer.campaign.shared_purse import SharedPurse
from escarmouche_gui.warhammer.character.creation_dialog import CreationDialog
from escarmouche_gui.warhammer.character.gifts import ExperienceGift, HealingGift, MoneyGift
from escarmouche_gui.warhammer.character.make_dialog import MakeDialog
from escarmouche_gui.widgets.basics import column, label, row
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Question
from escarmouche_gui.widgets.theme import Tone


@dataclass(frozen=True, slots=True)
class Hero:
    id: str
    sheet: Sheet

    @property
    def character(self) -> Character:
        return self.sheet.character


def _columns() -> list[Field[Hero]]:
    def figure(
        name: str,
        get: Callable[[Hero], object],
        width: int,
        is_bad: Callable[[Hero], object] | None = None,
    ) -> Field[Hero]:
        def tone(hero: Hero) -> Tone:
            return "bad" if is_bad and is_bad(hero) else "text"

        return Field(
            name, get, width=width, centred=True, tone=tone, bold=lambda hero: tone(hero) == "bad"
        )

    def score(key: Score) -> Field[Hero]:
        return Field(
            SCORES[key],
            lambda hero: hero.sheet[key],
            input=Number(),
            width=33,
            hint=SCORE_NAMES[key],
            tip=lambda hero: hero.sheet.scores[key].explanation,
            tone=lambda hero: "bad" if hero.sheet.other_changes.get(key, 0) < 0 else "text",
        )

    def who(hero: Hero) -> str:
        facts = identity(hero.character)
        role = tr("Non-player") if hero.character.npc else hero.character.player
        return " · ".join(filter(None, (facts["race"][1], facts["career"][1], role)))

    return [
        Field(tr("Name"), lambda hero: hero.character.name, bold=True, detail=who, width=150),
        *map(score, ALL_SCORES),
        figure(
            tr("Wounds"),
            lambda hero: f"{hero.sheet.wounds} / {hero.sheet['w']}",
            66,
            lambda hero: hero.character.wounds_lost,
        ),
        figure(
            tr("Enc."),
            lambda hero: f"{number_text(hero.sheet.load.value)} / {hero.sheet.capacity.value}",
            76,
            lambda hero: hero.sheet.overload.value,
        ),
        figure(tr("Fate"), lambda hero: hero.character.fate, 44),
        figure(tr("Insanity"), lambda hero: hero.character.insanity, 50),
        figure(tr("XP"), lambda hero: balance(hero.character), 48),
        figure(tr("Purse"), lambda hero: money_text(hero.character.purse.total), 100),
    ]


class PartyPage(QWidget):
    def __init__(self, editor: Editor[Campaign]) -> None:
        super().__init__()
        self._editor, self._store = editor, editor.store
        self.table = Table(
            RowsModel(None, _columns(), identity=lambda hero: hero.id),
            tr("Party"),
            tr("Nobody yet. Add a character, or drag one onto this campaign in the library."),
            several=True,
        )
        self.table.stretch_column(0)
        self.table.selected.connect(self._show_targets)
        makers = {
            tr("New Warhammer character…"): lambda: CreationDialog(
                self._store, self, editor.document
            ).open(),
            tr("Make non-player characters…"): lambda: MakeDialog(self._store, self).open(),
        }
        membership = MembershipBar(editor, Character, self.table, lambda hero: hero.id, makers)
        self.targets = label("", "caption")
        gifts = row(
            (ExperienceGift(self._give), 3),
            (MoneyGift(self._give), 2),
            (HealingGift(self._give), 2),
            spacing=18,
        )
        self.group_test = GroupTest(
            editor, lambda: {hero.id: hero.sheet for hero in self._targets()}
        )
        purse = SharedPurse(editor, lambda: [hero.id for hero in self._targets()])
        purse.setFixedWidth(200)
        together = row((self.group_test, 1), purse, spacing=18)
        self.setLayout(
            column(membership, (self.table, 5), self.targets, gifts, (together, 5), spacing=6)
        )
        editor.watch_kind(Character, self._show)

    def _show(self) -> None:
        members = self._store.documents_of(Character, self._editor.document.key)
        self.heroes = sorted(
            (Hero(key, derive(each)) for key, each in members.items()),
            key=lambda hero: hero.character.npc,
        )
        self.table.rows.set_rows(self.heroes)
        self._show_targets()

    def _targets(self) -> list[Hero]:
        return self.table.selection.values or [
            hero for hero in self.heroes if not hero.character.npc
        ]

    def _show_targets(self) -> None:
        selected = len(self.table.selection.places)
        some = tr_count(
            "To the {count} selected character",
            "To each of the {count} selected characters",
            selected,
        )
        self.targets.setText(
            some if selected else tr("To each player character, unless you select some")
        )

    def _revise(
        self, gesture: Message, ids: list[str], revise: Callable[[Character], Character]
    ) -> None:
        with refusing(self):
            self._store.apply(
                gesture, self._store.revised(ids, revise), owner=self._editor.document_id
            )

    def _give(self, gesture: Message, give: Callable[[Character], Character]) -> None:
        if not (targets := self._targets()):
            raise InputError(Message("Select who is to receive it."))

        def apply() -> None:
            self._revise(gesture, [hero.id for hero in targets], give)

        ruined = [
            hero.character.name
            for hero in targets
            if _overspends(hero.character, give(hero.character))
        ]
        if ruined:
            text = tr("This takes more than they have from: {names}.", names=", ".join(ruined))
            Question(self, str(gesture), text, tr("Spend anyway"), apply).open()
        else:
            apply()


def _overspends(before: Character, after: Character) -> bool:
    return after.purse.total < min(0, before.purse.total) or balance(after) < min(
        0, balance(before)
    )
