from msgspec.structs import replace

from support.files import pdf_text
from support.tournament import event_of


def test_a_season_of_three_events_with_a_misspelt_name_and_a_corrected_result(user):
    for name, players, games in (
        ("Spring", ["Zoé", "Loïc", "Maud", "Nils"], "Zoé Loïc 3 1, Maud Nils 4 2"),
        ("Summer", ["ZOE", "Maude"], "ZOE Maude 0 1"),
        ("Autumn", ["Zoé", "Maud"], "Zoé Maud 5 0"),
    ):
        user.bring(replace(event_of(players, games), name=name))
    user.menu("New season")
    user.click("Add events…")
    for name in ("Spring", "Summer", "Autumn"):
        user.click_cell("Add events", name, "Add")
    user.click("Add")
    assert "“Maud” and “Maude” the same player?" in user.words()
    user.click("The same player")
    assert [row[:5] for row in user.rows("Players")[:2]] == [
        ["1", "Maud", "", "6", "3"],
        ["1", "Zoé", "", "6", "3"],
    ]

    user.open("Autumn")
    user.fill("Enter a result", "1 0 5", then=None)
    assert "already has a result, 5" in user.words()
    user.press("Return")
    assert "Undo brings it back" in user.words()
    user.open("New season")
    assert user.rows("Players")[0][1:4] == ["Maud", "", "9"]
    user.fill("Best results counted", "2")
    assert user.rows("Players")[0][3] == "6"
    text = pdf_text(user.print_to_pdf())
    assert all(each in text for each in ("The best 2 results count", "Maud", "(3)", "Autumn"))
    user.will_choose(path := user.folder / "season.csv")
    user.menu("Export to CSV…", user.editor)
    assert "Maud" in path.read_text("utf-8-sig")

    user.open("Summer")
    user.menu("Move to the bin")
    user.open("New season")
    assert [each.remark for each in user.editor.legs.items if not each.event] == [
        "It is in the bin, and no longer counts."
    ]
    assert user.rows("Players")[0][4] == "2"


def test_an_event_is_planned_and_comes_back_next_year(user):
    user.bring(replace(event_of("AB"), name="Open 2027"))
    user.page("Official profiles")
    user.choose("Add or refresh a faction", "Several at once…")
    user.click("Tick them all")
    user.click("Add")
    user.page("Terms")
    user.fill("Planned rounds", "1")
    user.edit_cell("Scenarios", 0, "Scenario", "The ford")
    user.page("Rounds")
    user.click("Pair round 1 / 1")
    assert "The ford" in pdf_text(user.print_to_pdf())
    user.fill("Enter a result", "1 2 1")
    user.click("All the rounds are paired")
    assert "raise that number" in user.refusal
    user.page("Terms")
    user.click("Next year's edition")
    event = user.document
    assert (event.name, len(event.factions), event.players, event.scenarios) == (
        "Open 2028",
        2,
        (),
        ("The ford",),
    )
