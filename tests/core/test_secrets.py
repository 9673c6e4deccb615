"""Nothing private leaves the program unless it is asked for. The window's routes are journeys."""

import datetime
import io
import json
import re
from contextlib import closing

import pytest
from msgspec import Struct
from msgspec.structs import fields, replace
from PIL import Image

from escarmouche import api
from escarmouche.alterrag.catalogue.profiles import Option
from escarmouche.alterrag.tournament.desk import read_players, received, with_players
from escarmouche.alterrag.tournament.event import Event
from escarmouche.common.audience import players_copy, structs_under
from escarmouche.common.journal import noted
from escarmouche.common.text import without_address
from escarmouche.common.values import default_of, mark_of
from escarmouche.documents.codec import encode, read_json
from escarmouche.documents.kinds import KINDS
from escarmouche.exchange.submissions import read_submissions
from escarmouche.library.newcomers import additions
from escarmouche.library.storage import Library
from escarmouche.printing.alterrag.list_parts import list_parts
from escarmouche.printing.pdf import print_parts
from escarmouche.reports.alterrag.army_text import army_text
from escarmouche.warhammer.campaign import Campaign, after_rest
from escarmouche.warhammer.character.resting import Rest, rested
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight.board.battle_map import Backdrop, MapChange, Wall
from escarmouche.warhammer.fight.log.players_view import names_in_sight, players_state
from support.builders import army, character, line, profile, unit
from support.canaries import canaries, has_canary
from support.fights import Bout, creature, encounter, fighter
from support.files import DATA, ROOT, document, pdf_text

TODAY = datetime.date(2026, 3, 21)


def filled_fields(value):
    if isinstance(value, Struct):
        for each in fields(type(value)):
            if (own := getattr(value, each.name)) != default_of(each):
                yield type(value), each.name
                yield from filled_fields(own)
    elif isinstance(value, tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from filled_fields(each)


def test_a_new_field_says_whether_it_is_private():
    """The kept files fill each field of formats 1 and 2. Those are public unless they say not."""
    kept = [*DATA.glob("format-[12]/*.json"), *DATA.glob("release-1/fights/*.json")]
    older = {each for path in kept for each in filled_fields(api.load(path))}
    silent = [
        f"{struct.__name__}.{each.name}"
        for struct in set().union(*(structs_under(kind.type) for kind in KINDS.values()))
        for each in fields(struct)
        if (struct, each.name) not in older
        and each.name != "version"
        and mark_of(each, "private") is None
    ]
    assert silent == [], "mark these PRIVATE or PUBLIC"


def test_a_new_way_out_is_noticed():
    """Each of these has its canaries here or in the journeys. Add some before adding a name."""
    ways = r"write_(file|out|in_folder|table)\(|to_folder\(|preview_parts\(|clipboard\(\)\.set"
    found = {
        path.stem
        for folder in ("core", "gui")
        for path in (ROOT / folder).rglob("*.py")
        if re.search(ways, path.read_text("utf-8"))
    }
    plumbing = "files writing preview table_files backup_pictures settings_file print_choices store"
    for_their_owner = "notices packs_dialog"
    routes = (
        "api commands library_commands export_commands sheet_notes editor map_editing "
        "tables_editor list_commands "
        "submitting event_editor outputs day_outputs by_hand faction_editor "
        "markdown_files page_editor campaign_editor season_editor"
    )
    assert found <= set(f"{plumbing} {for_their_owner} {routes}".split())


@pytest.mark.parametrize("kind", KINDS)
def test_no_canary_leaves_by_a_command_or_a_script(kind, cli, tmp_path):
    whole, out = canaries()[kind], tmp_path / "out.pdf"
    api.save(whole, path := tmp_path / "whole.json")
    assert has_canary(path.read_bytes())
    copy = players_copy(whole)
    assert players_copy(copy) == copy
    assert not has_canary(encode(copy))
    assert read_json(encode(copy).decode()).warnings == ()
    assert cli("pdf", path, "-o", out, "--rules", "--cards").status == 0
    assert not has_canary(out.read_bytes())
    api.print_pdf([whole], out)
    assert not has_canary(out.read_bytes())
    if kind.endswith(("-character", "-army")):
        for flags in ((), ("--secrets",)):
            assert cli("html", path, "-o", page := tmp_path / "out.html", *flags).status == 0
            assert has_canary(page.read_bytes()) == bool(flags)
    assert cli("pdf", path, "-o", out, "--secrets").status == 0
    assert has_canary(out.read_bytes()) == (kind != "alterrag-event")


def test_only_the_players_documents_are_exported_for_them(cli, tmp_path):
    others = [character(name="Villain", npc=True), document("orc"), character("Ogre", player="Zoé")]
    with closing(Library(path := tmp_path / "library.sqlite")) as library:
        library.commit(additions(library, [*canaries().values(), *others]))
    given = cli("--library", path, "export", tmp_path / "given", "--for-players", "--json").json
    assert sorted(api.load(each).name for each in given) == [
        "Hans",
        "alterrag-army",
        "bloodlust-campaign",
        "bloodlust-character",
        "page",
        "warhammer-campaign",
        "warhammer-character",
    ]
    assert not any(has_canary(each.read_bytes()) for each in (tmp_path / "given").iterdir())
    kept = cli("--library", path, "export", tmp_path / "kept", "--json").json
    assert all(each in map(api.load, kept) for each in canaries().values())


def test_a_file_needs_format_3_only_for_a_game_masters_note():
    sheets = (character(), character(gm_notes="A spy"), players_copy(character(gm_notes="A spy")))
    assert [json.loads(encode(each))["version"] for each in sheets] == [1, 3, 1]


def test_days_of_rest_keep_the_others_out_of_the_players_journal():
    members = [character(wounds_lost=1), character(name="Johannes", npc=True, wounds_lost=1)]
    rests = [(each, rested(each, Rest(days=3))) for each in members]
    later = after_rest(Campaign(name="Road"), rests, Rest(days=3), TODAY)
    assert later.journal[-1].text == "Johannes: regains 1 W."
    seen = [each.text for each in players_copy(later).journal]
    assert seen == ["3 days pass.", "Hans: regains 1 W."]


@pytest.mark.parametrize(
    ("stored", "seen"),
    [
        ("1 day passes. Hans: regains 1 W. Dr. Faust: regains 4 MP.", "1 day passes."),
        ("3 jours passent. Johannes\u00a0: regagne 4 PM.", "3 jours passent."),
        ("3 days pass. The siege ends and all are paid.",) * 2,
        ("3 days pass. We reach Nuln: at last.", "3 days pass. We reach Nuln: at last."),
    ],
)
def test_a_rest_that_format_2_stored_names_nobody(stored, seen):
    assert players_copy(noted(Campaign(name="Road"), stored, TODAY)).journal[0].text == seen


def villain(label, x, race="human", **options):
    return fighter(label, x, side="cult", sheet={"npc": True, "race": race}, options=options)


def test_foes_are_numbered_as_they_come_into_sight_and_keep_their_number():
    bout = Bout(
        fighter("Hans", 0, 5),
        villain("Adolf", 0, hidden=True),
        villain("Bruno", 7),
        villain("Johannes, demonist", 1),
        villain("Gorbag", 2, race="Gorbag"),
        creature("orc", 3, label="Orc 7"),
        scene={"fog": ((7, 0, 1),)},
    )
    assert list(names_in_sight(bout.state).values()) == ["Hans", "Human 1", "Creature 1", "Orc 1"]
    bout.do(do.Move("Bruno", 6, 0, "N", forced=True)).do(do.Reveal("Adolf"))
    bout.do(do.SetPublicName(("Johannes, demonist",), "Johannes")).do(do.Leave("Gorbag"))
    seen = names_in_sight(bout.state)
    assert [seen[each] for each in ("Bruno", "Adolf", "Johannes, demonist")] == [
        "Human 2",
        "Human 3",
        "Johannes",
    ]
    bout.do(do.SetPublicName(("Adolf", "Bruno"), "Guard")).do(
        do.SetPublicName(("Johannes, demonist",))
    )
    bout.do(do.Remap(MapChange(covered=((3, 0, 1),))))
    assert set(players_state(bout.state).fighters) == {"Hans", "Guard", "Guard 2", "Human 1"}


def test_the_players_log_tells_what_they_saw():
    log = [each.text for each in players_copy(canaries()["warhammer-fight"]).account]
    assert log[:3] == ["Round 1", "Human 1 attacks Hans.", "To hit (Human 1): success."]
    assert any(each.startswith("Hans strikes Human 1") for each in log)
    assert not any("Secret" in each or "Phase" in each or "90 (WS)" in each for each in log[:4])


def test_what_the_fog_hides_is_not_in_the_copy():
    Image.new("RGB", (400, 100), "red").save(picture := io.BytesIO(), "JPEG")
    scene = replace(
        encounter(),
        backdrop=Backdrop(picture=picture.getvalue(), width=4, height=1),
        fog=((2, 0, 2),),
        walls=(Wall(2, 0, 2, 1), Wall(3, 0, 3, 1, "closed")),
        obstacles=((0, 0), (3, 0)),
    )
    copy = players_copy(scene)
    assert (copy.walls, copy.obstacles) == (scene.walls[:1], ((0, 0),))
    painted = Image.open(io.BytesIO(copy.backdrop.picture))
    assert [painted.getpixel((x, 50))[1] > 150 for x in (150, 250, 390)] == [False, True, True]


def test_the_opponent_learns_nothing_about_options():
    hero = line(profile("Aude", 80, status="character"), options=(Option("Relic", 333),))
    listed = army(unit(line(profile(), 10)), unit(hero, role="support", formation="dispersed"))
    pages = print_parts(list_parts(listed, opponent=True, rules=True, cards="63x88")).content
    for text in (pdf_text(pages), army_text(listed, opponent=True)):
        assert "Aude" in text and "Breaches" in text
        assert not re.search("Relic|333|413", text)
    assert "413" in army_text(listed)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Zoé Marin <zoe@example.org>", "Zoé Marin"),
        ('"Marin, Zoé" <z.m+jeu@mail.example.org>', "Marin, Zoé"),
        ("Zoé (zoe@example.org)", "Zoé"),
        ("Zoé - zoe@example.org", "Zoé"),
        ("zoe@example.org", "zoe"),
        ("Z@ktor", "Z@ktor"),
    ],
)
def test_an_address_is_no_part_of_a_name(written, name):
    assert without_address(written) == name


def test_a_list_with_an_address_goes_to_its_player(tmp_path):
    (tmp_path / "mail.txt").write_text("Player: Zoé <zoe@example.org>\n10 Garde @ 150", "utf-8")
    api.save(replace(document("legion"), player="ZOE <zoe@example.org>"), tmp_path / "list.json")
    event = with_players(Event(name="Open", budget=1000), read_players("Zoé"))
    (player,) = received(event, read_submissions([tmp_path])).players
    assert (player.name, len(player.versions)) == ("Zoé", 2)


def test_show_prints_the_log_of_a_players_copy(cli, tmp_path):
    copy = players_copy(canaries()["warhammer-fight"])
    api.save(copy, path := tmp_path / "fight.json")
    assert copy.account[-1].text in cli("show", path).out
