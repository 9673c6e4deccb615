"""What an import may update, and what it never drops unasked."""

import datetime
import json
from random import Random

import pytest
from msgspec.structs import fields, replace

from escarmouche import api
from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.tournament.event import Event, Player, Submission, with_faction
from escarmouche.common.audience import players_copy
from escarmouche.common.journal import noted
from escarmouche.common.language import LANGUAGES, speaking
from escarmouche.common.vocabulary import Term
from escarmouche.content.packs import in_order
from escarmouche.documents.codec import pretty_json, read_json
from escarmouche.documents.comparison import compared
from escarmouche.documents.field_words import field_name
from escarmouche.documents.kinds import KINDS
from escarmouche.exchange.import_plan import documents_of, plan
from escarmouche.exchange.recognition import sources_in
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.content.catalogue import UserTables
from escarmouche.warhammer.content.entries import GearEntry
from escarmouche.warhammer.gear.items import Item
from support.builders import army, character, line, unit
from support.canaries import canaries
from support.files import DATA, OLDER_KINDS, document, sample
from support.libraries import contents
from support.tournament import event_of

TODAY = datetime.date(2026, 3, 21)
PLAYED = replace(event_of("ABCD", "A B 3 1, C D 2 2"), key="2026", date=TODAY)


@pytest.fixture
def bring(cli, tmp_path):
    def run(*documents, flags=""):
        for number, each in enumerate(documents):
            api.save(each, tmp_path / f"{number}.json")
        files = (tmp_path / f"{number}.json" for number in range(len(documents)))
        return cli("--library", tmp_path / "library.sqlite", "import", *files, *flags.split())

    return run


@pytest.fixture
def held(tmp_path):
    return lambda: [each.document for each in contents(tmp_path / "library.sqlite").values()]


def pack(edition=1, weight=1, **fields):
    rope = GearEntry(id="rope", name=Term("Rope"), weight=weight)
    return UserTables(**{"name": "Club", "key": "club", **fields}, edition=edition, gear=(rope,))


def journal(count):
    campaign = Campaign(name="Road", key="road")
    for number in range(count):
        campaign = noted(campaign, f"Line {number}", TODAY)
    return campaign


def test_new_terms_leave_the_desk_as_it_is(bring, held):
    bring(PLAYED)
    result = bring(replace(PLAYED.terms, budget=1500), flags="--replace")
    assert "Budget (AP): 1000 → 1500" in result.out
    assert held() == [replace(PLAYED, budget=1500)]


@pytest.mark.parametrize("key", ["2027", ""])
def test_next_years_terms_make_a_new_event(bring, held, key):
    bring(PLAYED)
    bring(replace(PLAYED.terms, key=key, date=datetime.date(2027, 3, 20)), flags="--replace")
    assert len(held()) == 2 and PLAYED in held()


@pytest.mark.parametrize(
    ("whole", "older", "named"),
    [
        (PLAYED, replace(PLAYED, rounds=()), "Rounds: 1 would go"),
        (PLAYED, replace(event_of("ABCD", "A B 3 1, C D"), key="2026"), "C / D, Scores: 2 / 2 → –"),
        (event_of("ABC"), event_of("AB"), "Players: 1 would go (C)"),
        (journal(42), journal(2), "Journal: 40 would go (Line 2, Line 3"),
        (
            api.load(DATA / "format-1" / "bloodlust-fight.json"),
            replace(api.load(DATA / "format-1" / "bloodlust-fight.json"), turns=()),
            "Actions played: ",
        ),
    ],
)
def test_play_is_named_and_dropped_only_when_told(bring, held, whole, older, named):
    bring(whole)
    assert named in bring(older, flags="--dry-run").out
    refused = bring(older, flags="--replace")
    assert (refused.status, held()) == (2, [whole])
    assert named in refused.err and "--overwrite" in refused.err
    assert named in bring(older, flags="--replace --overwrite").out
    assert held() == [older]


def test_a_later_copy_replaces_without_more_ado(bring, held):
    bring(replace(event_of("ABCD", "A B 3 1, C D"), key="2026"), journal(2))
    assert bring(PLAYED, journal(5), flags="--replace").status == 0
    assert held() == [PLAYED, journal(5)]


@pytest.mark.parametrize("flags", ["", "--replace"])
@pytest.mark.parametrize("other", [pack(1, weight=5), pack(3, weight=5)])
def test_a_pack_gives_way_only_to_a_later_edition(bring, held, flags, other):
    bring(pack(3))
    assert "It stays as it is" in bring(other, flags=flags).out
    assert [(each.edition, each.gear[0].weight) for each in held()] == [(3, 1)]
    assert "Rope, Weight: 1 → 9" in bring(pack(4, weight=9), flags=flags).out
    bring(other, flags="--overwrite")
    assert [each.gear[0].weight for each in held()] == [5]


def test_packs_keep_their_order_whatever_their_files_are_called(bring, held):
    bring(pack(name="A", key="a", order=1), pack(name="B", key="b", order=0))
    assert [each.name for each in in_order(dict(enumerate(held()))).values()] == ["B", "A"]


def test_two_files_cannot_replace_one_document(bring, held):
    bring(character())
    result = bring(character(fate=1), character(fate=2), flags="--replace")
    assert (result.status, held()) == (2, [character()])
    assert "would both replace “Hans”" in result.err


def test_a_new_member_follows_his_campaign(bring, held):
    bring(Campaign(name="Road", key="here"))
    bring(character(campaign="there"), Campaign(name="Road", key="there"), flags="--replace")
    assert [each.campaign_key for each in held()] == ["here", "here"]


def test_a_namesake_of_another_campaign_is_somebody_else(bring, held):
    bring(Campaign(name="A", key="a"), Campaign(name="B", key="b"), character(campaign="a"))
    bring(character(campaign="b", fate=2), flags="--replace")
    assert character(campaign="a") in held() and len(held()) == 4


@pytest.mark.parametrize(
    "kind", ["warhammer-character", "bloodlust-character", "warhammer-campaign", "alterrag-army"]
)
def test_a_players_copy_comes_back_without_erasing_our_secrets(bring, held, kind):
    whole = canaries()[kind]
    whole = replace(whole, player="Zoé") if kind == "alterrag-army" else whole
    bring(whole)
    assert bring(players_copy(whole), flags="--replace").status == 0
    assert held() == [whole]


def test_differences_are_in_the_users_words():
    old = character(gear=(Item(name="Rope"), Item(name="Lamp")), skills=("dodge-blow",))
    new = character(scores={"ws": 40}, gear=(Item(name="Rope", count=2),), portrait=b"x")
    assert [each.text for each in compared(old, new)] == [
        "Skills: 1 would go (Dodge Blow)",
        "Gear: 1 would go (Lamp)",
        "Profile, WS: 30 → 40",
        "Gear, Rope, Count: 1 → 2",
        "Portrait: – → a picture",
    ]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", OLDER_KINDS)
def test_every_field_of_every_kind_is_named(kind, language):
    game, (old, new) = (
        kind.partition("-")[0],
        (api.load(DATA / folder / f"{kind}.json") for folder in ("format-1", "format-2")),
    )
    keys = {each.encode_name for each in fields(KINDS[kind].type)}
    with speaking(language):
        assert all(field_name(game, key) for key in keys - {"version", "shared_profiles"})
        differing = {
            each.encode_name
            for each in fields(type(old))
            if getattr(old, each.name) != getattr(new, each.name)
        }
        assert {each.field for each in compared(old, new)} == differing


def test_a_large_event_holds_each_profile_once():
    sources = [
        each for path in sorted(sample("confrontation").iterdir()) for each in sources_in(path)
    ]
    factions = [each for each in documents_of(plan(sources, {})).values() if type(each) is Faction]
    event, random, players = Event(name="Open", budget=2000), Random(1), []
    for faction in factions:
        event = with_faction(event, faction)
    for number in range(128):
        cards = random.sample(random.choice(factions).profiles, 12)
        listed = army(*(unit(line(card)) for card in cards))
        players.append(Player(name=f"P{number}", versions=(Submission(file="a", army=listed),)))
    event = replace(event, players=tuple(players))
    assert len(content := pretty_json(event)) < 5e6
    assert read_json(content.decode()).document == event


def test_shared_profiles_come_back_or_are_refused(monkeypatch):
    monkeypatch.setattr("escarmouche.documents.alterrag_sharing._MOST_PLAIN_RULES", 0)
    event = api.load(DATA / "format-2" / "alterrag-event.json")
    data = json.loads(pretty_json(event))
    assert data["version"] == 3 and read_json(json.dumps(data)).document == event
    data["players"][0]["versions"][0]["shared"] = [99]
    with pytest.raises(api.InputError, match="profile that the file lacks"):
        read_json(json.dumps(data))


def test_a_file_too_large_to_read_is_not_written(bring, cli, tmp_path, monkeypatch):
    bring(document("orc"), replace(document("axel"), notes="é" * 900_000))
    monkeypatch.setattr("escarmouche.exchange.files.LARGEST_FILE_MB", 1)
    result = cli("--library", tmp_path / "library.sqlite", "export", tmp_path / "out", "--json")
    assert (result.status, len(result.json)) == (2, 1) and "larger than 1 MB" in result.err


def test_terms_with_no_key_and_no_date_leave_a_played_event_alone(bring, held):
    bring(PLAYED)
    bring(Event(name=PLAYED.name, budget=2000), flags="--replace")
    assert len(held()) == 2
    assert PLAYED in held()


def test_players_copies_beside_whole_ones_are_pointed_out(bring, cli, tmp_path):
    bring(character(gm_notes="Cursed"))
    export = ("--library", tmp_path / "library.sqlite", "export", tmp_path / "out")
    cli(*export)
    assert "may have your secrets" in cli(*export, "--for-players").err
