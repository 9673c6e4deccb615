from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Faction, Option, Profile
from escarmouche.alterrag.catalogue.updates import edited_by_hand
from escarmouche.alterrag.lists.editing import with_member, with_profiles_from
from escarmouche.alterrag.lists.legality import judge
from escarmouche.documents.codec import pretty_json
from support.files import DATA, document
from support.imports import made, pasted

NEWS = "Nom;PA;DIS\ngarde du pont;16;4\nPiquier;12;2"


def library():
    army = replace(document("legion"), faction="Pont")
    faction = Faction(name="Pont", profiles=army.profiles)
    guard, *others = faction.profiles
    own = Profile(id="own", name="Mine", cost=1)
    return {"f": edited_by_hand(faction, (replace(guard, discipline=5), *others, own)), "a": army}


def test_an_update_shows_what_changes_and_keeps_what_was_set_by_hand():
    outcome = pasted(NEWS, library(), target_id="f")
    states = {(each.new or each.old).id: each.state for each in outcome.revisions}
    assert [states[key] for key in ("garde", "lancier", "own", "piquier")] == [
        "changed",
        "gone",
        "same",
        "new",
    ]
    guard = outcome.documents["f"].profiles[0]
    assert (guard.cost, guard.discipline, guard.attack, guard.role) == (16, 5, 3, "core")
    assert outcome.revisions[0].kept == ("dis",)
    forced = made(NEWS, library(), target_id="f", keep_by_hand=False, remove_gone=True)
    assert [(card.id, card.discipline) for card in forced.profiles] == [
        ("garde", 4),
        ("own", None),
        ("piquier", 2),
    ]
    assert forced.by_hand == {"own": ("id",)}


def test_a_list_changes_only_when_accepted():
    outcome = pasted(NEWS, library(), target_id="f", remove_gone=True)
    (affected,) = outcome.lists
    assert list(outcome.documents) == ["f"]
    assert (judge(affected.after).total, judge(affected.after).is_legal) == (1017, False)
    assert "Lancier des marches" in affected.gone
    assert (
        pasted(NEWS, library(), target_id="f", accepted_lists={"a"}).documents["a"].profiles[0].cost
        == 16
    )


def test_a_confirmed_size_survives_and_importing_twice_changes_nothing():
    faction = made("Nom;PA\nA;1\nA;2")
    confirmed = edited_by_hand(
        faction, (replace(faction.profiles[0], assumed=()), faction.profiles[1])
    )
    assert made("Nom;PA\nA;1\nA;2", {"f": confirmed}, target_id="f") == confirmed
    sized = made("Nom;PA;Taille\nA;1;Grand\nA;2;Grand", {"f": confirmed}, target_id="f")
    assert [card.size for card in sized.profiles] == ["normal", "large"]


def test_a_name_that_looks_like_an_id_renames_nothing():
    faction = made("Nom;PA\nGarde;9", library(), target_id="f")
    assert [card.name for card in faction.profiles if card.id.startswith("garde")] == [
        "Garde du pont",
        "Garde",
    ]


def test_picked_options_follow_their_price_and_typed_ones_do_not():
    army = document("legion")
    guard = replace(army.profiles[0], options=(Option("Horn", 5),))
    line = replace(army.units[0].members[0], options=(Option("Horn", 5), Option("Hat", 1)))
    army = with_member(replace(army, profiles=(guard, *army.profiles[1:])), 0, 0, line)
    after = with_profiles_from(army, {guard.id: replace(guard, options=(Option("Horn", 7),))})
    assert after.units[0].members[0].options == (Option("Horn", 7), Option("Hat", 1))


def test_the_command_takes_the_same_choices(cli, tmp_path):
    for key, each in library().items():
        (tmp_path / f"{key}.json").write_bytes(pretty_json(each))
    (news := tmp_path / "news.csv").write_text(NEWS.replace("PA", "Tarif"))
    cli("import", tmp_path / "f.json", tmp_path / "a.json")
    assert "No column was found for: AP" in cli("import", news, DATA / "orc.json").err
    update = ("import", news, "--faction", "pont", "--map", "Tarif=PA")
    assert "990 / 1000 AP, legal → 1017 / 1000 AP" in cli(*update, "--dry-run").out
    assert cli(*update, "--update-lists", "--json").json["changes"]["new"] == ["Piquier"]
    exported = cli("export", tmp_path / "out", "--json").json
    assert len(exported) == 2
    assert cli("check", exported[0], "--json").json[0]["total"] == 1017


def test_namesakes_pair_by_likeness_and_a_flight_can_go():
    faction = made("Nom;PA;MOU\nGarde;15;10\nGarde;20;10/20")
    after = made("Nom;PA;MOU\nGarde;20;10", {"f": faction}, target_id="f", remove_gone=True)
    assert [(card.id, card.flight) for card in after.profiles] == [(faction.profiles[1].id, None)]


def test_a_newer_stat_block_or_typed_list_can_replace_its_namesake():
    block = "Bea\nM WS BS S T W I A Dex Ld Int Cl WP Fel\n4 41 25 3 3 6 30 1 29 29 29 29 29 29\n"
    for text, newer in (
        (block, block.replace("41", "51")),
        ("Patrol\n12 x Guard 120 AP", "Patrol\n14 x Guard 140 AP"),
    ):
        library = {"old": made(text)}
        beside = pasted(newer, library)
        assert "old" not in beside.documents
        assert any("→" in each for each in beside.differences)
        assert pasted(newer, library, replaces_namesake=True).documents == {"old": made(newer)}
    twins = pasted(f"{block}\n{block}", {"old": made(block)}, replaces_namesake=True)
    assert len(twins.documents) == 2
