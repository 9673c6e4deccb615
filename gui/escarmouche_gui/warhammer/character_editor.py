"""The Warhammer sheet, edited in place."""

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import labelled, tr
from escarmouche.warhammer.character import Character
from escarmouche.warhammer.scores import ALL_SCORES, Score, with_change
from escarmouche.warhammer.sheet import derive
from escarmouche.warhammer.terms import PARENTAGES, RACES, SCORE_NAMES
from escarmouche.warhammer.wording import night_vision_text
from escarmouche_gui.warhammer.creation_dialog import CreationDialog
from escarmouche_gui.warhammer.derived_panel import DerivedPanel
from escarmouche_gui.warhammer.gear_page import GearPage
from escarmouche_gui.warhammer.identity_page import identity_page
from escarmouche_gui.warhammer.scores_table import ScoreRow, ScoresTable
from escarmouche_gui.warhammer.skills_page import SkillsPage
from escarmouche_gui.widgets.basics import card, column, label, row, scrolling
from escarmouche_gui.widgets.editor import Editor
from escarmouche_gui.widgets.pages import Pages
from escarmouche_gui.widgets.store import Store


class CharacterEditor(Editor[Character]):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        self.subtitle = label("", "muted", wrap=True)
        self.subtitle.setIndent(5)
        self.scores = ScoresTable(self._store_score)
        self.derived = DerivedPanel()
        self.pages = Pages(
            {
                tr("Gear"): lambda: GearPage(self),
                tr("Skills"): lambda: SkillsPage(self),
                tr("Identity"): lambda: identity_page(self),
                tr("Notes"): self.notes,
            }
        )
        side = scrolling(self.derived)
        side.setFixedWidth(300)
        left = column(
            column(self.title(), self.subtitle, spacing=0),
            card(self.scores, margin=6),
            (card(self.pages, margin=8), 1),
        )
        self.setLayout(row((left, 1), side, margin=10))
        self.watch(self._show)

    def _show(self, character: Character) -> None:
        sheet = derive(character)
        vision = night_vision_text(character)
        parts = (
            RACES[character.race],
            PARENTAGES[character.parentage or ""] if character.race == "half-elf" else "",
            vision and labelled(tr("Night vision"), vision),
        )
        self.subtitle.setText("  ·  ".join(filter(None, parts)))
        current = ScoreRow(
            tr("Current"),
            {score: sheet[score] for score in ALL_SCORES},
            tips={score: value.explanation for score, value in sheet.scores.items()},
            tones=dict.fromkeys(sheet.overload_penalties, "bad"),
        )
        self.scores.show_rows(
            [
                ScoreRow(tr("Starting"), character.profile, "profile"),
                ScoreRow(tr("Advances"), character.advances, "advances", is_change=True),
                current,
            ]
        )
        self.derived.show_sheet(sheet)

    def _store_score(self, key: str, score: Score, value: int) -> None:
        character = self.document
        if key == "profile":
            edited = self.changed(profile={**character.profile, score: value})
        else:
            edited = self.changed(advances=with_change(character.advances, score, value))
        self.edit_field(edited, SCORE_NAMES[score])


editor = CharacterEditor


def create(store: Store, window: QWidget) -> None:
    CreationDialog(store, window).open()
