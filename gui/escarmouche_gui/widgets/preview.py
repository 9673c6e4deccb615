"""The print preview, from which a PDF is saved or sent to a printer."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeySequence, QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QCheckBox, QMainWindow, QMenu, QWidget

from escarmouche.alterrag.lists.army import Army
from escarmouche.common.audience import players_copy
from escarmouche.common.errors import InputError
from escarmouche.common.language import tr, tr_count
from escarmouche.common.settings import Paper, load_settings
from escarmouche.common.values import Document
from escarmouche.documents.ancestry import Ancestry
from escarmouche.documents.kinds import kind_of
from escarmouche.exchange.files import safe_stem, write_file
from escarmouche.printing.blocks import Part
from escarmouche.printing.pdf import (
    Layout,
    Printed,
    document_part,
    is_a_sheet,
    is_summed_up,
    print_parts,
)
from escarmouche.warhammer.character.record import Character, Spell
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import action, button, column, label, row, scrolling, tool
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.controls import ComboBox
from escarmouche_gui.widgets.dialogs import Dialog, Report
from escarmouche_gui.widgets.page_stack import PageView
from escarmouche_gui.widgets.print_choices import keep_choices, kept_choices
from escarmouche_gui.widgets.printer import send_to_printer
from escarmouche_gui.widgets.waiting import in_background, progress_here, with_progress

D = TypeVar("D", bound=Document)
_FIRST_PAGES, _PARTS_LOOKED_AT = 2, 6
_Choice = tuple[str, Mapping[str, str]]


class Preview(Dialog):
    """`parts` takes the keys of the ticked `options`, whose values are their labels.

    With them comes the key picked in `choice`, which is a name and its own options. The choices
    are remembered under `kind`.
    """

    manual_page = "library"

    def __init__(
        self,
        parent: QWidget,
        parts: Callable[[set[str]], Sequence[Part]],
        options: Mapping[str, str],
        choice: _Choice | None = None,
        kind: str = "",
    ) -> None:
        super().__init__(parent, tr("Print preview"))
        self._parts, self._kind, self._kept = parts, kind, kept_choices(kind)
        self._rest = QTimer(self, singleShot=True, interval=0)
        self._rest.timeout.connect(self._lay_out_the_rest)
        self.finished.connect(self._rest.stop)
        self.printed: Printed | None = None
        self.pages = PageView()
        self.paper = ComboBox()
        self.paper.addItems(["A4", "Letter"])
        self.paper.setCurrentIndex(load_settings().paper == "letter")
        self.paper.setAccessibleName(tr("Paper"))
        self.paper.setMinimumWidth(84)
        self.paper.activated.connect(self._choices_changed)
        layouts = {"large": tr("Large print"), "double-sided": tr("Double-sided")}
        self._options = {key: QCheckBox(text) for key, text in {**options, **layouts}.items()}
        for key, box in self._options.items():
            box.setChecked(key in self._kept)
            box.toggled.connect(self._choices_changed)
        self._choices = [self._box(*choice)] if choice else []
        self._hidden = {each[1:] for each in self._kept if each.startswith("-")}
        self.sections, self._sections_menu = button(tr("Sections")), QMenu(self)
        self.sections.setMenu(self._sections_menu)
        self._offered: Mapping[str, str] | None = None
        self.page_count = label("", "muted")
        self.warning = label("", "warning", wrap=True)
        keys = QKeySequence.StandardKey
        bar = row(
            self.paper,
            tool(
                action(
                    self,
                    tr("Zoom out"),
                    lambda: self.pages.zoom(0.8),
                    "magnify-minus-outline",
                    keys.ZoomOut,
                )
            ),
            tool(
                action(
                    self,
                    tr("Zoom in"),
                    lambda: self.pages.zoom(1.25),
                    "magnify-plus-outline",
                    keys.ZoomIn,
                )
            ),
            self.page_count,
            None,
            button(tr("Save as PDF…"), self.save, "file-pdf-box"),
            self.main_button(tr("Print…"), self.print, "printer"),
            button(tr("Close"), self.reject),
        )
        area = scrolling(self.pages)
        area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setLayout(
            column(
                bar,
                row(
                    self.sections,
                    *(self._options[key] for key in layouts),
                    *self._choices,
                    None,
                    spacing=16,
                ),
                row(*(self._options[key] for key in options), None, spacing=16),
                self.warning,
                (area, 1),
                margin=10,
            )
        )
        area.setFocus()
        self.fit(900, 900)

    def _box(self, name: str, options: Mapping[str, str]) -> ComboBox:
        box = ComboBox()
        box.setAccessibleName(name)
        box.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToContents)
        for key, text in options.items():
            box.addItem(text, key)
        box.setCurrentIndex(next((at for at, key in enumerate(options) if key in self._kept), 0))
        box.activated.connect(self._choices_changed)
        return box

    @property
    def _ticked(self) -> set[str]:
        boxes = {key for key, box in self._options.items() if box.isChecked()}
        return boxes | {box.currentData() for box in self._choices}

    @property
    def _layout(self) -> Layout:
        paper: Paper = "letter" if self.paper.currentIndex() else "a4"
        ticked = self._ticked
        return Layout(paper, "large" in ticked, "double-sided" in ticked, frozenset(self._hidden))

    def _choices_changed(self) -> None:
        if self._kind:
            keep_choices(self._kind, frozenset({*self._ticked, *(f"-{e}" for e in self._hidden)}))
        with refusing(self.pages):
            self.lay_out_pages()

    def _offer_sections(self) -> None:
        some = self._shown[:_PARTS_LOOKED_AT]
        titles = {key: title for part in some for key, title in part.optional().items()}
        if titles != self._offered:
            self._offered = titles
            self._sections_menu.clear()
            for key, title in titles.items():
                command = action(self._sections_menu, title, partial(self._toggle_section, key))
                command.setCheckable(True)
                command.setChecked(key not in self._hidden)
            self.sections.setHidden(not titles)

    def _toggle_section(self, key: str) -> None:
        self._hidden ^= {key}
        QTimer.singleShot(0, self, self._choices_changed)  # which may fill the menu again

    def lay_out_pages(self) -> bool:
        """The first pages show at once, and the others follow. False if the user cancels."""
        self._rest.stop()
        parts, layout = self._parts(self._ticked), self._layout
        work = partial(print_parts, parts, layout, last_page=_FIRST_PAGES)
        if not (first := in_background(self, tr("Laying out the pages…"), work)):
            self.reject()  # its pages would no longer be those that its choices describe
            return False
        self._shown, self._laid_out, self._title = parts, layout, parts[0].title
        self._offer_sections()
        self._show(first)
        self._rest.start()
        return True

    def _lay_out_the_rest(self) -> bool:
        """False if the user cancels."""
        self._rest.stop()
        if self.printed and not self.printed.is_whole:
            self.repaint()
            work = partial(print_parts, self._shown, self._laid_out)
            title = tr("Laying out the pages…")
            with refusing(self.pages):
                if whole := with_progress(self, title, lambda progress: work(progress=progress)):
                    self._show(whole)
        return self.printed is not None and self.printed.is_whole

    def _show(self, printed: Printed) -> None:
        self.printed = printed
        self.pages.show_pdf(printed.content, None if printed.is_whole else _FIRST_PAGES)
        count = tr_count("{count} page", "{count} pages", self.pages.count)
        self.page_count.setText(count if printed.is_whole else f"{count}…")
        self.warning.setText("\n".join(printed.warnings))
        self.warning.setVisible(bool(printed.warnings))

    def save(self) -> None:
        if not self._lay_out_the_rest():
            return
        path = dialogs.ask_save_path(
            self, tr("Save as PDF"), f"{safe_stem(self._title)}.pdf", "PDF (*.pdf)"
        )
        window = self.parentWidget()
        is_written = path is not None and self._deliver(partial(write_file, path))
        if is_written and isinstance(window, QMainWindow):
            window.statusBar().showMessage(tr("Written: {path}", path=path))

    def print(self) -> None:
        if not self._lay_out_the_rest():
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._title)
        sizes = QPageSize.PageSizeId
        printer.setPageSize(QPageSize(sizes.Letter if self.paper.currentIndex() else sizes.A4))
        if self._options["large"].isChecked():
            printer.setPageOrientation(QPageLayout.Orientation.Landscape)
        if self._options["double-sided"].isChecked():
            printer.setDuplex(QPrinter.DuplexMode.DuplexAuto)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, self.pages.count)
        is_accepted = dialog.exec()
        dialog.deleteLater()
        if is_accepted:
            self.send_to(printer)

    def send_to(self, printer: QPrinter) -> None:
        """The pages follow the paper and the sides that were chosen in the system's dialog."""
        sizes = QPageSize.PageSizeId
        paper = {sizes.A4: 0, sizes.Letter: 1}.get(printer.pageLayout().pageSize().id())
        self.paper.setCurrentIndex(self.paper.currentIndex() if paper is None else paper)
        if printer.duplex() != QPrinter.DuplexMode.DuplexNone:
            with QSignalBlocker(box := self._options["double-sided"]):
                box.setChecked(True)
        if self._layout != self._laid_out and not self.lay_out_pages():
            return
        is_to_scale = any(each.is_to_scale for each in self._shown)
        if self._lay_out_the_rest():
            with progress_here(self, tr("Printing…")) as progress:
                self._deliver(
                    partial(
                        send_to_printer, printer=printer, is_to_scale=is_to_scale, progress=progress
                    )
                )

    def _deliver(self, send: Callable[[bytes], None]) -> bool:
        assert self.printed is not None
        try:
            send(self.printed.content)
        except InputError as error:
            Report(self, tr("The export failed"), tr("Nothing was changed."), [error]).open()
            return False
        self.accept()
        return True


def preview_parts(
    parent: QWidget,
    parts: Callable[[set[str]], Sequence[Part]],
    options: Mapping[str, str] | None = None,
    choice: _Choice | None = None,
    kind: str = "",
) -> None:
    dialog = Preview(parent, parts, options or {}, choice, kind)
    try:
        if dialog.lay_out_pages():
            dialog.open()
    except InputError:
        dialog.deleteLater()
        raise


def preview_shown(
    parent: QWidget,
    documents: Sequence[D],
    parts: Callable[[list[D], set[str]], Sequence[Part]],
    options: Mapping[str, str] | None = None,
    choice: _Choice | None = None,
    kind: str = "",
) -> None:
    """`parts` gets the players' copies of the documents, until the user ticks for his secrets."""
    copies = in_background(
        parent, tr("Laying out the pages…"), lambda: list(map(players_copy, documents))
    )
    if copies is None:
        return
    options = dict(options or {})
    if copies != list(documents):
        options["secrets"] = tr("With my secrets")

    def shown(ticked: set[str]) -> Sequence[Part]:
        return parts(list(documents) if "secrets" in ticked else copies, ticked)

    preview_parts(parent, shown, options, choice, kind or kind_of(documents[0]).id)


def preview_documents(
    parent: QWidget, documents: Sequence[Document], ancestries: Sequence[Ancestry | None] = ()
) -> None:
    """With its ancestry, a sheet's PDF can be merged when it comes back."""

    def repeats_units(document: Document) -> bool:
        return isinstance(document, Army) and len(set(document.units)) < len(document.units)

    def spells(document: Document) -> tuple[Spell, ...]:
        return document.spells if isinstance(document, Character) else ()

    def parts(shown: list[Document], ticked: set[str]) -> list[Part]:
        from escarmouche.printing import half_sheets
        from escarmouche.printing.warhammer import spell_cards

        pairs = list(zip_longest(shown, ancestries))
        halves = [each for each in pairs if "half" in ticked and is_a_sheet(each[0])]
        made = [half_sheets.part(*zip(*halves, strict=True))] if halves else []
        for document, ancestry in pairs:
            own = {
                key: True
                for key in ("group_identical", "dice")
                if key in ticked and options[key][1](document)
            }
            if not (halves and is_a_sheet(document)):
                made.append(document_part(document, ancestry, **own))
            if "cards" in ticked and spells(document):
                made.append(
                    Part(
                        document.name,
                        partial(spell_cards.blocks, spells(document)),
                        is_to_scale=True,
                    )
                )
        return made

    options: dict[str, tuple[str, Callable[[Document], object]]] = {
        "half": (tr("Half a page"), is_a_sheet),
        "dice": (tr("With the dice"), is_summed_up),
        "group_identical": (tr("Print identical units once"), repeats_units),
        "cards": (tr("With spell cards"), spells),
    }
    offered = {key: text for key, (text, fits) in options.items() if any(map(fits, documents))}
    preview_shown(parent, documents, parts, offered)
