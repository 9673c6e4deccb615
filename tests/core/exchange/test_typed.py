import pytest
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Faction, Option
from escarmouche.alterrag.lists.editing import with_member
from escarmouche.alterrag.lists.legality import judge
from escarmouche.common.errors import InputError
from escarmouche.common.language import set_language
from escarmouche.reports.alterrag.army_text import army_text
from support.files import document
from support.imports import made, pasted

BOOK = """Garde du pont.
10 - 3 - 3/5 - 3/6 - 4/3
Bravoure.
Régulier Lion. Taille moyenne.
15 PA

Ysolde, vigie des brumes.
12,5/20 -4-  4/6 – 4/7 - -6/-
POU=5
TIR=4 Arc long, FOR 3, 20/40/60
Épée. Contre-
attaque, Coup de
maître/2. (Mort-vivant).
Champion adepte d'Achéron. Grande taille. 72 PA
Borne.
- - 0 - 0/1 - -/13 - -/-
FOI=1/0/2
Créature. Très grande taille.
30 PA"""


def library():
    return {"f": Faction(name="Pont", profiles=document("legion").profiles)}


def test_army_book_profiles():
    guard, seer, stone = made(BOOK).profiles
    assert (guard.name, guard.cost, guard.strength, guard.courage, guard.discipline) == (
        "Garde du pont",
        15,
        5,
        4,
        3,
    )
    assert (guard.rank, guard.size, guard.assumed, guard.abilities) == (
        "regular",
        "normal",
        (),
        ("Bravoure",),
    )
    assert (seer.movement, seer.flight, seer.fear, seer.courage, seer.discipline) == (
        12.5,
        20,
        6,
        None,
        None,
    )
    assert (seer.power, seer.aim, seer.status, seer.rank, seer.size, seer.undead, seer.cost) == (
        5,
        4,
        "character",
        "adept",
        "large",
        True,
        72,
    )
    assert seer.abilities == (
        "Arc long, FOR 3, 20/40/60",
        "Épée",
        "Contre-attaque",
        "Coup de maître/2",
        "Mort-vivant",
    )
    assert (stone.movement, stone.defence, stone.resilience, stone.courage) == (
        None,
        None,
        13,
        None,
    )
    assert (stone.faith, stone.size, stone.is_creature) == ("1/0/2", "very-large", True)


def test_a_book_profile_without_a_cost_is_refused():
    with pytest.raises(InputError, match="row 2, AP"):
        made(BOOK.replace("15 PA", ""))


TYPED = """Ma légion
12 Garde du pont @ 180.0 Pts
1 GARDE DU PONT @ 25,0 Pts
   Bannière [10]
10 Arbaletriers du pont @ 180.0 Pts
Total : 385.0 Pts"""


def test_a_near_name_is_offered_and_never_guessed():
    outcome = pasted(TYPED, library())
    army = outcome.draft.army
    assert [[line.count for line in unit.members] for unit in army.units] == [[12, 1], [10]]
    assert army.units[0].members[1].options == (Option("Bannière", 10),)
    assert (army.name, army.faction, judge(army).total) == ("Ma légion", "Pont", 385)
    assert army.profiles[1].attack is None
    assert "Is it Arbalétrier du pont" in " ".join(outcome.warnings)
    written = replace(outcome.source.written, matches={"Arbaletriers du pont": "arbaletrier"})
    chosen = made(TYPED, library(), written=written)
    assert (chosen.profiles[1].id, chosen.units[1].role) == ("arbaletrier", "support")


def test_wrong_prices_and_unread_lines_are_reported():
    warnings = " ".join(
        pasted(TYPED.replace("180.0", "170.0", 1) + "\net un dragon", library()).warnings
    )
    assert "says 170 AP, and the profile gives 180" in warnings
    assert "7 (et un dragon)" in warnings
    with pytest.raises(InputError, match="line 2: No profile has the name “Dragon”"):
        made("10 x Garde du pont\n2 x Dragon", library())


@pytest.mark.parametrize("markup", ["text", "markdown", "bbcode"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_our_own_text_reads_back(markup, language):
    army = replace(
        document("legion"),
        name="1. Légion [b] *du* pont",
        player="Zoé",
        faction="Pont",
        notes="3 × dés",
    )
    options = (Option("Arc : FOR 3, 20/40", 2), Option("Cor", 0))
    army = with_member(army, 0, 0, replace(army.units[0].members[0], options=options))
    set_language(language)
    text = army_text(army, markup)
    set_language("en")
    outcome = pasted(text, library())
    assert (outcome.warnings, outcome.faults) == ([], [])
    set_language(language)
    assert army_text(outcome.draft.army, markup) == text


PROFILE = dict(
    zip(
        ["m", "ws", "bs", "s", "t", "w", "i", "a", "dex", "ld", "int", "cl", "wp", "fel"],
        (4, 33, 25, 3, 4, 7, 20, 1, 29, 29, 18, 29, 29, 0),
        strict=True,
    )
)
HEAD, VALUES = (
    ["M", "WS", "BS", "S", "T", "W", "I", "A", "Dex", "Ld", "Int", "Cl", "WP", "Fel"],
    [str(n or "-") for n in PROFILE.values()],
)
FRENCH = ["M", "CC", "CT", "F", "E", "B", "I", "A", "Dex", "Cd", "Int", "Cl", "FM", "Soc"]
BLOCKS = {
    "aligned": "  ".join(HEAD) + "\n" + "  ".join(VALUES),
    "tabs": "\t".join(FRENCH) + "\n" + "\t".join(VALUES).replace("33", "33%"),
    "markdown": f"| {' | '.join(HEAD)} |\n{'|---' * 14}|\n"
    f"| {' | '.join(VALUES).replace('33', '33♦')} |",
    "wrapped": "\n".join(
        " ".join(part) for part in (FRENCH[:8], VALUES[:8], FRENCH[8:], VALUES[8:])
    ),
    "inline": ", ".join(f"{key} {value}" for key, value in zip(FRENCH, VALUES, strict=True)),
    "one a line": "\n".join(HEAD + VALUES),
    "pairs": "\n".join(f"{key}: {value}" for key, value in zip(HEAD, VALUES, strict=True)),
}


@pytest.mark.parametrize("shape", BLOCKS)
def test_stat_blocks(shape):
    block = f"{BLOCKS[shape]}\n- **Skills:** Dodge Blow, Juggling knives\n"
    block += "Dotations : Caillou, Ficelle.\nHe limps."
    first, second = pasted(f"## Gorbag\n{block}\n\nSnaga\n{block}").documents.values()
    assert (first.name, first.profile, first.notes) == ("Gorbag", PROFILE, "He limps.")
    assert first.skills == ("dodge-blow", "Juggling knives")
    assert [item.name for item in first.gear] == ["Caillou", "Ficelle"]
    assert replace(second, name="Gorbag", race="Gorbag") == first


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "Garde\nCC CT F E Ag Int FM Soc\n31 31 33 41 30 38 30 30\n"
            "A B BF BE M Mag PF PD\n1 12 3 4 4 0 0 0",
            "2: This is a second-edition",
        ),
        ("WS 31%, BS 31%, S 33%, T 41%, Ag 30%, Int 38%", "second-edition"),
        (" ".join(HEAD) + "\n" + " ".join(VALUES[1:]), "line 2: This line has 13 values for 14"),
        (" ".join(HEAD[1:]) + "\n" + " ".join(VALUES), "line 2: This line has 14 values for 13"),
        (" ".join(HEAD[:8]) + "\n" + " ".join(VALUES[:8]), "missing: Dex, Ld"),
        (BLOCKS["aligned"].replace("33", "2D10+20"), "row 2, WS: Expected a whole number"),
    ],
)
def test_blocks_that_are_refused(text, words):
    with pytest.raises(InputError, match=words):
        made(text)


def test_a_book_ability_is_no_rank_and_names_and_costs_may_wrap():
    (card,) = made(
        "Guerrier de la\nbaronnie.\n10 - 3 - 3/5 - 3/6 - 4/3\n"
        "Créature de Ténèbres. Tireur d’\nélite.\n"
        "Champion\nÉlite Lion. Taille moyenne.\n1 250 PA"
    ).profiles
    assert (card.name, card.cost, card.rank, card.status) == (
        "Guerrier de la baronnie",
        1250,
        "elite",
        "character",
    )
    assert len(card.abilities) == 2


@pytest.mark.parametrize(("stated", "total"), [(180, 192), (192, 192), (324, 324)])
def test_a_line_s_cost_says_whether_each_figure_has_its_options(stated, total):
    army = made(f"Ost\n500 PA\nGarde du pont x12 @ {stated} Pts\nPotion [5], Anneau [7]", library())
    assert (army.budget, judge(army).total) == (500, total)


def test_a_sheet_with_its_stages_is_one_character():
    rows = (
        ["", *FRENCH],
        ["Départ", *VALUES],
        ["Plan", "-", "+10", *"-" * 12],
        ["Actuel", "4", "43", *VALUES[2:]],
    )
    text = "Kurt le Borgne\nHumain, 34 ans\n" + "\n".join(map(" ".join, rows))
    (kurt,) = pasted(text).documents.values()
    assert (kurt.name, kurt.race, kurt.profile["ws"]) == ("Kurt le Borgne", "human", 43)
    assert made("Hans : " + BLOCKS["inline"]).name == "Hans"
    with pytest.raises(InputError, match="line 7: This line has 13"):
        made(f"{text}\nHilda {' '.join(VALUES[1:])}")


def test_one_name_at_many_prices_gives_one_short_id_for_each_price():
    prices = [*range(1, 600), 2]
    army = made("\n".join(["Patrol", *(f"1 × Guard: {price} AP" for price in prices)]))
    costs = {profile.id: profile.cost for profile in army.profiles}
    assert [costs[unit.members[0].profile] for unit in army.units] == prices
    assert len(costs) == 599
    assert max(map(len, costs)) == len("guard+599")
