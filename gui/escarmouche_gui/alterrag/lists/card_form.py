"""Typing a faction from its cards, one after the other, without leaving the keyboard."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QWidget

from escarmouche.alterrag.catalogue.cards import card_traits
from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.catalogue.updates import edited_by_hand
from escarmouche.alterrag.terms import CARD_VALUES, RANKS, SIZES
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.exchange.spreadsheets.profile_columns import profile_layout
from escarmouche.exchange.typed.cards import typed_profile
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.widgets.basics import button, card, column, label, panel, row
from escarmouche_gui.widgets.callout import refuse
from escarmouche_gui.widgets.controls import LineEdit
from escarmouche_gui.widgets.dialogs import Dialog

# In the order of a card, each with an example. A space leaves these boxes for the next.
_FIGURES = {
    "cost": "15",
    "mov": "10",
    "ini": "3",
    "att/str": "3/5",
    "def/res": "3/6",
    "aim": "-",
    "cou/dis": "4/3",
}
_MYSTIC = {"pow": "", "faith": "1/1/0"}


class CardForm(Dialog):
    manual_page = "alterrag-lists"

    def __init__(self, editor: Editor[Faction]) -> None:
        super().__init__(editor, tr("Type the cards"))
        self._editor = editor
        self.boxes: dict[str, LineEdit] = {}
        name = self._box("name", tr("Name"))
        figures = [
            self._box(key, "/".join(CARD_VALUES[each] for each in key.split("/")), example)
            for key, example in _FIGURES.items()
        ]
        abilities = self._box("abilities", tr("Abilities"), tr("Bravery, Leadership/10"))
        rank = self._box("rank", tr("Rank"), tr("Regular, or Champion elite"))
        size = self._box("size", tr("Size"), tr("Deduced, or asked when it matters"))
        mystic = [self._box(key, CARD_VALUES[key], example) for key, example in _MYSTIC.items()]
        for key, names in (("rank", RANKS), ("size", SIZES)):
            completer = QCompleter([names[each] for each in names], self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
            self.boxes[key].setCompleter(completer)
        keys = list(self.boxes)
        for key in (*_FIGURES, "pow"):
            following = self.boxes[keys[keys.index(key) + 1]]
            self.boxes[key].textEdited.connect(partial(self._run_on, self.boxes[key], following))
        self.added = label("", "good", wrap=True)
        advice = tr(
            "A space after a figure goes to the next box. Enter adds the card, and starts the "
            "next. Write a dash for no value, and FEAR with a minus: -7/2."
        )
        add = button(tr("Add the card"), self._add, "plus", primary=True)
        self.added.hide()
        self.lay_out(
            card(
                row((name, 1), figures[0]),
                row(*figures[1:]),
                abilities,
                row((rank, 3), (size, 4), *mystic),
                spacing=10,
                margin=14,
            ),
            label(advice, "muted", wrap=True),
            self.added,
            None,
            buttons=(None, button(tr("Close"), self.accept), add),
        )
        self.fit(660, 420)
        for before, after in pairwise(self.boxes.values()):
            QWidget.setTabOrder(before, after)
        self.boxes["name"].setFocus()

    def _box(self, key: str, title: str, example: str = "") -> QWidget:
        self.boxes[key] = box = LineEdit()
        box.setAccessibleName(title)
        box.setPlaceholderText(example)
        box.returnPressed.connect(self._add)  # a completion would keep Enter from a main button
        if key in _FIGURES or key in _MYSTIC:
            box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        if key == "cost" or key in _MYSTIC:
            box.setFixedWidth(70)
        return panel(column(label(title, "caption"), box, spacing=2))

    @staticmethod
    def _run_on(box: LineEdit, following: LineEdit, text: str) -> None:
        """What follows a space belongs to the next box, whether it is typed or pasted."""
        own, space, rest = text.lstrip().partition(" ")
        if space:
            box.setText(own)
            following.setFocus(Qt.FocusReason.TabFocusReason)
            if rest:
                following.insert(rest)

    def _add(self) -> None:
        try:
            profile = typed_profile({key: box.text() for key, box in self.boxes.items()})
            faction = self._editor.document
            self._editor.edit(
                Message("Add a profile"), edited_by_hand(faction, (*faction.profiles, profile))
            )
        except InputError as error:
            places = list(map(str, error.places))
            named = (
                box for key, box in self.boxes.items() if profile_layout().label(key) in places
            )
            box = next(named, self.boxes["name"])
            box.setFocus()
            box.selectAll()
            refuse(box, error)
            return
        self.added.setText(
            labelled(tr("Added"), f"{profile.name} ({', '.join(card_traits(profile))})")
        )
        self.added.show()
        for box in self.boxes.values():
            box.clear()
        self.boxes["name"].setFocus()
