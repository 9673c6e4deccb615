import json

import pytest
from msgspec.structs import replace

from escarmouche.alterrag.tournament import desk, running
from escarmouche.alterrag.tournament.event import Player, Submission, keeping_ids, player_ids
from escarmouche.alterrag.tournament.rounds import Band, Extras, Scoring
from escarmouche.alterrag.tournament.standings import standings
from escarmouche.common.errors import InputError
from escarmouche.documents.codec import pretty_json
from escarmouche.reports.alterrag.day import results_grid, why_above
from escarmouche.reports.alterrag.day_page import results_page
from support.tournament import event_of, with_player

DAY = event_of("ABCDE", "A B 10 4, C D 7 7, E", "A E 3 9, C B 8 2, D")


@pytest.fixture
def run(cli, tmp_path):
    def call(command, event, *flags):
        content = json.dumps(event).encode() if isinstance(event, dict) else pretty_json(event)
        (path := tmp_path / "event.json").write_bytes(content)
        return cli(command, path, *flags)

    return call


def test_the_command_ranks_by_points_difference_and_schedule(run):
    assert [tuple(each.values()) for each in run("standings", DAY, "--json").json] == [
        (1, "E", 6, 6, 1.5),
        (2, "C", 4, 6, 1),
        (3, "D", 4, 0, 2),
        (4, "A", 3, 0, 1.5),
        (5, "B", 0, -12, 1.75),
    ]
    assert "Standings after round 2" in run("standings", DAY).out
    assert "Standings after round 2" in run("show", DAY).out


def test_those_whom_nothing_tells_apart_share_a_rank():
    records = standings(event_of("ABCD", "A B 5 0, C D 5 0"))
    assert [each.rank for each in records] == [1, 1, 3, 3]
    assert why_above(*records[:2]) == "Tied with C: no tie-break tells them apart."


@pytest.mark.parametrize(
    ("tie_breaks", "order", "why"),
    [
        (("difference",), "CD", "“Difference” is the first tie-break that differs: +6 against 0."),
        (
            ("wins", "schedule"),
            "DC",
            "“Schedule” is the first tie-break that differs: 2 against 1.",
        ),
        (("head-to-head", "scored"), "CD", "“Total score”"),
        (("extended-schedule",), "CD", "1.875 against 1"),
    ],
)
def test_the_organiser_orders_the_tie_breaks(tie_breaks, order, why):
    second, third = standings(replace(DAY, scoring=Scoring(tie_breaks=tie_breaks)))[1:3]
    assert second.id + third.id == order
    assert why in why_above(second, third)


def test_head_to_head_needs_a_win_over_all_who_tie():
    def ranks(*rounds):
        event = replace(event_of("ABCD", *rounds), scoring=Scoring(tie_breaks=("head-to-head",)))
        return [(each.rank, each.id) for each in standings(event)]

    assert ranks("D A 1 0, B C 1 0", "A C 1 0, B D 1 0")[1:3] == [(2, "D"), (3, "A")]
    assert ranks("A B 1 0", "B C 1 0", "C A 1 0")[:3] == [(1, "A"), (1, "B"), (1, "C")]


def test_a_scale_gives_points_by_the_gap():
    steps = ((0, 10, 10), (100, 13, 7), (500, 20, 0))
    scale = tuple(Band(start=start, winner=high, loser=low) for start, high, low in steps)
    event = event_of("ABCDEFG", "A B 599 500, C D 0 100, E F 700 200, G")
    records = standings(replace(event, scoring=Scoring(win=15, scale=scale)))
    assert {each.id: each.points for each in records} == dict(
        zip("ABCDEFG", (10, 10, 7, 13, 20, 0, 13), strict=True)
    )


def test_forfeits_penalties_and_painting():
    event = with_player(
        event_of("ABCD", "A B f 0, C D f f"), "C", extras=Extras(painting=2.5, penalty=1)
    )
    assert [(each.id, each.points, each.schedule) for each in standings(event)] == [
        ("B", 3, 0), ("C", 1.5, 0), ("A", 0, 0), ("D", 0, 0)
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        *((text, ((12, 8), None)) for text in ("12 8", "12-8", " 12 – 8 ", "12/8", "12:8")),
        ("1,5 0,5", ((1.5, 0.5), None)),
        ("F 0", (None, "first")),
        ("20-f", (None, "second")),
        ("", (None, None)),
    ],
)
def test_a_result_is_read_as_it_is_typed(typed, result):
    assert running.read_result(typed) == result


@pytest.mark.parametrize("typed", ["12", "12 8 3", "-3 4", "a b", "9999999 1", "12,5", "5 -3"])
def test_anything_else_is_not_a_result(typed):
    with pytest.raises(InputError, match="is not a result"):
        running.read_result(typed)


def written(*games, players=("Ann", "Bob", "Cy", "Di")):
    """An event file as a script would write it."""
    heading = {"kind": "alterrag-event", "version": 1, "name": "Open", "budget": 1000}
    players = [{"name": each} if isinstance(each, str) else each for each in players]
    return {**heading, "players": players, "rounds": [{"games": list(games)}] if games else []}


def test_the_round_that_pair_prints_can_be_added_to_the_file(run):
    event = written(players=("Paul", "Paul", {"name": "Zoé", "id": "z"}))
    drawn = run("pair", event, "--seed", "7", "--json").json
    assert drawn == run("pair", event, "--seed", "7", "--json").json
    assert {key for game in drawn["games"] for key in game["players"]} == {
        "Paul (1)",
        "Paul (2)",
        "z",
    }
    assert "tables: 1." in run("pair", {**event, "rounds": [drawn]}).err
    drawn["games"][0]["scores"] = [1, 0]
    second = run("pair", {**event, "rounds": [drawn]})
    assert (second.status, second.err) == (0, "")
    assert "has the bye" in second.out


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (
            written({"players": ["Ann", "Zed"]}),
            "Round 1, rounds[0].games[0].players: No player of the event is “Zed”.",
        ),
        (
            written({"players": ["Ann", "Bob"]}, {"players": ["Bob"]}),
            "games[1].players: “Bob” plays twice",
        ),
        (written({"players": ["Ann", "Ann"]}), "“Ann” plays twice"),
        (written({"players": ["Ann"]}, players=("Ann", "Ann")), "Namesakes each need an id"),
        (written(players=[{"name": n, "id": "x"} for n in "AB"]), "players[1].id: Two players"),
        (written({"players": ["Ann", "Bob", "Cy"]}), "rounds[0].games[0].players"),
        (written(players=("Ann",)), "but there are 1"),
    ],
)
def test_a_faulty_event_is_refused_with_the_place(run, event, words):
    result = run("pair", event, "--json")
    assert (result.status, result.out) == (2, "")
    assert words in result.err


def test_a_forced_rematch_is_announced(run):
    result = run("pair", event_of("AB", "A B 1 0"), "--json")
    assert (result.status, result.json["games"][0]["players"]) == (0, ["A", "B"])
    assert "No round without a rematch exists" in result.err


def test_rounds_follow_a_player_who_is_renamed_and_keep_one_who_has_played():
    renamed = keeping_ids(DAY, with_player(DAY, "E", name="Eve"))
    assert (standings(renamed)[0].label, list(renamed.broken_links())) == ("Eve", [])
    assert player_ids([*renamed.players, Player(name="E")])[-2:] == ["E", "E (1)"]
    with pytest.raises(InputError, match="Eve has been paired"):
        keeping_ids(renamed, replace(renamed, players=renamed.players[:-1]))


def test_the_file_for_the_players_holds_no_results_and_new_terms_keep_them():
    assert json.loads(pretty_json(DAY.terms)).keys().isdisjoint({"rounds", "scoring"})
    assert DAY.under(replace(DAY.terms, budget=500)) == replace(DAY, budget=500)


def test_a_swap_names_what_it_breaks_and_spares_a_game_that_was_played():
    event = event_of("ABCD", "A B 1 0, C D 1 0", "A C, B D")
    after = running.swapped(event, 1, "C", "B")
    assert "A and B already met in round 1." in str(
        [str(each) for each in running.newly_conceded(event, after, 1)]
    )
    with pytest.raises(InputError, match="Table 1 has a result"):
        running.swapped(event, 0, "A", "C")


def test_the_clock_counts_only_while_it_runs():
    event = running.with_clock(running.with_clock(DAY, "start", 1_000), "pause", 1_600)
    event = running.with_clock(event, "start", 5_000)
    texts = [
        running.clock_text(running.seconds_left(event, now)) for now in (5_030, 11_541, 11_665)
    ]
    assert texts == ["1:49:30", "00:59", "+01:05"]


def test_names_stay_text_in_the_web_page_which_needs_no_other_file():
    event = replace(keeping_ids(DAY, with_player(DAY, "A", name="<script>&")), name="</title><b>")
    page = results_page(event)
    assert "&lt;script&gt;&amp;" in page
    assert not [each for each in ("<script", "<b>", "://", "src=", "url(") if each in page]


def test_the_spreadsheet_has_a_row_for_each_player():
    headings, first, *_ = results_grid(DAY, standings(DAY))
    assert headings[-4:-2] == ["Round 2: Opponent", "Round 2: Score"]
    assert first == [1, "E", "", "", 6, 6, 1.5, 2, 0, 0, 0, "Bye", None, None, 3, "A", 9, 3, 3]


def test_a_gap_below_the_scale_is_still_a_win():
    scoring = Scoring(scale=(Band(start=100, winner=15, loser=5),))
    assert [
        each.points for each in standings(replace(event_of("AB", "A B 50 0"), scoring=scoring))
    ] == [3, 0]


def test_a_stranger_whose_file_comes_after_round_one_is_neither_paired_nor_ranked():
    event = desk.received(DAY, [Submission(file="scan.txt")])
    assert (event.players[-1].is_playing, len(standings(event))) == (False, 5)


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("A B, C", {}, ["AB", "CL", ""]),
        ("A B, C", {"dropped": True}, ["AB", "LS", "C"]),
        ("A B, C S", {}, ["AB", "CL", ""]),
        ("A B, C S 1 0", {}, ["AB", "CS", "L"]),
    ],
)
def test_a_latecomer_meets_whoever_is_really_free(before, changes, after):
    event = with_player(with_player(event_of("ABCLS", before), "S", spare=True), "C", **changes)
    games = running.with_latecomers(event).rounds[0].games
    assert ["".join(each.players) for each in games] == list(filter(None, after))
