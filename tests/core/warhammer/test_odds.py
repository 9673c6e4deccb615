from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from escarmouche.common.referee import Referee
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.actions import Attack
from escarmouche.warhammer.fight.deciding import decide
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.record import begun, chronicle_of
from escarmouche.warhammer.gear.items import Armour, Item, Missile, Weapon
from escarmouche.warhammer.odds.duel import Duel, duel_odds, variants
from escarmouche.warhammer.rulings import Rulings
from support.files import DATA, document, raw


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        ("ronark.json orc.json", ["--defence", "parry"]),
        ("edrindel.json ronark.json", ["--weapon", "Arc elfique", "--range", "long"]),
    ],
)
def test_the_published_examples(cli, files, flags):
    expected = next(
        each for key, each in raw("expected").items() if key.startswith(f"odds {files}")
    )
    result = cli("odds", *(DATA / name for name in files.split()), *flags, "--json")
    assert result.json["wounds"] == expected["wounds"]


def enumerated(skill, strength, toughness, full, body, *, parry, doubled, arrow, head):
    """Every throw, from the rule text and with none of the program's functions."""
    wounds, bands, broken = Counter(), Counter(), Fraction(0)
    chance = skill - 20 * head
    places = Counter(
        None if roll > chance else not head and 56 <= (int(f"{roll % 100:02}"[::-1]) or 100) <= 80
        for roll in range(1, 101)
    )
    test = Fraction(min(100, skill), 100)
    dice = [(face, Fraction(1, 8), False) for face in range(1, 8)] + [(8, (1 - test) / 8, arrow)]
    dice += [(8 + face, test / 64, False) for face in range(1, 9)]
    guard = Fraction(0 if doubled or arrow else parry, 100)
    parries = [(0, 1 - guard), *((face, guard / 6) for face in range(1, 7))]
    for (on_body, count), (rolled, p, snaps), (off, q) in product(places.items(), dice, parries):
        margin, weight = rolled + strength - off - toughness, Fraction(count, 100) * p * q
        armour = {"leather": margin <= 2, "mail": 1, "plate": 2}[body] if on_body else 0
        is_stopped = on_body is None or (arrow and on_body and body == "plate")
        dealt = 0 if is_stopped else max(0, margin - armour) * (2 if doubled else 1)
        wounds[dealt] += weight
        bands[min(5, dealt // -(-full // 5))] += weight
        broken += weight * (snaps and on_body is not None)
    return +wounds, [bands[fifths] for fifths in (2, 3, 4, 5)], broken


@given(
    st.integers(0, 110),
    st.integers(1, 8),
    st.integers(1, 8),
    st.integers(1, 30),
    st.sampled_from(["leather", "mail", "plate"]),
    st.sampled_from([0, 35]),
    st.sampled_from(["plain", "doubled", "arrow", "head"]),
)
def test_the_odds_equal_a_brute_force_enumeration(
    skill, strength, toughness, full, body, parry, how
):
    orc = document("orc")
    bow = Item(name="Bow", missile=Missile(type="bow", strength=strength))
    sword = Item(name="Sword", weapon=Weapon())
    attacker = replace(
        orc,
        profile=orc.profile | {"ws": skill, "bs": skill, "s": strength},
        gear=(bow if how == "arrow" else sword,),
    )
    armour = Item(name="Coat", armour=Armour(material=body, covers=("body",)))
    defender = replace(
        orc, profile=orc.profile | {"ws": parry, "t": toughness, "w": full}, gear=(sword, armour)
    )
    odds = duel_odds(
        Duel(
            attacker,
            defender,
            aim="head" if how == "head" else None,
            defence="parry",
            unopposed=how == "doubled",
        )
    )
    flags = {key: how == key for key in ("doubled", "arrow", "head")}
    expected = enumerated(skill, strength, toughness, full, body, parry=parry, **flags)
    assert (odds.wounds, list(odds.criticals.values()), odds.broken_bow) == expected


@pytest.mark.parametrize(
    ("defence", "rulings"),
    [
        ("parry", Rulings()),
        ("dodge", Rulings(fifths="entered")),
        ("parry", Rulings(parry="blocks")),
    ],
)
def test_seeded_blows_of_the_real_engine_agree(defence, rulings):
    ronark, elf, trials = replace(document("ronark"), rulings=rulings), document("edrindel"), 4_000
    fighters = (
        Fighter(label="R", side="1", x=0, y=0, facing="S", character=ronark),
        Fighter(label="E", side="2", x=0, y=1, facing="N", character=elf, defence=defence),
    )
    state = chronicle_of(begun(Encounter(name="x", fighters=fighters, rulings=rulings))).state
    referee, seen = Referee(Random(1)), Counter()
    for _ in range(trials):
        events = decide(state, Attack("R", "E", free=True), referee)
        seen[sum(each.wounds for each in events if isinstance(each, ev.Damaged))] += 1
        seen.update(
            f"band {(each.number - 1) // 4}"
            for each in events
            if isinstance(each, ev.CriticalTaken)
        )
    odds = duel_odds(Duel(ronark, elf, defence=defence))
    bands = {f"band {at}": chance for at, chance in enumerate(odds.criticals.values())}
    assert seen.keys() <= {*odds.wounds, *bands}
    for key, chance in {**odds.wounds, **bands}.items():
        assert abs(seen[key] - trials * chance) <= 4 * (trials * chance * (1 - chance)) ** 0.5 + 1


def test_more_armour_never_helps_the_attacker():
    duel = Duel(document("ronark"), document("orc"))
    wounding = [duel_odds(each).wounding for _, each in variants(duel, "armour")][1:]
    assert wounding == sorted(wounding, reverse=True) and wounding[0] > wounding[-1]


def test_impossible_requests_are_explained(cli):
    files = DATA / "edrindel.json", DATA / "orc.json"
    assert "Épée, Arc elfique" in cli("odds", *files, "--weapon", "Hache").err
    assert "cannot be aimed" in cli("odds", *files, "--weapon", "arc elfique", "--aim", "head").err
    assert "is ignored" in cli("odds", *files, "--defence", "dodge").err
    assert cli("odds", DATA / "legion.json", files[1]).status == 2
