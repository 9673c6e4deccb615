import sqlite3
from contextlib import closing
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from sqlalchemy import event

from escarmouche.alterrag.tournament.event import Event, Player
from escarmouche.common.errors import InputError
from escarmouche.documents.codec import decode, encode
from escarmouche.library.backups import backup_folder, backups_of
from escarmouche.library.changes import Change, Stored
from escarmouche.library.restoring import read_snapshot
from escarmouche.library.storage import Library
from escarmouche.warhammer.fight.actions import Join
from escarmouche.warhammer.fight.events import Joined
from escarmouche.warhammer.fight.record import Turn, begun
from support.fights import encounter, fighter
from support.files import DATA
from support.libraries import ORC, contents

FIGHT = decode((DATA / "release-1/fights/warhammer-played.json").read_bytes())
PICTURE = Random(1).randbytes(400_000)


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "library.sqlite")) as opened:
        yield opened


def put(library, key, document):
    old = library.load(key) if key in [each.id for each in library.entries()] else None
    library.commit([Change(key, old, document and Stored(document))])


def sql(library, statement):
    with closing(sqlite3.connect(library.path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_an_action_writes_its_own_turn_only(library):
    put(library, "f", replace(FIGHT, turns=FIGHT.turns[:-1]))
    written = []
    event.listen(library._engine, "before_cursor_execute", lambda *call: written.append(call[2:4]))
    put(library, "f", FIGHT)
    assert [values[1] for text, values in written if "INTO parts" in text] == [len(FIGHT.turns) - 1]
    assert contents(library.path)["f"].document == FIGHT


@settings(max_examples=15)
@given(st.lists(st.lists(st.sampled_from("abc"), max_size=5), max_size=6))
def test_any_series_of_edits_reads_back_as_the_last(tmp_path_factory, series):
    with closing(Library(tmp_path_factory.mktemp("edits") / "a.sqlite")) as library:
        for names in series:
            cup = Event(name="Cup", budget=1, players=tuple(Player(name=each) for each in names))
            put(library, "e", cup)
            assert contents(library.path)["e"].document == cup
            assert sql(library, "SELECT count(*) FROM parts") == [(len(names),)]


def test_a_turn_that_another_program_added_is_never_overwritten(library):
    put(library, "f", seen := replace(FIGHT, turns=FIGHT.turns[:5]))
    with closing(Library(library.path)) as other:
        put(other, "f", FIGHT)
    with pytest.raises(InputError, match="changed or removed"):
        library.commit([Change("f", Stored(seen), Stored(replace(seen, name="Mine")))])


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("DELETE FROM parts WHERE position = 3", "damaged"),
        ("UPDATE parts SET body = '{' WHERE position = 3", "damaged"),
        (
            "UPDATE parts SET body = json_set(body, '$.omen', 1) WHERE position = 3",
            r"turns\[3\].omen: This comes from a newer version",
        ),
    ],
)
def test_a_fight_never_opens_with_something_missing(library, statement, message):
    put(library, "f", FIGHT)
    sql(library, statement)
    with pytest.raises(InputError, match=message):
        contents(library.path)


def test_a_picture_is_stored_once_wherever_it_shows_and_goes_with_its_last_use(library):
    one, late = (fighter(name, x, sheet={"portrait": PICTURE}) for x, name in enumerate("ab"))
    fight = begun(encounter(one))
    fight = replace(fight, turns=(*fight.turns, Turn(action=Join((late,)), events=(Joined(late),))))
    documents = {"sheet": replace(ORC, portrait=PICTURE), "fight": fight}
    for key, each in documents.items():
        put(library, key, each)
    assert library.path.stat().st_size < 1.5 * len(PICTURE)
    assert {key: each.document for key, each in contents(library.path).items()} == documents
    assert decode(encode(fight)) == fight
    put(library, "sheet", ORC)
    assert sql(library, "SELECT count(*) FROM assets") == [(1,)]
    put(library, "fight", None)
    put(library, "sheet", None)
    library.close()
    assert sql(library, "SELECT hash FROM assets UNION SELECT body FROM parts") == []


def test_backups_share_a_picture_and_give_it_back_by_every_route(cli, library, tmp_path):
    for age in range(3):
        put(library, "a", last := replace(ORC, portrait=PICTURE, age=age))
        library.back_up("working")
    library.close()
    kept = sum(
        each.stat().st_size for each in backup_folder(library.path).rglob("*") if each.is_file()
    )
    assert kept < 2 * len(PICTURE)
    newest = backups_of(library.path)[0].path
    assert read_snapshot(newest).documents["a"][1].document == last
    library.path.write_bytes(newest.read_bytes())
    assert contents(library.path)["a"].document == last
    cli("--library", library.path, "backup", file := tmp_path / "all.escarmouche")
    cli("--library", other := tmp_path / "far" / "other.sqlite", "restore", file)
    assert contents(other)["a"].document == last
