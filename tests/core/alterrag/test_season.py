import datetime

import pytest
from msgspec.structs import replace

from escarmouche import api
from escarmouche.alterrag.tournament import desk, running
from escarmouche.alterrag.tournament.event import Player, Submission, next_edition
from escarmouche.alterrag.tournament.pairing import next_round
from escarmouche.alterrag.tournament.rounds import Band, Scoring, with_second_score
from escarmouche.alterrag.tournament.season import Spelling
from escarmouche.alterrag.tournament.season_ranking import season_ranking
from escarmouche.alterrag.tournament.standings import standings
from escarmouche.common.errors import InputError
from escarmouche.common.vocabulary import Term
from escarmouche.exchange import t3
from support.tournament import army_of, event_of, with_player


def ranked(entrants):
    return [(each.rank, each.name, each.points) for each in entrants]


DAYS = [
    event_of(["Zoé", "Loïc", "Maud", "Nils"], "Zoé Loïc 3 1, Maud Nils 2 2"),
    event_of(["ZOE", "loic"], "ZOE loic 0 1"),
    event_of(["Zoé", "Maude", "Absent"], "Zoé Maude 5 0"),
]


def test_names_match_whatever_their_case_and_accents():
    ranking = season_ranking(DAYS)
    assert ranked(ranking.players) == [
        (1, "Zoé", 6),
        (2, "Loïc", 3),
        (3, "Maud", 1),
        (3, "Nils", 1),
        (5, "Maude", 0),
    ]
    assert [(one.name, other.name) for one, other in ranking.doubts] == [("Maud", "Maude")]
    assert ranked(season_ranking(DAYS, best=1).players)[:2] == [(1, "Loïc", 3), (1, "Zoé", 3)]


@pytest.mark.parametrize(
    ("other", "is_doubted"),
    [
        ("Marin Zoé", True),
        ("Z. Marin", True),
        ("Zoé", True),
        ("Zoe Mairn", True),
        ("Zoé Martin", True),
        ("Zoé Dupont", False),
    ],
)
def test_a_name_in_doubt_is_asked_about(other, is_doubted):
    days = [event_of([Player(id="a", name=name)], "a") for name in ("Zoé Marin", other)]
    assert len(season_ranking(days).doubts) == is_doubted
    for same in (True, False):
        ranking = season_ranking(
            days, spellings=[Spelling(one=other, other="zoe marin", same=same)]
        )
        assert (len(ranking.players), ranking.doubts) == (2 - same, [])


def test_namesakes_are_told_apart_by_club_and_clubs_are_ranked():
    pauls = [Player(id=club, name="Paul", club=club, faction="Lions") for club in ("Lyon", "Metz")]
    ranking = season_ranking([event_of(pauls, "Lyon Metz 1 0"), event_of(pauls[:1], "Lyon")])
    assert ranked(ranking.players) == [(1, "Paul (Lyon)", 6), (2, "Paul (Metz)", 0)]
    assert (ranked(ranking.clubs), ranked(ranking.factions)) == (
        [(1, "Lyon", 6), (2, "Metz", 0)],
        [(1, "Lions", 6)],
    )


def test_the_command_sums_the_best_events(cli, tmp_path):
    files = [tmp_path / f"{at}.json" for at in range(3)]
    for path, day in zip(files, DAYS, strict=True):
        api.save(day, path)
    result = cli("season", *files, files[0], "--best", "2", "--json")
    assert result.json[0] == {"rank": 1, "player": "Zoé", "points": 6, "events": 3}
    assert "already counted" in result.err and "the same player?" in result.err


def test_a_bye_is_worth_a_middling_win_unless_it_has_its_own_value():
    scale = tuple(
        Band(start=a, winner=b, loser=c) for a, b, c in ((10, 20, 0), (0, 10, 10), (1, 12, 8))
    )
    event = event_of("ABCDE", "A B 6 5, C D F 0, E")
    for bye, points in ((None, 12), (15, 15)):
        records = standings(replace(event, scoring=Scoring(scale=scale, bye=bye)))
        assert {e.id: e.points for e in records} == {
            "A": 12,
            "B": 8,
            "C": 0,
            "D": points,
            "E": points,
        }


@pytest.mark.parametrize("seed", "abcdef")
def test_a_player_is_paired_down_with_the_best_ranked(seed):
    event = event_of(
        "ABCDEFGH", "A E 9 0, B F 8 0, C G 7 0, D H 1 0", "A D 1 0, B H 1 1, C F 1 1, E G 1 0"
    )
    first = next(each for each in next_round(event, seed).games if "A" in each.players)
    assert first.players == ("A", "B")


def test_a_player_keeps_his_fixed_table():
    event = with_player(with_player(event_of("ABCDEF"), "A", table=3), "B", table=12)
    for _ in range(3):
        drawn = next_round(event, "1")
        tables = {key: each.table for each in drawn.games for key in each.players}
        assert len(set(tables.values())) == 3
        assert (tables["A"], tables["B"]) in ((3, 12), (3, 3), (12, 12))
        event = running.with_new_round(event, drawn)
        for at in range(3):
            event = running.with_result(event, len(event.rounds) - 1, at, ((1, 0), None))
    with pytest.raises(InputError, match="has 3 rounds"):
        next_round(replace(event, planned_rounds=3))


def test_a_file_is_no_player():
    event = desk.received(event_of("AB"), [Submission(file="poster.jpg", problem=Term("No list"))])
    assert [each.players for each in next_round(event, "1").games] in ([("A", "B")], [("B", "A")])
    assert [each.id for each in standings(event)] == ["A", "B"]
    assert t3.as_gip(event).splitlines()[:4] == [b"v1.3.3", b"Open", b"0", b"2"]


@pytest.mark.parametrize(
    ("day", "rounds", "current"), [(10, (), 1), (11, (), 0), (9, ("A B 1 0",), 0)]
)
def test_lists_are_locked_by_the_deadline_and_by_round_one(day, rounds, current):
    event = replace(event_of("AB", *rounds), deadline=datetime.date(2027, 3, 10))
    for archers, received in ((8, 1), (9, day)):
        sent = Submission(
            file="a.json", army=army_of("A", archers), received=datetime.date(2027, 3, received)
        )
        event = desk.received(event, [sent])
    assert (len(event.players[0].versions), event.players[0].current_index) == (2, current)


def test_a_second_score_breaks_ties():
    event = replace(event_of("ABCD", "A B, C D"), scoring=with_second_score(Scoring(), "VP"))
    event = running.with_typed_result(event, 0, 0, "9 0 100 50")
    event = running.with_typed_result(event, 0, 1, "1-0 (400-20)")
    assert [each.id for each in standings(event)] == ["C", "A", "B", "D"]
    assert running.with_typed_result(event, 0, 1, "2 0").rounds[0].games[1].second == (400, 20)


def test_next_years_edition_keeps_only_the_terms():
    event = replace(event_of("AB", "A B 1 0"), name="Open 2027", key="k", scenarios=("Ford",))
    new = next_edition(event)
    assert (new.name, new.players, new.rounds, new.scenarios) == ("Open 2028", (), (), ("Ford",))
    assert new.key != event.key


@pytest.mark.parametrize(
    "names",
    [
        "Jean-Pierre Dupont/JP Dupont",
        "Jean-Pierre Dupont/J.-P. Dupont",
        "Jean Dupont/Dupont J.",
        "Jean Dupont/Jean « Grumpf » Dupont",
        "Marie Le Goff/LEGOFF Marie",
        "Marie Le Goff/M. Le Goff",
        "Alexandre Petit/Alex Petit",
    ],
)
def test_french_short_forms_are_asked_about(names):
    days = [event_of([Player(id="a", name=name)], "a") for name in names.split("/")]
    assert len(season_ranking(days).doubts) == 1


def test_one_name_in_two_clubs_is_asked_about():
    days = [event_of([Player(name="Paul", club=club)], "Paul") for club in ("Lyon", "Metz")]
    ((one, other),) = season_ranking(days).doubts
    for same in (True, False):
        ranking = season_ranking(
            days, spellings=[Spelling(one=one.name, other=other.name, same=same)]
        )
        assert (len(ranking.players), ranking.doubts) == (2 - same, [])
    assert len(season_ranking(days, spellings=[Spelling(one="lyon", other="Metz")]).clubs) == 1
