"""The Warhammer sheet, edited in place."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from escarmouche.common.language import labelled, tr
from escarmouche.warhammer.character.careers import balance
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.score_tests import TESTED_SCORES
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.wording import identity
from escarmouche.warhammer.gear.money import money_text
from escarmouche.warhammer.scores import ALL_SCORES, Score, with_change
from escarmouche.warhammer.terms import SCORE_NAMES
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.sheet_notes import give_button, notes_page
from escarmouche_gui.editing.store import Store
from escarmouche_gui.warhammer.character.career_page import CareerPage
from escarmouche_gui.warhammer.character.companions_page import companions_page
from escarmouche_gui.warhammer.character.creation_dialog import CreationDialog
from escarmouche_gui.warhammer.character.derived_panel import DerivedPanel
from escarmouche_gui.warhammer.character.gear_page import GearPage
from escarmouche_gui.warhammer.character.health_page import HealthPage
from escarmouche_gui.warhammer.character.identity_page import IdentityPage
from escarmouche_gui.warhammer.character.magic_page import MagicPage
from escarmouche_gui.warhammer.character.score_tests_page import ScoreTestsPage
from escarmouche_gui.warhammer.character.skills_page import SkillsPage
from escarmouche_gui.warhammer.library_tables import campaign_in_view
from escarmouche_gui.warhammer.scores_table import ScoreRow, ScoresTable
from escarmouche_gui.widgets.basics import card, column, label, row, scrolling
from escarmouche_gui.widgets.pages import Pages
from escarmouche_gui.widgets.portrait import Portrait


class CharacterEditor(Editor[Character]):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        self.subtitle = label("", "muted", wrap=True)
        self.subtitle.setIndent(5)
        self.thumbnail = Portrait(48)
        self.scores = ScoresTable(self._store_score)
        self.derived = DerivedPanel()
        self.pages = Pages(
            {
                tr("Gear"): lambda: GearPage(self),
                tr("Skills"): lambda: SkillsPage(self, lambda: self.pages.show_page(tr("Tests"))),
                tr("Career"): lambda: CareerPage(self),
                tr("Health"): lambda: HealthPage(self),
                tr("Tests"): lambda: ScoreTestsPage(self),
                tr("Identity"): lambda: IdentityPage(self),
                tr("Magic"): lambda: MagicPage(self),
                tr("Companions"): lambda: companions_page(self),
                tr("Notes"): lambda: notes_page(self),
            }
        )
        side = scrolling(self.derived)
        side.setFixedWidth(300)
        left = column(
            row(
                self.thumbnail,
                (column(row((self.title(), 1), give_button(self)), self.subtitle, spacing=0), 1),
            ),
            card(self.scores, margin=6),
            (card(self.pages, margin=8), 1),
        )
        self.setLayout(row((left, 1), side, margin=10))
        self.scores.chosen.connect(self._test_current_score)
        self.watch(self._show)

    def manual_page(self) -> str:
        pages = {tr("Career"): "warhammer-careers", tr("Magic"): "warhammer-magic"}
        return pages.get(self.pages.title, "")

    def _show(self, character: Character) -> None:
        sheet = derive(character)
        who = identity(character)
        parts = (
            *(who[key][1] for key in ("race", "career")),
            tr("{amount} XP", amount=balance(character)) if character.experience else "",
            money_text(character.purse.total) if character.purse.total else "",
            labelled(*who["vision"]) if who["vision"][1] else "",
        )
        self.subtitle.setText("  ·  ".join(filter(None, parts)))
        career = character.career
        current = ScoreRow(
            tr("Current"),
            {score: sheet[score] for score in ALL_SCORES},
            tips={score: value.explanation for score, value in sheet.scores.items()},
            tones={
                score: "bad" if change < 0 else "good"
                for score, change in sheet.other_changes.items()
            },
        )
        self.scores.show_rows(
            [
                ScoreRow(tr("Starting"), character.profile, "profile"),
                *(
                    [ScoreRow(tr("Scheme"), career.scheme, "scheme", is_change=True)]
                    if career
                    else []
                ),
                ScoreRow(tr("Advances"), character.advances, "advances", is_change=True),
                current,
            ]
        )
        self.derived.show_sheet(sheet)
        self.thumbnail.show_picture(character.portrait)
        self.thumbnail.setHidden(not character.portrait)

    def _test_current_score(self) -> None:
        """A double click on a current score tests it."""
        index = self.scores.currentIndex()
        score = ALL_SCORES[index.column() - 1]
        if (
            index.column()
            and index.row() == self.scores.rows.rowCount() - 1
            and score in TESTED_SCORES
        ):
            page = self.pages.show_page(tr("Tests"))
            assert isinstance(page, ScoreTestsPage)
            page.take(score)

    def _store_score(self, key: str, score: Score, value: int) -> None:
        character = self.document
        if key == "profile":
            edited = self.changed(profile={**character.profile, score: value})
        elif key == "scheme" and (career := character.career):
            career = replace(career, scheme=with_change(career.scheme, score, value))
            edited = self.changed(careers=(*character.careers[:-1], career))
        else:
            edited = self.changed(advances=with_change(character.advances, score, value))
        self.edit_field(edited, SCORE_NAMES[score])


def create(store: Store, window: QWidget) -> None:
    CreationDialog(store, window, campaign_in_view(store, window)).open()
