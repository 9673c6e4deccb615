"""The print preview, from which a PDF is saved or sent to a printer."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QKeySequence, QPageSize, QPainter, QPaintEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QCheckBox, QMainWindow, QWidget

from escarmouche.alterrag.lists.army import Army
from escarmouche.common.audience import players_copy
from escarmouche.common.errors import InputError
from escarmouche.common.language import tr, tr_count
from escarmouche.common.settings import Paper, load_settings
from escarmouche.common.values import Document
from escarmouche.exchange.files import safe_stem, write_file
from escarmouche.exchange.pdfium import opened_pdf
from escarmouche.printing.blocks import Part
from escarmouche.printing.pdf import Printed, document_part, print_parts
from escarmouche.warhammer.character.record import Character, Spell
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import action, button, column, label, row, scrolling, tool
from escarmouche_gui.widgets.controls import ComboBox
from escarmouche_gui.widgets.dialogs import Dialog, Report, in_background, with_progress
from escarmouche_gui.widgets.printer import page_image, send_to_printer
from escarmouche_gui.widgets.theme import colour

D = TypeVar("D", bound=Document)
_GAP = 14
_Choice = tuple[str, Mapping[str, str]]


class PageView(QWidget):
    """The pages one under the other. Only those in sight are rendered."""

    def __init__(self) -> None:
        super().__init__()
        self.count = 0
        self._content, self._points = b"", (0.0, 0.0)
        self._zoom = 1.25
        self._size = QSize()
        self._images: dict[int, QImage] = {}

    def show_pdf(self, content: bytes) -> None:
        with opened_pdf(content) as pdf:
            self._content, self.count, self._points = content, len(pdf), pdf.get_page_size(0)
        self.zoom(1)

    def zoom(self, factor: float) -> None:
        if self.count:
            self._zoom = min(4.0, max(0.4, self._zoom * factor))
            self._size = QSize(*(round(side * self._zoom) for side in self._points))
            self._images = {}
            height = self.count * (self._size.height() + _GAP) + _GAP
            self.setMinimumSize(self._size.width() + 2 * _GAP, height)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colour("line"))
            if not self.count:
                return
            pitch, seen = self._size.height() + _GAP, self.visibleRegion().boundingRect()
            scale = self._zoom * self.devicePixelRatioF()
            numbers = range(seen.top() // pitch, min(self.count, seen.bottom() // pitch + 1))
            self._images = {
                n: self._images.get(n) or page_image(self._content, n, scale) for n in numbers
            }
            for number, image in self._images.items():
                image.setDevicePixelRatio(self.devicePixelRatioF())
                painter.drawImage(
                    (self.width() - self._size.width()) // 2, _GAP + number * pitch, image
                )


class Preview(Dialog):
    """`parts` takes the keys of the ticked `options`, whose values are their labels.

    With them comes the key picked in `choice`, which is a name and its own options.
    """

    manual_page = "library"

    def __init__(
        self,
        parent: QWidget,
        parts: Callable[[set[str]], Sequence[Part]],
        options: Mapping[str, str],
        choice: _Choice | None = None,
    ) -> None:
        super().__init__(parent, tr("Print preview"))
        self._parts = parts
        self.printed: Printed | None = None
        self.pages = PageView()
        self.paper = ComboBox()
        self.paper.addItems(["A4", "Letter"])
        self.paper.setCurrentIndex(load_settings().paper == "letter")
        self.paper.setAccessibleName(tr("Paper"))
        self.paper.setMinimumWidth(84)
        self.paper.activated.connect(self.lay_out_pages)
        self._options = {key: QCheckBox(text) for key, text in options.items()}
        for box in self._options.values():
            box.toggled.connect(self.lay_out_pages)
        self._choices = [self._box(*choice)] if choice else []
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
                row(*self._options.values(), *self._choices, None, spacing=16),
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
        box.activated.connect(self.lay_out_pages)
        return box

    def lay_out_pages(self) -> bool:
        ticked = {key for key, box in self._options.items() if box.isChecked()}
        parts = self._parts(ticked | {box.currentData() for box in self._choices})
        paper: Paper = "letter" if self.paper.currentIndex() else "a4"
        printed = with_progress(
            self,
            tr("Laying out the pages…"),
            lambda progress: print_parts(parts, paper=paper, progress=progress),
        )
        if printed is None:
            return False
        self.printed, self._title = printed, parts[0].title
        self.pages.show_pdf(printed.content)
        self.page_count.setText(tr_count("{count} page", "{count} pages", self.pages.count))
        self.warning.setText("\n".join(printed.warnings))
        self.warning.setVisible(bool(printed.warnings))
        return True

    def save(self) -> None:
        path = dialogs.ask_save_path(
            self, tr("Save as PDF"), f"{safe_stem(self._title)}.pdf", "PDF (*.pdf)"
        )
        window = self.parentWidget()
        is_written = path is not None and self._deliver(partial(write_file, path))
        if is_written and isinstance(window, QMainWindow):
            window.statusBar().showMessage(tr("Written: {path}", path=path))

    def print(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._title)
        sizes = QPageSize.PageSizeId
        printer.setPageSize(QPageSize(sizes.Letter if self.paper.currentIndex() else sizes.A4))
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, self.pages.count)
        is_accepted = dialog.exec()
        dialog.deleteLater()
        if is_accepted:
            self._deliver(lambda content: send_to_printer(content, printer))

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
) -> None:
    dialog = Preview(parent, parts, options or {}, choice)
    if dialog.lay_out_pages():
        dialog.open()
    else:
        dialog.deleteLater()


def preview_shown(
    parent: QWidget,
    documents: Sequence[D],
    parts: Callable[[list[D], set[str]], Sequence[Part]],
    options: Mapping[str, str] | None = None,
    choice: _Choice | None = None,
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

    preview_parts(parent, shown, options, choice)


def preview_documents(parent: QWidget, documents: Sequence[Document]) -> None:
    def repeats_units(document: Document) -> bool:
        return isinstance(document, Army) and len(set(document.units)) < len(document.units)

    def spells(document: Document) -> tuple[Spell, ...]:
        return document.spells if isinstance(document, Character) else ()

    def parts(shown: list[Document], ticked: set[str]) -> list[Part]:
        from escarmouche.printing.warhammer import spell_cards

        made = []
        for document in shown:
            is_grouped = "group_identical" in ticked and repeats_units(document)
            made.append(
                document_part(document, **({"group_identical": True} if is_grouped else {}))
            )
            if "cards" in ticked and spells(document):
                made.append(Part(document.name, partial(spell_cards.blocks, spells(document))))
        return made

    options = {
        "group_identical": (tr("Print identical units once"), repeats_units),
        "cards": (tr("With spell cards"), spells),
    }
    offered = {key: text for key, (text, fits) in options.items() if any(map(fits, documents))}
    preview_shown(parent, documents, parts, offered)
