"""What we write, we read back the same."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Faction, Option, Profile
from escarmouche.alterrag.lists.army import Army, Member, Unit
from escarmouche.alterrag.lists.legality import judge
from escarmouche.alterrag.terms import ARMY_TYPES, FORMATIONS, ROLES, SIZES
from escarmouche.common.language import speaking
from escarmouche.common.text import bare
from escarmouche.documents.codec import encode
from escarmouche.exchange.reading import read_file
from escarmouche.exchange.spreadsheets.writing import entry_grid, profile_grid, write_table
from escarmouche.reports.alterrag.army_text import army_text
from escarmouche.warhammer.content.catalogue import shipped
from escarmouche.warhammer.scores import ALL_SCORES
from support.builders import character
from support.imports import made, pasted

WORDS = [
    "garde",
    "d’élite",
    "Œil-de-lynx",
    "l'Ancien",
    "(2)",
    "No.7",
    "A&B",
    "*",
    "<b>",
    "x",
    "Total",
    "à",
    "cheval,",
    "[b]",
    "100%",
    "=1+1",
    '"Bo"',
    "pts",
    "Notes",
    "Salut",
    "Allies",
]
LANGUAGES = st.sampled_from(["en", "fr"])
RATINGS = st.none() | st.integers(0, 20)


def names(words=WORDS):
    first = st.sampled_from(["Archer", "Épéiste", "Loup-garou", "Ærin"])
    return st.builds(
        lambda head, rest: " ".join([head, *rest, "roux"]),
        first,
        st.lists(st.sampled_from(words), max_size=3),
    )


@st.composite
def cards(draw):
    found = draw(st.lists(names(), min_size=1, max_size=4, unique_by=bare))
    options = st.builds(
        Option, names([each for each in WORDS if "," not in each]), st.integers(0, 40)
    )
    return tuple(
        Profile(
            id=f"card {at}",
            name=name,
            cost=draw(st.integers(1, 400)),
            size=draw(st.sampled_from(list(SIZES))),
            movement=draw(st.sampled_from([None, 10, 12.5])),
            **{key: draw(RATINGS) for key in ("attack", "strength", "aim", "discipline")},
            abilities=tuple(draw(st.lists(names(), max_size=2, unique=True))),
            options=tuple(
                draw(st.lists(options, max_size=2, unique_by=lambda each: bare(each.name)))
            ),
        )
        for at, name in enumerate(found)
    )


@st.composite
def armies(draw):
    profiles = draw(cards())

    def member(card):
        options = tuple(each for each in card.options if draw(st.booleans()))
        return Member(profile=card.id, count=draw(st.integers(1, 60)), options=options)

    def unit():
        chosen = draw(
            st.lists(
                st.sampled_from(profiles), min_size=1, max_size=3, unique_by=lambda each: each.id
            )
        )
        first, *others = map(member, chosen)
        return Unit(
            name=draw(names()),
            role=draw(st.sampled_from(list(ROLES))),
            formation=draw(st.sampled_from(list(FORMATIONS))),
            members=(
                replace(first, count=1, leader=True) if draw(st.booleans()) else first,
                *others,
            ),
        )

    return Army(
        name=draw(names()),
        player="Aude",
        faction="Gué",
        budget=draw(st.integers(100, 5000)),
        army_type=draw(st.sampled_from(list(ARMY_TYPES))),
        notes=draw(st.just("") | names()),
        profiles=profiles,
        units=tuple(unit() for _ in range(draw(st.integers(1, 4)))),
    )


def units(army):
    """One that is named after its troop reads back with no name of its own."""
    return [
        replace(unit, name=shown.name)
        for unit, shown in zip(army.units, judge(army).units, strict=True)
    ]


@settings(max_examples=100)
@given(armies(), st.sampled_from(["text", "markdown", "bbcode"]), LANGUAGES, LANGUAGES)
def test_a_list_s_text(army, markup, written_in, read_in):
    with speaking(written_in):
        text = army_text(army, markup, secrets=True)
    with speaking(read_in):
        outcome = pasted(text, {"faction": Faction(name="Gué", profiles=army.profiles)})
    again = outcome.draft.army
    assert (outcome.faults, outcome.source.written.unread) == ([], ())
    for key in ("name", "player", "budget", "army_type", "notes"):
        assert getattr(again, key) == getattr(army, key)
    assert units(again) == units(army)
    assert judge(again).total == judge(army).total


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@settings(max_examples=30)
@given(profiles=cards(), language=LANGUAGES)
def test_a_faction_s_table(tmp_path_factory, suffix, profiles, language):
    with speaking(language):
        write_table(
            path := tmp_path_factory.mktemp("table") / f"cards.{suffix}", profile_grid(profiles)
        )
    assert read_file(path).document.profiles == profiles


@pytest.mark.parametrize("table", ["creatures", "careers", "gear"])
@settings(max_examples=5)
@given(data=st.data(), language=LANGUAGES)
def test_a_warhammer_table_changes_no_entry(tmp_path_factory, table, data, language):
    keys = data.draw(
        st.lists(st.sampled_from(list(shipped(table))), min_size=10, max_size=20, unique=True)
    )
    with speaking(language):
        path = tmp_path_factory.mktemp("table") / "entries.csv"
        write_table(path, entry_grid(map(shipped(table).get, keys), table))
        assert getattr(read_file(path).document, table) == ()


@given(
    st.text(min_size=1, max_size=30).filter(str.isprintable).filter(str.strip),
    st.text(max_size=60),
    st.fixed_dictionaries(dict.fromkeys(ALL_SCORES, st.integers(0, 999))),
)
def test_a_character_s_file(name, notes, scores):
    sheet = character(name=name.strip(), notes=notes, scores=scores)
    assert made(encode(sheet).decode()) == sheet
