"""A figure's card: its values, traits, weapons and abilities."""

from PySide6.QtWidgets import QGridLayout, QWidget

from escarmouche.alterrag.catalogue.cards import (
    CARD_FIELDS,
    card_traits,
    changes_text,
    equipment,
    figure_abilities,
    figure_values,
    special_rules,
)
from escarmouche.alterrag.lists.figures import Figure
from escarmouche.alterrag.terms import CARD_VALUES
from escarmouche.common.language import labelled, tr
from escarmouche_gui.widgets.basics import column, label


class CardView(QWidget):
    """A `compact` one has its values on one line, and names its special rules."""

    def __init__(self, *, compact: bool = False) -> None:
        super().__init__()
        self._compact, across = compact, 10 if compact else 5
        look = "" if compact else "figure"
        self.values = {key: label("", look, centred=True) for key in CARD_FIELDS}
        grid = QGridLayout()
        grid.setSpacing(0)
        for place, (key, value) in enumerate(self.values.items()):
            caption = label(CARD_VALUES[key], "tiny" if compact else "caption", centred=True)
            grid.addWidget(caption, place // across * 2, place % across)
            grid.addWidget(value, place // across * 2 + 1, place % across)
        self.text = label("", "small", wrap=True)
        self.setLayout(column(grid, self.text, spacing=4))

    def show_figure(self, figure: Figure) -> None:
        for key, text in figure_values(figure).items():
            self.values[key].setText(text)
        rules = ", ".join(special_rules(figure)) if self._compact else ""
        lines = (
            ", ".join(card_traits(figure.card)),
            *equipment(figure),
            changes_text(figure),
            ", ".join(figure_abilities(figure)),
            rules and labelled(tr("Special rules"), rules),
        )
        self.text.setText("\n".join(filter(None, lines)))
