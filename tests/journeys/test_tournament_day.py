"""A tournament from check-in to the printed standings."""

import csv
import time

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from escarmouche.alterrag.tournament.event import Player, Submission
from escarmouche.exchange.reading import read_file
from support.files import pdf_pages, pdf_text
from support.tournament import GIP, NAMES, army_of, event_of
from support.user import LEFT, PLAIN

FIND = "Find a player, and press Enter"


def pair(user, number):
    user.click(f"Pair round {number}")
    user.wait_for_work()


def enter(user, *lines):
    for line in lines:
        user.type(line)
        user.press("Return")


def seated(user, number=-1):
    return [key for game in user.document.rounds[number].games for key in game.players]


def test_thirteen_players_play_three_rounds_to_the_printed_standings(user):
    user.menu("New event")
    user.page("Check-in")
    user.click("Players…")
    QApplication.clipboard().setText(
        "\n".join(f"{name};Lions;Club {at % 4}" for at, name in enumerate(NAMES[:13]))
    )
    user.press("Ctrl+V")
    user.click("Add")
    user.fill(FIND, "emile b")
    assert user.cell("Check-in", "Émile B", "Attendance") == "Present"

    user.page("Rounds")
    pair(user, 1)
    user.click("They are here")
    user.wait_for_work()
    assert "clubmates" not in str(user.rows("Games"))
    enter(user, "2 1 0")
    user.press("Ctrl+Z")
    enter(user, "1 12 8", "3 5-5", "4 f 0", "6 20 0")
    pair(user, 2)
    assert "Results are missing at these tables: 2, 5." in user.refusal
    user.click_cell("Games", 1, "Table")
    enter(user, "3 9", "7 1")
    assert [row[2] for row in user.rows("Games")] == [
        "12 – 8",
        "3 – 9",
        "5 – 5",
        "F – 0",
        "7 – 1",
        "20 – 0",
        "Bye",
    ]
    pair(user, 2)
    enter(user, *(f"{table} {table} 3" for table in range(1, 7)))

    user.page("Check-in")
    user.click_cell("Check-in", "Maud A")
    user.click("Dropped")
    user.restart()
    pair(user, 3)
    assert len(seated(user)) == 12 and "Maud A" not in seated(user)
    enter(user, *(f"{table} 10 {table}" for table in range(1, 7)))
    games = [frozenset(game.players) for each in user.document.rounds for game in each.games]
    assert len(set(games)) == len(games)

    def points(name):
        user.page("Standings")
        return int(
            user.cell(
                "Standings",
                [row[1].removesuffix(" (dropped)") for row in user.rows("Standings")].index(name),
                "Points",
            )
        )

    loser, later = seated(user, 0)[1], user.document.rounds[1:]
    before = points(loser)
    user.page("Rounds")
    user.page("Round 1")
    user.fill("Enter a result", "1 8 12")
    assert (points(loser), user.document.rounds[1:]) == (before + 3, later)
    names = [row[1] for row in user.rows("Standings")]
    assert names[1].removesuffix(" (dropped)") in user.index("Standings", 0, "Player").data(
        Qt.ItemDataRole.ToolTipRole
    )

    user.press("Ctrl+P")
    user.click("Games of each player")
    table, _, each_players = pdf_text(user.save_preview()).partition("Games of each player")
    assert "Standings after round 3" in table and "Maud A (dropped)" in table
    assert sorted(names, key=table.index) == names
    assert "Win by forfeit" in each_players


def drag(user, source, target):
    table = user.table("Games")
    start, end = (
        table.visualRect(user.index("Games", *each)).center() for each in (source, target)
    )
    QTest.mousePress(table.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(table.viewport(), end)
    QTest.mouseRelease(table.viewport(), LEFT, PLAIN, end)
    user.settle()


def test_players_are_swapped_by_drag_or_by_keys_with_a_warning(user):
    user.bring(event_of("ABCDEF", "A B 1 1, C D 1 1, E F 1 1", "A C, B E, D F"))
    drag(user, (0, "Opponent"), (1, "Opponent"))
    assert (seated(user), user.dialog) == (list("AEBCDF"), None)
    user.click_cell("Games", 0, "Opponent")
    user.menu("Swap a player with another…")
    user.fill("Find a player", "b")
    assert "A and B already met in round 1." in user.words()
    user.click("Do it all the same")
    assert "already met in round 1. This was set by hand." in user.cell("Games", 0, "Remarks")
    user.press("Ctrl+Z")
    assert seated(user) == list("AEBCDF")


def test_a_latecomer_takes_on_the_player_with_the_bye(user):
    user.bring(event_of([*"ABC", Player(name="Late", arrival="late")]))
    user.page("Rounds")
    pair(user, 1)
    user.page("Check-in")
    user.fill(FIND, "late")
    user.page("Rounds")
    user.click("Seat 1 latecomer")
    assert [(row[0], row[3]) for row in user.rows("Games")][1] == ("2", "Late")

    def drawn_with(seed):
        user.menu("Draw it again with a seed…")
        user.fill("Text", seed, then=None)
        user.click("Draw this round again")
        user.wait_for_work()
        return user.document.rounds

    assert drawn_with("7") == drawn_with("7")
    user.fill("Enter a result", "9 1 0")
    assert "no table “9”" in user.refusal
    user.fill("Enter a result", "1 1 0")
    user.menu("Remove this round")
    assert "This round has results" in user.refusal


def test_the_room_sees_names_standings_and_a_clock_that_survives_a_restart(user, monkeypatch):
    first = ", ".join(f"P{n} P{n + 1} {n} 5" for n in range(0, 40, 2))
    user.bring(event_of([f"P{n}" for n in range(40)], first))
    start = time.time() // 16 * 16
    monkeypatch.setattr(time, "time", lambda: start)
    user.click("Start the clock")
    user.restart(lambda: monkeypatch.setattr(time, "time", lambda: start + 48 * 10))
    assert user.editor.pages.page.clock.time.text() == "1:52:00"
    user.editor.open_room()
    room = user.editor.room
    assert room.isFullScreen() and not room.grab().isNull()
    seen = set()
    for page in range(3):
        monkeypatch.setattr(time, "time", lambda page=page: start + 8 * page)
        QTest.qWait(300)
        (_, names, _), (_, ranking, _) = room.panels()
        seen |= {tuple(row) for row in names}
        assert len(ranking) <= 16
    assert len(seen) == 40 and ("P3", "2", "P2") in seen
    room.actions()[2].trigger()
    assert [listing.title for listing, _, _ in room.panels()] == ["Standings after round 1"] * 2
    room.close()


def test_scoring_is_the_organisers_own(user):
    user.bring(event_of("ABCD", "A B 300 0, C D 50 0"))
    user.page("Standings")
    for cells in (("0", "10", "10"), ("200", "17", "3")):
        user.click("Step of a scale")
        user.press("Esc")
        for column, text in enumerate(cells):
            user.edit_cell("Scale", len(user.rows("Scale")) - 1, column, text)
    user.click_cell("Tie-breaks", "Difference")
    user.press("Del")
    user.menu("Wins")
    assert user.document.scoring.tie_breaks == ("schedule", "wins")
    user.page("Check-in")
    user.edit_cell("Check-in", "D", "Painting", "8")
    user.edit_cell("Check-in", "A", "Player", "Ann")
    user.page("Standings")
    assert [(row[1], row[3]) for row in user.rows("Standings")] == [
        ("D", "18"),
        ("Ann", "17"),
        ("C", "10"),
        ("B", "3"),
    ]


def test_a_table_becomes_a_battle_that_gives_back_its_score(user):
    players = [
        Player(name=name, versions=(Submission(file="a.json", army=army_of(name)),))
        for name in "AB"
    ]
    user.bring(event_of([*players, "C", "D"], "A B, C D"))
    user.click_cell("Games", 1)
    user.menu("Play this battle")
    assert "no readable list from C" in user.refusal
    user.click_cell("Games", 0)
    user.menu("Play this battle")
    assert [each.player for each in user.document.armies] == ["A", "B"]
    user.click("End the battle…")
    user.fill("B. B", "350", then="Tab")
    user.click("End the battle")
    user.open("Open")
    assert user.cell("Games", 0, "Result") == "0 – 350"
    user.menu("Play this battle")
    assert user.document.ended


def test_t3_players_come_in_and_results_go_out_on_paper_and_in_files(user):
    user.bring(replace(event_of(["Zoé Marin", "=Max"]), budget=1500))
    (path := user.folder / "players.gip").write_bytes(GIP.encode("latin-1"))
    user.drop(path)
    assert [row[0] for row in user.rows("Check-in")] == ["=Max", "Loïc Hervé", "Zoé Marin"]
    user.page("Rounds")
    pair(user, 1)
    user.press("Ctrl+P")
    user.click("Pairings by name")
    user.click("Result slips")
    by_table, by_name, slips = pdf_pages(user.save_preview())
    assert (
        "pairings by table" in by_table and "pairings by name" in by_name and "SIGNATURE" in slips
    )
    user.fill("Enter a result", "1 3 0")

    def exported(command, name):
        user.will_choose(path := user.folder / name)
        user.menu(command, user.find("Publish"))
        return path

    user.page("Standings")
    assert "<td" in exported("Export a web page…", "a.html").read_text(encoding="utf-8")
    rows = csv.reader(
        exported("Export to CSV…", "a.csv").read_text(encoding="utf-8-sig").splitlines()
    )
    assert "'=Max" in [row[1] for row in rows]
    assert b"#TID-4321" in exported("Results for T3 (.gep)…", "a.gep").read_bytes()
    assert user.dialog.details.toPlainText() == "=Max"
    user.click("Close")
    user.will_choose(path := user.folder / "terms.json")
    user.click("File for the players…")
    terms = read_file(path).document
    assert (terms.budget, terms.players, terms.rounds) == (1500, (), ())
