from contextlib import closing

from msgspec.structs import replace

from escarmouche.library.changes import Change, Stored
from escarmouche.library.storage import Library
from support.files import document

ORC = document("orc")


def contents(path):
    with closing(Library(path)) as library:
        return {each.id: library.load(each.id) for each in library.entries()}


def add(path, *names):
    with closing(Library(path)) as library:
        library.commit(
            [
                Change(name, None, Stored(replace(ORC, name=name, notes="x" * 9_000)))
                for name in names
            ]
        )
