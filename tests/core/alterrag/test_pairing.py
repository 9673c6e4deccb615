"""Whole events, played with draws, drops and restarts, and small ones against brute force."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from escarmouche.alterrag.tournament import running
from escarmouche.alterrag.tournament.concessions import concessions
from escarmouche.alterrag.tournament.event import Player
from escarmouche.alterrag.tournament.pairing import next_round
from escarmouche.alterrag.tournament.rounds import Extras, Pairing, Scoring
from escarmouche.alterrag.tournament.standings import standings
from escarmouche.common.errors import InputError
from escarmouche.documents.codec import decode, encode
from support.tournament import event_of, with_player


def entrants(count, random):
    return [
        Player(
            name=f"P{n}",
            club=random.choice(["", "Wolves", "wolves", "Owls"]),
            faction=random.choice(["", "Lion", "Acheron", "Wolfen"]),
        )
        for n in range(count)
    ]


def played_out(event, random):
    for at, game in enumerate(event.rounds[-1].games):
        if not game.is_bye:
            text = (
                "f 0"
                if random.random() < 0.05
                else f"{random.randint(0, 3)} {random.randint(0, 3)}"
            )
            event = running.with_result(event, len(event.rounds) - 1, at, running.read_result(text))
    return event


def days(count, rounds, seed, **terms):
    """Each event as it stands before a draw, with that draw."""
    random = Random(seed)
    event = replace(event_of(entrants(count, random)), **terms)
    for _ in range(rounds):
        yield event, (drawn := next_round(event, str(seed)))
        event = played_out(running.with_new_round(event, drawn), random)
        player = random.choice(event.players)
        if random.random() < 0.5 and (
            player.dropped or sum(p.is_playing for p in event.players) > 3
        ):
            event = with_player(event, player.name, dropped=not player.dropped)
        event = decode(encode(event))


def pairs_of(*rounds):
    return [frozenset(game.players) for each in rounds for game in each.games]


def every_round(keys):
    if len(keys) < 2:
        yield [frozenset(keys)] * len(keys)
        return
    if len(keys) % 2:
        yield from ([frozenset(keys[:1]), *rest] for rest in every_round(keys[1:]))
    for other in keys[1:]:
        for rest in every_round([key for key in keys[1:] if key != other]):
            yield [frozenset((keys[0], other)), *rest]


def cost_in(event):
    records, earlier = (
        {each.id: each for each in standings(event)},
        Counter(pairs_of(*event.rounds)),
    )

    def cost(pairs):
        games = [[records[key] for key in pair] for pair in pairs if len(pair) == 2]
        byes = [pair for pair in pairs if len(pair) == 1]
        return (
            sum(pair in earlier for pair in pairs if len(pair) == 2),
            sum(earlier[pair] for pair in byes),
            -sum(records[key].rank for (key,) in byes),
            sum((a.points - b.points) ** 2 for a, b in games),
            sum(a.player.club.lower() == b.player.club.lower() != "" for a, b in games)
            * (len(event.rounds) < 2),
            sum(a.player.faction == b.player.faction != "" for a, b in games),
        )

    return cost


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("count", range(4, 10))
def test_a_small_draw_is_as_good_as_brute_force(count, seed):
    scoring = Scoring(win=1, draw=0.5) if seed % 2 else Scoring()
    for event, drawn in days(count, count + 1, seed, scoring=scoring):
        cost, here = cost_in(event), [each.name for each in event.players if each.is_playing]
        assert cost(pairs_of(drawn)) == min(map(cost, every_round(here)))
        said = Counter(
            each.kind
            for each in concessions(running.with_new_round(event, drawn), len(event.rounds))
        )
        rematches, byes, _, _, clubs, factions = cost(pairs_of(drawn))
        assert (said["rematch"], said["second-bye"], said["club"], said["faction"]) == (
            rematches,
            bool(byes),
            clubs,
            factions,
        )


@pytest.mark.parametrize("count", range(4, 66))
def test_a_whole_event_seats_everyone_once_a_round(count):
    for event, drawn in days(count, min(5, count // 3 + 1), count):
        seated = sorted(key for game in drawn.games for key in game.players)
        assert seated == sorted(each.name for each in event.players if each.is_playing)
        assert not set(pairs_of(drawn)) & set(pairs_of(*event.rounds))
        tables = [game.table for game in drawn.games if not game.is_bye]
        assert tables == list(range(1, len(seated) // 2 + 1))
        found = concessions(running.with_new_round(event, drawn), len(event.rounds))
        assert all(each.reason for each in found)
        assert count < 24 or "table" not in {each.kind for each in found}


def test_a_seed_repeats_a_draw():
    event = event_of([Player(name=f"P{n}") for n in range(12)])
    assert next_round(event, "a") == next_round(event, "a")
    assert len({frozenset(pairs_of(next_round(event, seed))) for seed in "abcde"}) == 5


def sentences(event):
    event = running.with_new_round(event, next_round(event, "1"))
    return [str(each) for each in concessions(event, len(event.rounds) - 1) if each.kind != "table"]


def test_the_bye_and_a_gap_are_explained():
    assert sentences(event_of("ABCDE", "A B 9 0, C D 2 1, E")) in (
        [
            f"{high} (3) meets D (0), who has fewer points. "
            "An odd number of players have 3 or more.",
            "B has the bye. It goes to the lowest player who has had none.",
        ]
        for high in "AE"
    )


def test_when_everyone_has_met_it_says_so_and_gives_the_best():
    said = sentences(event_of("ABCD", "A B 1 0, C D 1 0", "A C 1 0, B D 1 0", "A D 1 0, B C 1 0"))
    assert (
        "A and B already met in round 1. No round without a rematch exists. This is the best."
        in said
    )


def test_missing_results_are_named_by_table():
    with pytest.raises(InputError, match=r"Round 1: Results are missing at these tables: 1, 3\."):
        next_round(event_of("ABCDEF", "A B, C D 1 0, E F"), "1")


def test_a_spare_only_plays_to_avoid_a_bye_and_is_not_ranked():
    event = with_player(event_of("ABCS", "A B 1 0, C S 1 0"), "S", spare=True)
    assert set(pairs_of(next_round(event, "1"))) == {frozenset("AC"), frozenset("BS")}
    assert [each.id for each in standings(event)] == ["A", "C", "B"]
    assert pairs_of(next_round(with_player(event, "B", arrival="late"), "1")) == [frozenset("AC")]


def test_painting_does_not_move_a_player_in_the_draw():
    event = with_player(event_of("ABCD", "A B 1 0, C D 1 0"), "D", extras=Extras(painting=10))
    assert standings(event)[0].id == "D"
    assert set(pairs_of(next_round(event, "1"))) == {frozenset("AC"), frozenset("BD")}


def round_robin(count, between=lambda event: event):
    event, random = (
        replace(event_of("ABCDEFGHI"[:count]), pairing=Pairing(system="round-robin")),
        Random(1),
    )
    with pytest.raises(InputError, match="the round robin is over"):
        for _ in range(30):
            event = between(event)
            event = played_out(running.with_new_round(event, next_round(event, "1")), random)
    return event


@pytest.mark.parametrize("count", range(3, 10))
def test_a_round_robin_has_each_pair_once_in_the_fewest_rounds(count):
    event, names = round_robin(count), "ABCDEFGHI"[:count]
    expected = [*combinations(names, 2), *names * (count % 2)]
    assert Counter(pairs_of(*event.rounds)) == Counter(map(frozenset, expected))
    assert len(event.rounds) == count - 1 + count % 2


def test_a_round_robin_makes_up_a_latecomers_game_and_outlives_a_drop():
    def between(event):
        event = with_player(event, "A", arrival="present" if event.rounds else "late")
        return with_player(event, "F", dropped=len(event.rounds) >= 2)

    met = Counter(pairs_of(*round_robin(6, between).rounds))
    assert {met[frozenset(pair)] for pair in combinations("ABCDE", 2)} == {1}


def test_nobody_gains_a_game_from_a_drop_and_a_return():
    event = round_robin(6, lambda event: with_player(event, "B", dropped=len(event.rounds) == 1))
    assert {len(each.results) for each in standings(event)} == {5}
