"""Everyone in a campaign, side by side."""

from collections.abc import Callable
from dataclasses import dataclass

from escarmouche.common.language import number_text, tr
from escarmouche.operations.warhammer import share_out
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.careers import balance
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import Sheet, derive
from escarmouche.warhammer.character.wording import identity
from escarmouche.warhammer.gear.money import money_text
from escarmouche.warhammer.scores import ALL_SCORES, Score
from escarmouche.warhammer.terms import SCORE_NAMES, SCORES
from escarmouche.warhammer.trading import with_money
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Number
from escarmouche_gui.notebook.party_page import PartyPage, SharedPurse
from escarmouche_gui.warhammer.campaign.group_test import GroupTest
from escarmouche_gui.warhammer.character.creation_dialog import CreationDialog
from escarmouche_gui.warhammer.character.exchange_dialog import ExchangeDialog
from escarmouche_gui.warhammer.character.gifts import ExperienceGift, HealingGift, MoneyGift
from escarmouche_gui.warhammer.character.make_dialog import MakeDialog
from escarmouche_gui.warhammer.notations import MONEY
from escarmouche_gui.widgets.basics import button, row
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


class WarhammerPartyPage(PartyPage[Hero]):
    def __init__(self, editor: Editor[Campaign]) -> None:
        store = editor.store
        makers = {
            tr("New Warhammer character…"): lambda: CreationDialog(
                store, self, editor.document
            ).open(),
            tr("Make non-player characters…"): lambda: MakeDialog(store, self).open(),
        }
        super().__init__(editor, Character, _columns(), makers)
        gifts = row(
            (ExperienceGift(self.give), 3),
            (MoneyGift(self.give), 2),
            (HealingGift(self.give), 2),
            spacing=18,
        )
        self.group_test = GroupTest(editor, lambda: {hero.id: hero.sheet for hero in self.chosen()})
        held: Field[Campaign] = Field(
            tr("Shared purse"),
            lambda campaign: campaign.purse.total,
            lambda campaign, total: with_money(campaign, total - campaign.purse.total),
            MONEY,
        )
        loot = button(tr("Loot or hand over…"), lambda: ExchangeDialog(editor).open(), "sack")
        purse = SharedPurse(
            editor, held, lambda: share_out(store, editor.document_id, self.chosen_ids()), loot
        )
        self.lay_out(gifts, row((self.group_test, 1), purse, spacing=18))

    def member(self, document_id: str, character: Character) -> Hero:
        return Hero(document_id, derive(character))

    def overspends(self, before: Character, after: Character) -> bool:
        return after.purse.total < min(0, before.purse.total) or balance(after) < min(
            0, balance(before)
        )
