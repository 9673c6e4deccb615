"""Markdown files in and out of a campaign's notebook."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from escarmouche.common.errors import InputError
from escarmouche.common.language import labelled, tr, tr_count
from escarmouche.common.pictures import PICTURE_SUFFIXES
from escarmouche.exchange.markdown_files import Vault, read_pages
from escarmouche.notebook.page import Page
from escarmouche.operations.notebook import add_pages, export_pages
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.waiting import with_progress


def _report(editor: Editor[Any], title: str, summary: str, details: Sequence[object]) -> None:
    dialogs.Report(editor, title, summary, details).explained_in("notebook").open()


def take_markdown(editor: Editor[Any], paths: Sequence[Path]) -> bool:
    """Into the campaign of the editor's document, all or nothing. False if there is none."""
    if not (files := (vault := Vault(paths)).files):
        return False
    store = editor.store
    try:
        read = with_progress(editor, tr("Reading the files…"), partial(read_pages, vault))
        pages, warnings = read or ([], [])
        store.run(step := add_pages(store, pages, editor.document.campaign_key))
    except InputError as error:
        _report(editor, tr("The import failed"), tr("Nothing was changed."), [error])
        return True
    added = tr_count("{count} page was added.", "{count} pages were added.", len(step.changes))
    store.announced.emit(added)
    if len(step.changes) == 1:
        store.open_requested.emit(step.changes[0].id)
    others = [each for each in paths if not each.is_dir() and each not in files]
    warnings += (
        labelled(each.name, tr("Passed over"))
        for each in others
        if each.suffix.lower() not in PICTURE_SUFFIXES
    )
    if warnings:
        _report(editor, tr("Import"), added, warnings)
    return True


def export_markdown(editor: Editor[Any], pages: Mapping[str, Page]) -> None:
    """As any plain export, it keeps everything."""
    if folder := dialogs.ask_folder(editor, tr("Export")):
        try:
            export_pages(editor.store, pages, folder)
        except InputError as error:
            _report(editor, tr("The export failed"), tr("Nothing was changed."), [error])
        else:
            editor.store.announced.emit(tr("Written: {path}", path=folder))
