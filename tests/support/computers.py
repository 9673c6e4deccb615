"""A library that is edited, and that sends and receives files as the commands do."""

import datetime
import json
from contextlib import closing
from itertools import count

from msgspec.structs import replace

from escarmouche.library.changes import Change
from escarmouche.library.contents import Contents
from escarmouche.library.history import History, Step
from escarmouche.library.storage import Library
from escarmouche.warhammer.character.record import LedgerEntry


class Computer:
    def __init__(self, cli, folder, name):
        self._cli, self.path, self._numbers = cli, folder / f"{name}.sqlite", count()

    def run(self, *words):
        result = self._cli("--library", self.path, *words, "--json")
        assert result.status == 0, result.err
        return result.json

    def open(self):
        return closing(Library(self.path))

    def add(self, document):
        with self.open() as library:
            Contents(library).commit(Step("Add", [change := Change.adding(document)]))
        return change.id

    def __getitem__(self, key):
        with self.open() as library:
            return library.load(key).document

    @property
    def documents(self):
        """By id, without those in the bin."""
        with self.open() as library:
            ids = (each.id for each in library.entries() if not each.binned)
            return {key: library.load(key).document for key in ids}

    def edit(self, key, revise=None, **fields):
        self.do(
            lambda held: Step(
                "Edit", held.revised([key], revise or (lambda old: replace(old, **fields)))
            )
        )

    def do(self, operation):
        with self.open() as library:
            contents = Contents(library)
            contents.commit(operation(contents))

    def undo(self):
        with self.open() as library:
            return History(library).undo(None)

    def _new_path(self, suffix=""):
        return self.path.with_name(f"{self.path.stem} {next(self._numbers)}{suffix}")

    def export(self, *flags):
        """Its one document's file."""
        self.run("export", folder := self._new_path(), *flags)
        (path,) = folder.iterdir()
        return path

    def save(self):
        self.run("backup", path := self._new_path(".escarmouche"))
        return path

    def take(self, path):
        """The clashes."""
        words = ("restore", path) if path.suffix == ".escarmouche" else ("import", path, "--merge")
        return self.run(*words)["conflicts"]


def edited_by_hand(path, name, change):
    data = json.loads(path.read_text("utf-8"))
    change(data)
    (target := path.with_name(name)).write_text(json.dumps(data), "utf-8")
    return target


def awarded(sheet, amount=50, **fields):
    return replace(
        sheet,
        experience=(
            *sheet.experience,
            LedgerEntry(date=datetime.date(2026, 3, 1), amount=amount, **fields),
        ),
    )
