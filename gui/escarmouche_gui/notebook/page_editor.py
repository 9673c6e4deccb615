"""A page of the notebook: its text, its links, and what the players get of it."""

import datetime
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import QBuffer, QPoint, Qt, QTimer
from PySide6.QtGui import QImage, QShowEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from escarmouche.common.dice import Dice
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.pictures import PICTURE_SUFFIXES
from escarmouche.common.rolls import free_roll
from escarmouche.common.text import fold, one_line
from escarmouche.exchange.files import blaming, read_bytes
from escarmouche.notebook.links import link_to, links_in
from escarmouche.notebook.markup import SCHEME, Reference
from escarmouche.notebook.page import Page, Picture, picture_from, with_text
from escarmouche.operations.notebook import Links, Target, targets_for
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.editor import Editor, editor_in_view
from escarmouche_gui.editing.fields import attribute
from escarmouche_gui.editing.registration import GameViews, View
from escarmouche_gui.editing.stage import Showing
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.unsaved import TextPlace
from escarmouche_gui.notebook.files import export_markdown, take_markdown
from escarmouche_gui.notebook.handout import show_handout
from escarmouche_gui.notebook.page_text import PageText, Spot
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import (
    action,
    button,
    card,
    column,
    label,
    panel,
    row,
    tip,
    tool,
)
from escarmouche_gui.widgets.callout import dismiss, refusing
from escarmouche_gui.widgets.picture_view import PictureView
from escarmouche_gui.widgets.steps import NEXT_TURN_MS
from escarmouche_gui.widgets.waiting import in_background


class PageEditor(Editor[Page]):
    """One that stands beside the tabs is narrow, and has a button that calls `close`."""

    def __init__(
        self, store: Store, document_id: str, close: Callable[[], object] | None = None
    ) -> None:
        super().__init__(store, document_id)
        self.random, self._links = Random(), Links(store, self.document.campaign)
        self.text = text = PageText(self._store_text)
        text.leads_somewhere, text.card_of = self._leads_somewhere, self._card
        self.result = label("", "muted", wrap=True)
        tools = [
            *text.formatting.buttons(),
            tool(action(text, tr("Insert a picture…"), self._choose_picture, "image-outline")),
            tool(action(text, tr("Insert a link…"), self._choose_link, "link-variant")),
        ]
        hint = tr("The players may read it. Any other page is private.")
        shared = self.form([attribute(Page, "shared", tr("Shared"), hint=hint)])
        show = action(self, tr("Show to the players"), self._show, "monitor-eye")
        if close:
            header: list[QWidget] = [
                tool(show),
                tool(action(self, tr("Close the page"), close, "close")),
            ]
        else:
            beside = partial(store.beside_requested.emit, document_id)
            header = [
                panel(column(None, shared, None)),
                button(show.text(), show.trigger, "monitor-eye"),
                button(tr("Keep beside"), beside, "dock-right"),
                tool(action(self, tr("Export as Markdown…"), self._export, "language-markdown")),
            ]
        body = card(row(*tools, None, spacing=0), (text, 1), self.result, margin=6, spacing=2)
        heading = row((self.title(), 1), *header, spacing=2 if close else 6)
        self.setLayout(column(heading, *[shared][: bool(close)], (body, 1), margin=10, spacing=6))
        self.first_focus = text
        text.activated.connect(self._activate)
        text.link_wanted.connect(self._choose_link)
        text.picture_pasted.connect(self._paste_picture)
        text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        text.customContextMenuRequested.connect(self._open_menu)
        self._is_colour_due = False
        store.entries_changed.connect(self._follow_targets)
        self.watch(self._show_text)

    @property
    def _place(self) -> TextPlace:
        return TextPlace(self.document_id, "text", self.document.text)

    def _show_text(self, page: Page) -> None:
        self.text.show_stored(self.store.unsaved.text_at(self._place), page.contents)

    def _store_text(self, text: str, burst: object) -> None:
        """A text that cannot be stored stays in the box, and the window's notice says why."""
        page = with_text(self.document, text, self.text.rich.pictures)
        with suppress(InputError):
            if page.pictures != self.document.pictures:
                self.edit(Message("Edit “{field}”", field=tr("Text")), page, burst)
        with suppress(InputError):
            self.store.write_text(self._place, tr("Text"), text, burst)
            dismiss(self)

    def _follow_targets(self) -> None:
        entry = self.store.entry(self.document_id)
        self._links = Links(self.store, entry.campaign if entry else "")
        self._is_colour_due = bool(links_in(self.document.text))
        QTimer.singleShot(NEXT_TURN_MS, self, self._colour_if_due)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._colour_if_due()

    def _colour_if_due(self) -> None:
        if self._is_colour_due and self.isVisible():
            self._is_colour_due = False
            self.text.colour_again()

    def _leads_somewhere(self, link: Reference) -> bool:
        target = self._links.target_of(link)
        return target is not None and not target.is_binned

    def _card(self, spot: Spot) -> str:
        if spot.reference is None:
            return tr("Click to roll {dice}.", dice=spot.dice)
        if not spot.reference.is_picture:
            return "\n".join(Links(self.store, self.document.campaign).card(spot.reference))
        if self.text.picture_of(spot):
            return tr("A right click shows it to the players.")
        return f"{spot.reference.address[:200]}\n{tr('The page does not hold this picture.')}"

    def _activate(self, spot: Spot) -> None:
        self.text.flush()
        if (link := spot.reference) is None:
            dice = Dice.parse(spot.dice)
            roll = free_roll(dice, dice.roll(self.random), datetime.datetime.now())
            self.result.setText(" · ".join(filter(None, (roll.text, roll.sums))))
            at = self.text.viewport().mapToGlobal(self.text.cursorRect().bottomLeft())
            QToolTip.showText(at, tip(self.result.text()), self.text)
        elif link.is_picture:
            self._show_picture(spot)
        elif (target := self._links.target_of(link)) is None and link.name:
            with refusing(self.text):
                self.store.open_requested.emit(self._new_page(link.name))
        elif target is None or target.is_binned:
            self.result.setText(" ".join(self._links.card(link)))
        elif target.entry:
            self.store.entry_requested.emit(*target.address.split("/")[:2], target.name)
        else:
            self.store.open_requested.emit(target.address)

    def _new_page(self, name: str) -> str:
        page = Page(name=name, campaign=self.document.campaign)
        return self.store.add(Message("New page"), page)[0]

    def _choose_link(self) -> None:
        dialog = dialogs.Dialog(self, tr("Link to"))

        def take(chosen: Target | str) -> None:
            name = chosen if isinstance(chosen, str) else chosen.name
            address = self._new_page(name) if isinstance(chosen, str) else chosen.address
            dialog.accept()
            words = one_line(self.text.textCursor().selectedText()) or name
            self.text.insert_link(link_to(address, name), words)
            self.text.setFocus()

        def take_if_closed(typed: str) -> None:
            """One who types [[Name]] to its end means just that name."""
            if typed.endswith("]]") and (name := typed[:-2].strip()):
                with refusing(chooser.search):
                    take(next((e for e in targets if fold(e.name) == fold(name)), name))

        self.text.flush()
        targets = targets_for(self.store, self.document.campaign)
        chooser = Chooser(tr("A name, or that of a new page"), take, typed=str, aside_width=150)
        chooser.offer([Offer(e, e.name, aside=e.kind, rank=bool(e.entry)) for e in targets])
        chooser.search.textEdited.connect(take_if_closed)
        accept = button(tr("Choose"), chooser.choose_current, primary=True)
        dialog.lay_out((card((chooser, 1)), 1), buttons=(None, dialog.cancel_button(), accept))
        dialog.fit(520, 460)
        dialog.open()
        chooser.setFocus()

    def _open_menu(self, point: QPoint) -> None:
        menu, spot = self.text.createStandardContextMenu(point), self.text.spot_under(point)
        if spot and self.text.picture_of(spot):
            show = partial(self._show_picture, spot)
            action(menu, tr("Show this picture to the players"), show, "monitor-eye")
        elif spot and spot.reference and not spot.reference.address.startswith(SCHEME):
            copy = partial(QApplication.clipboard().setText, spot.reference.address)
            action(menu, tr("Copy the address"), copy)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.text.viewport().mapToGlobal(point))

    def _show_picture(self, spot: Spot) -> None:
        if content := self.text.picture_of(spot):
            title = labelled(tr("Picture"), self.document.name)
            self.store.stage.show(
                Showing(str(spot.reference), title, partial(PictureView, content))
            )

    def _show(self) -> None:
        def share_and_show() -> None:
            if self.attempt(Message("Share the page"), self.changed(shared=True)):
                show_handout(self.store, self.document_id, self.document.name)

        self.text.flush()
        if self.document.shared:
            show_handout(self.store, self.document_id, self.document.name)
        else:
            text = tr("This page is private. If you share it, the players see all of it.")
            title, verb = tr("Show to the players"), tr("Share and show")
            dialogs.Question(self, title, text, verb, share_and_show).open()

    def _export(self) -> None:
        export_markdown(self, {self.document_id: self.document})

    def take_files(self, paths: Sequence[Path]) -> bool:
        if any(each.suffix.lower() not in PICTURE_SUFFIXES for each in paths):
            return take_markdown(self, paths)
        for path in paths:
            with refusing(self.text), blaming(path):
                self._insert_picture(partial(read_bytes, path))
        return True

    def _choose_picture(self) -> None:
        patterns = " ".join(f"*{each}" for each in PICTURE_SUFFIXES)
        if paths := dialogs.ask_files(self, tr("Picture"), f"{tr('Pictures')} ({patterns})"):
            self.take_files(paths)

    def _paste_picture(self, image: QImage) -> None:
        QImage(image).save(saved := QBuffer(), "BMP")  # type: ignore[call-overload]
        with refusing(self.text):
            self._insert_picture(partial(bytes, saved.data().data()))

    def _insert_picture(self, read: Callable[[], bytes]) -> None:
        picture: Picture | None = in_background(
            self, tr("Reading the files…"), lambda: picture_from(read())
        )
        if picture:
            self.text.insert_picture(picture.name, picture.content)


def create(store: Store, window: QWidget) -> None:
    """In the campaign of the open document, or else in the only one there is."""
    shown = editor_in_view(window)
    campaigns = [e.campaign for e in store.entries if e.kind.endswith("-campaign") and not e.binned]
    campaign = (shown and shown.document.campaign_key) or (len(campaigns) == 1 and campaigns[0])
    store.add_and_open(Message("New page"), Page(name=tr("New page"), campaign=campaign or ""))


VIEWS = GameViews([View[Page](Page, PageEditor, create)], lambda *_: None)
