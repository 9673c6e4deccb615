"""Asking once for the figures of powers that only the user's rulebook has."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust.book_figures import Figure, answered, figure_name
from escarmouche.bloodlust.catalogue import PowerEntry
from escarmouche.bloodlust.rolls import COLUMNS
from escarmouche.common.errors import InputError
from escarmouche.common.language import tr
from escarmouche.common.values import Modifier
from escarmouche.operations.bloodlust import keep_figures
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number
from escarmouche_gui.editing.store import Store
from escarmouche_gui.widgets.basics import card, column, label, panel, row, scrolling
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog

_ASKED = "asked for figures"


def _field(entry: PowerEntry, path: str) -> Field[dict[tuple[str, str], Figure]]:
    columns = Choice(options={"": "—"} | {each: each for each in COLUMNS})
    return Field(
        figure_name(path),
        lambda typed: typed.get((entry.id, path)),
        lambda typed, value: {**typed, (entry.id, path): value},
        columns if path == "column" else Number(Modifier | None),
    )


class FiguresDialog(Dialog):
    """Those `sheets` also take the figures that are already known."""

    manual_page = "bloodlust-weapons"

    def __init__(
        self,
        parent: QWidget,
        store: Store,
        wanted: Sequence[PowerEntry],
        sheets: Sequence[str] = (),
    ) -> None:
        super().__init__(parent, tr("Figures from your book"))
        self._store, self._wanted, self._sheets = store, wanted, sheets
        self._typed: dict[tuple[str, str], Figure] = {}
        self.forms = {
            str(e.name): Form(self._edit, [_field(e, path) for path in e.asks]) for e in wanted
        }
        advice = tr(
            "Only your rulebook has these figures. Each is asked for once, and kept in your tables "
            "for every weapon. A power that you leave blank stays yours to rule."
        )
        lines = (
            card(row((label(name, "strong", wrap=True), 1), (form, 2)), margin=8)
            for name, form in self.forms.items()
        )
        body = scrolling(panel(column(*lines, None, spacing=4)))
        self._keep = self.main_button(tr("Keep"), self._store_figures)
        later = self.cancel_button()
        later.setText(tr("Later"))
        self.lay_out(
            label(advice, "muted", wrap=True), (body, 1), buttons=(None, later, self._keep)
        )
        self.fit(820, min(640, 170 + 72 * len(wanted)))
        self._edit({})
        with suppress(InputError):
            for each in wanted:
                store.library.set_preference(f"{_ASKED} {each.id}", "yes")

    def _edit(self, typed: dict[tuple[str, str], Figure], _: str = "") -> None:
        self._typed = {key: value for key, value in typed.items() if value is not None}
        for form in self.forms.values():
            form.show_value(self._typed)

    def _store_figures(self) -> None:
        with refusing(self._keep):
            given = (
                (e, {path: each for (key, path), each in self._typed.items() if key == e.id})
                for e in self._wanted
            )
            answers = [answered(entry, figures) for entry, figures in given if figures]
            self._store.run(keep_figures(self._store, answers, self._sheets))
            self.accept()


def ask_once(
    parent: QWidget,
    store: Store,
    wanted: Iterable[PowerEntry],
    then: Callable[[], object] = lambda: None,
) -> None:
    """Those that were put off are asked for again only on request."""
    if new := [each for each in wanted if not store.library.preference(f"{_ASKED} {each.id}")]:
        dialog = FiguresDialog(parent, store, new)
        dialog.finished.connect(lambda: then())
        dialog.open()
    else:
        then()
