import datetime

import pytest
from msgspec.structs import replace

from escarmouche.alterrag.tournament.desk import with_registrations
from escarmouche.alterrag.tournament.rounds import Extras, Game, Round
from escarmouche.common.errors import InputError
from escarmouche.exchange.reading import read_file
from escarmouche.exchange.t3 import as_gep, as_gip
from support.tournament import GIP, with_player


@pytest.fixture
def read(tmp_path):
    def call(content):
        (path := tmp_path / "players.gip").write_bytes(content)
        return read_file(path)

    return call


@pytest.mark.parametrize(
    "content",
    [
        GIP.encode("latin-1"),
        GIP.replace("\r\n", "\n\n").encode("utf-8-sig"),
        GIP.replace("||x\r\n", "\r\n", 4).encode("utf-16"),
    ],
)
def test_a_gip_gives_an_event_with_its_players(read, content):
    event = read(content).document
    assert (event.name, event.t3_id) == ("Coupe d'été", "4321")
    assert [(each.name, each.faction, each.club, each.t3.id) for each in event.players] == [
        ("Zoé Marin", "Wolfen", "Les Loups", "101"),
        ("Loïc Hervé", "Achéron", "", "102"),
    ]
    assert read(as_gip(event)).document.players == event.players


def test_a_gep_takes_the_results_back(read):
    event = read(GIP.encode("latin-1")).document
    event = replace(
        event, rounds=(Round(games=(Game(players=("Zoé Marin", "Loïc Hervé"), scores=(4, 9)),)),)
    )
    event = with_player(event, "Zoé Marin", club="Œ||il", extras=Extras(painting=2, penalty=1))
    content = as_gep(event, datetime.date(2027, 1, 16))
    assert content.decode("latin-1").split("\r\n") == [
        "#GoePP-Exportdatei, v1.3.3 Export vom 16.01.2027||x",
        "#TID-4321||x",
        "102||Loïc||Hervé||||Achéron||Saint-Rémy-de-Proven||||1||3||3||5||0||0||0||0||0||x",
        "101||Zoé||Marin||Zed||Wolfen||Lyon||Oe//il||2||1||0||-5||0||2||0||0||-1||x",
        "",
    ]
    back = read(content)
    assert back.document.players[1].extras == Extras(painting=2, other=-1)
    assert "hold no games" in str(back.warnings)


def test_a_damaged_gip_is_refused_or_pointed_out(read):
    with pytest.raises(InputError, match=r"line 6: A player's line has at least 7 fields"):
        read(GIP[: GIP.index("Achéron")].encode())
    with pytest.raises(InputError, match="should start with 4 heading lines"):
        read(GIP.replace("4321||x\r\n", "").encode())
    assert "announces 2 players, but lists 1" in str(
        read(GIP[: GIP.index("102")].encode()).warnings
    )


def test_a_player_is_known_again_by_his_t3_id(read):
    source = read(GIP.encode("latin-1")).document
    event = with_player(replace(source, players=source.players[:1]), "Zoé Marin", name="Zoé Martin")
    assert [each.name for each in with_registrations(event, source).players] == [
        "Zoé Martin",
        "Loïc Hervé",
    ]
