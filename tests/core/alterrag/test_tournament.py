import datetime
import zipfile
from collections import Counter

import pytest
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Faction, Option, Profile
from escarmouche.alterrag.lists.army import Rulings
from escarmouche.alterrag.lists.editing import with_each_member
from escarmouche.alterrag.lists.fingerprint import fingerprint, frozen
from escarmouche.alterrag.tournament import desk
from escarmouche.alterrag.tournament.checking import entered, judge_at
from escarmouche.alterrag.tournament.event import Player, Submission, with_faction
from escarmouche.alterrag.tournament.verdicts import verdict_on, waiver
from escarmouche.common.errors import InputError
from escarmouche.common.progress import CancelledError
from escarmouche.common.vocabulary import Term
from escarmouche.exchange.reading import read_file
from escarmouche.exchange.recognition import sources_in_text
from escarmouche.exchange.submissions import read_submissions
from escarmouche.printing.alterrag.list_parts import list_parts
from escarmouche.printing.pdf import document_part, print_documents, print_parts
from escarmouche.reports.alterrag.army_text import army_text
from escarmouche.reports.alterrag.event import reply
from support.catalogues import ROSTER
from support.files import DATA, document
from support.imports import made
from support.tournament import army_of, cheapened, fill_folder

EVENT = document("event")


def codes(judgement):
    return [each.code for each in judgement.violations]


def sent(army):
    return Submission(file="a.json", army=army)


def typed(text, event=EVENT):
    return verdict_on(Submission(file="a.txt", written=sources_in_text(text)[0].written), event)


def test_everything_is_recomputed_from_the_event():
    judgement = judge_at(
        EVENT, cheapened(army_of("Zoé", 11, budget=2000, rulings=Rulings(percent_base="spent")))
    )
    assert (judgement.total, codes(judgement)) == (1008, ["over-budget", "profile-altered"])
    assert "AP: 15 → 12" in str(judgement.violations[1].message)
    assert [each.code for each in judgement.warnings][:2] == ["event-terms"] * 2
    assert judge_at(replace(EVENT, profiles=()), cheapened(army_of("Zoé"))).total == 909


def test_only_fielded_profiles_count_and_a_namesake_is_still_unknown():
    army = army_of("Zoé")
    assert judge_at(
        EVENT, replace(army, profiles=(*army.profiles, Profile(id="x", name="X", cost=1)))
    ).is_legal
    own = replace(
        army,
        profiles=tuple(
            replace(card, id=card.id.replace("garde", "mine")) for card in army.profiles
        ),
    )
    own = with_each_member(
        own, lambda line: replace(line, profile=line.profile.replace("garde", "mine"))
    )
    assert codes(judge_at(EVENT, own)) == ["profile-unknown"]
    assert judge_at(EVENT, entered(own, EVENT)).is_legal


def test_an_official_option_has_its_official_price():
    option = army_of("Zoé").units[0].members[1].options[0]
    cards = tuple(
        replace(card, options=(Option(option.name, option.cost + 5),)) for card in EVENT.profiles
    )
    judgement = judge_at(replace(EVENT, profiles=cards), army_of("Zoé"))
    assert (judgement.total, codes(judgement)) == (995, ["profile-altered"])


def test_two_factions_with_one_id_both_become_official():
    one, other = (
        Faction(name=name, profiles=(Profile(id="a", name=name, cost=1),)) for name in "XY"
    )
    event = with_faction(with_faction(with_faction(replace(EVENT, profiles=()), one), other), one)
    assert {
        name: [card.name for card in each.profiles] for name, each in event.as_factions().items()
    } == {"X": ["X"], "Y": ["Y"]}


def test_a_fingerprint_follows_the_contents_and_never_the_version():
    army = document("legion")
    assert fingerprint(army) == "3NHP-CFII"
    assert (
        fingerprint(frozen(replace(army, name="Other", notes="x"), datetime.date.min))
        == "3NHP-CFII"
    )
    others = (army_of("Zoé"), army_of("Zoé", 9), cheapened(army), replace(army, budget=1001), army)
    assert len(set(map(fingerprint, others))) == 5


def test_typed_lists_and_rosters():
    text = army_text(army_of("Zoé"))
    assert typed(text).status == "legal"
    assert codes(typed(text.replace("Garde du pont: 240", "Garde du pont: 224")).judgement) == [
        "profile-altered"
    ]
    assert "profile-unknown" in codes(
        typed(text.replace("Lancier des marches", "Dragon")).judgement
    )
    for doubtful in (
        text + "\net un dragon",
        text.replace("× Garde du", "× Gardes du"),
        text[: text.index("4. ")],
    ):
        assert typed(doubtful).status == "not-checked"
    assert typed(text, replace(EVENT, profiles=())).status == "not-checked"
    official = replace(
        EVENT, profiles=tuple(replace(card, cost=16) for card in made(ROSTER).profiles)
    )
    assert (
        typed(ROSTER, official).judgement.total,
        "profile-altered" in codes(typed(ROSTER, official).judgement),
    ) == (197, True)


def test_an_exception_covers_its_breach_and_no_other():
    submission = sent(army_of("Zoé", 11))
    (breach,) = verdict_on(submission, EVENT).breaches
    excepted = replace(submission, waivers=(waiver(breach, "Eight points"),))
    assert (verdict_on(excepted, EVENT).status, verdict_on(excepted, EVENT).reason) == (
        "excepted",
        "Eight points",
    )
    assert verdict_on(excepted, replace(EVENT, budget=999)).status == "illegal"


@pytest.mark.parametrize(
    ("file", "owner"),
    [
        ("martin.txt", "Martin"),
        ("Liste de Martin v2 (2000 PA).txt", "Martin"),
        ("martin_durand.txt", ""),
        ("lea-roux-pour-samedi.txt", "Léa Roux"),
        ("paul.txt", ""),
        ("paul morel.txt", "Paul Morel"),
        ("martin et lea roux.txt", ""),
    ],
)
def test_a_list_that_names_nobody_only_goes_to_a_sure_owner(file, owner):
    event = desk.with_players(EVENT, desk.read_players("Martin\nLéa Roux\nPaul\nPaul Morel"))
    event = desk.received(event, [Submission(file=file, army=army_of(""))])
    assert [each.name for each in event.players if each.versions] == [owner]


def test_namesakes_and_resubmissions_overwrite_nothing():
    first, again, other = (
        army_of("Paul"),
        army_of("PAUL", 9),
        replace(army_of("Paul"), name="Ost", faction="Collines"),
    )
    event = desk.received(EVENT, map(sent, (first, other, again)))
    assert [[each.army for each in player.versions] for player in event.players] == [
        [first, again],
        [other],
    ]
    assert desk.player_labels(event.players) == ["Paul (1)", "Paul (2)"]
    for _ in range(2):
        event = desk.with_players(
            event, desk.read_players("Joueur\n1. Paul\n2. paul\n3. Nils\tOst")
        )
    assert [(each.name, each.faction) for each in event.players[2:]] == [("Nils", "Ost")]
    moved = desk.given_to(event.players, 0, 1, 2)
    assert [each.submission.army for each in moved] == [first, other, again]


@pytest.mark.parametrize(
    ("language", "words"), [("en", "is not legal"), ("fr", "n’est pas légale")]
)
def test_a_reply_gives_the_breaches_and_a_repair(language, words):
    text = reply(EVENT, Player(name="Zoé", versions=(sent(army_of("Zoé", 11)),)), language)
    assert words in text and "1008 / 1000" in text
    assert {"en": "Legal list", "fr": "Liste légale"}[language] in text


def test_a_pdf_carries_its_list_but_not_for_an_opponent(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(content := print_documents([army_of("Zoé")]).content)
    assert read_file(path).document == army_of("Zoé")
    for bad, words in (
        (content[: len(content) // 2], "cut off"),
        (
            print_parts(list_parts(army_of("Zoé"), opponent=True)).content,
            "carries no sheet and no list",
        ),
    ):
        path.write_bytes(bad)
        with pytest.raises(InputError, match=words):
            read_file(path)


def test_long_work_stops_when_cancelled(tmp_path):
    def cancel(done, _):
        if done == 2:
            raise CancelledError

    with pytest.raises(CancelledError):
        read_submissions([fill_folder(tmp_path)], cancel)
    with pytest.raises(CancelledError):
        print_parts([document_part(army_of("Zoé"))] * 3, progress=cancel)


def test_the_command_checks_a_folder(cli, tmp_path):
    result = cli("check", fill_folder(tmp_path / "lists"), "--event", DATA / "event.json", "--json")
    assert result.status == 2
    assert Counter(each["verdict"] for each in result.json) == {
        "legal": 27,
        "illegal": 3,
        "not-checked": 2,
    }
    assert (
        "[profile-altered]"
        in cli("check", tmp_path / "lists/cheap.json", "--event", DATA / "event.json").out
    )
    assert cli("check", tmp_path / "lists", "--event", DATA / "legion.json").status == 2
    assert cli("show", DATA / "event.json", "--json").json["max_independents_cost"] == 300


def test_each_typed_line_is_a_unit_and_doubtful_figures_are_not_checked():
    text = (
        "12 Garde du pont @ 180 Pts\n4 Lancier des marches @ 192 Pts\n4 Lancier des marches (48 PA)"
    )
    assert codes(typed(text).judgement) == ["cavalry-type-limit", "shock-support-outnumber-core"]
    assert "Golem" in typed(f"{text}\nGolem de vase [55]").doubt
    assert typed("Ost\n1. Gardes x3\n10 x Garde du pont : 150 PA").status == "not-checked"


def test_a_misspelt_option_is_not_free_and_an_event_allows_no_allies():
    option = army_of("Zoé").units[0].members[1].options[0]
    cards = tuple(
        replace(card, options=(Option(f"{option.name}s", 30),)) for card in EVENT.profiles
    )
    assert verdict_on(sent(army_of("Zoé")), replace(EVENT, profiles=cards)).status == "not-checked"
    event = with_faction(EVENT, Faction(name="X", profiles=EVENT.profiles[:2]))
    event = with_faction(event, Faction(name="Y", profiles=EVENT.profiles[2:]))
    assert verdict_on(sent(army_of("Zoé")), event).reason.startswith("Allies: 395 (max. 0).")


def test_only_a_newer_readable_list_takes_over():
    first, second = (replace(sent(army_of("Zoé", count)), modified=count) for count in (8, 9))
    late = (
        replace(first, modified=20),
        replace(sent(army_of("Zoé", 7)), modified=7),
        Submission(file="Zoé.jpg", problem=Term("No")),
    )
    (player,) = desk.received(EVENT, (first, second, *late)).players
    assert (len(player.versions), player.submission) == (5, second)


def test_one_bad_member_hides_no_other(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("cut.json", "{")
        archive.writestr("good.txt", army_text(army_of("Zoé")))
    assert [verdict_on(each, EVENT).status for each in read_submissions([path])] == [
        "not-checked",
        "legal",
    ]
    with pytest.raises(InputError, match=r"a\.zip, cut\.json"):
        read_file(path)
