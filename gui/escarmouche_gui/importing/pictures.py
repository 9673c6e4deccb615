"""A picture that comes by itself becomes a map or a handout."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from escarmouche.common.campaigns import joined
from escarmouche.common.language import Message, some_of, tr
from escarmouche.common.progress import counted
from escarmouche.common.values import Document
from escarmouche.documents.kinds import kind_of
from escarmouche.exchange.markdown_files import read_handout
from escarmouche_gui.editing.editor import editor_in_view
from escarmouche_gui.editing.store import Store
from escarmouche_gui.widgets.basics import button, label
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog
from escarmouche_gui.widgets.waiting import with_progress


def _read_map(path: Path) -> Document:
    from escarmouche.exchange.maps import read_map

    return read_map(path)


def ask_about_pictures(
    window: QWidget, store: Store, paths: Sequence[Path], *, has_maps: bool
) -> None:
    dialog = Dialog(window, tr("What is this picture for?")).explained_in("importing")
    shown = editor_in_view(window)
    key = shown.document.campaign_key if shown else ""

    def take(read: Callable[[Path], Document]) -> None:
        with refusing(names):
            if made := with_progress(
                dialog,
                tr("Reading the files…"),
                lambda progress: [read(e) for e in counted(paths, progress)],
            ):
                ids = store.add(
                    Message("Import"), *(_in_campaign(store, each, key) for each in made)
                )
                dialog.accept()
                store.open_requested.emit(ids[0])

    names = label(some_of([each.name for each in paths], 6), wrap=True)
    advice = label(
        tr("A handout is a page of the notebook. The players see it only once you share it."),
        "muted",
        wrap=True,
    )
    maps = (
        [button(tr("A map for a fight"), partial(take, _read_map), "map-outline")]
        if has_maps
        else []
    )
    handout = dialog.main_button(tr("A handout"), partial(take, read_handout), "image-outline")
    dialog.lay_out(names, advice, buttons=(None, dialog.cancel_button(), *maps, handout))
    dialog.setMinimumWidth(480)
    dialog.open()


def _in_campaign(store: Store, document: Document, key: str) -> Document:
    """That of the open document, if it takes this kind."""
    kinds = ("-campaign",) if kind_of(document).game == "page" else ("warhammer-campaign",)
    found = (
        e for e in store.entries if e.campaign == key and e.kind.endswith(kinds) and not e.binned
    )
    return joined(document, next((store.library.load(each.id).document for each in found), None))
