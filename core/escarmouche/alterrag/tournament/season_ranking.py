"""One ranking of players, clubs and factions over several events."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, permutations
from operator import attrgetter

from escarmouche.alterrag.catalogue.offers import Exact
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.season import Season, Spelling, with_spellings
from escarmouche.alterrag.tournament.standings import standings
from escarmouche.alterrag.tournament.verdicts import fielded_faction
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import bare, fold, sort_key, without_address

_SHORTEST_DOUBTED, _LONGEST_COMPARED = 4, 60
_NAME = attrgetter("name")
# Past these, a likeness says nothing, and comparing them all would take too long.
_MOST_ALIKE, _MOST_SHARING_A_WORD = 12, 30


@dataclass(frozen=True, slots=True)
class Showing:
    """One player's day. `event` is a place among the season's."""

    event: int
    name: str
    club: str
    faction: str
    points: Exact


@dataclass(eq=False)
class Entrant:
    """A player, a club or a faction. Only the `counted` showings give it points."""

    name: str
    showings: list[Showing]
    counted: list[Showing]
    rank: int = 0

    @property
    def points(self) -> Exact:
        return sum(each.points for each in self.counted)

    @property
    def events(self) -> set[int]:
        return {each.event for each in self.showings}


@dataclass(frozen=True, slots=True)
class Ranking:
    """`doubts` are the pairs of players who may be one."""

    players: list[Entrant]
    clubs: list[Entrant]
    factions: list[Entrant]
    doubts: list[tuple[Entrant, Entrant]]


def _key(name: str) -> str:
    return bare(name) or name


def _with_club(name: str, club: str) -> str:
    return f"{name} ({club})"


def _showings(events: Sequence[Event], spellings: Sequence[Spelling]) -> list[Showing]:
    """A name that two players bear at one event is told apart by club, and else by number."""
    days = [[each for each in standings(event) if each.results] for event in events]
    names = [[_key(without_address(each.player.own_name)) for each in day] for day in days]
    shared = {name for day in names for name, count in Counter(day).items() if count > 1}
    apart = {_key(name) for each in spellings if not each.same for name in (each.one, each.other)}
    players = (each.player for day in days for each in day)
    shared |= {
        _key(e.own_name)
        for e in players
        if e.club and _key(_with_club(e.own_name, e.club)) in apart
    }
    showings = []
    for at, (event, day) in enumerate(zip(events, days, strict=True)):
        seen = Counter[str]()
        for record in sorted(day, key=lambda each: sort_key(each.label)):
            name, club = without_address(record.player.own_name), record.player.club
            name = _with_club(name, club) if club and _key(name) in shared else name
            seen[_key(name)] += 1
            name = f"{name} ({seen[_key(name)]})" if seen[_key(name)] > 1 else name
            showings.append(
                Showing(at, name, club, fielded_faction(event, record.player), record.points)
            )
    return showings


def _grouped(
    showings: Iterable[Showing], name_of: Callable[[Showing], str]
) -> dict[str, list[Showing]]:
    groups = defaultdict(list)
    for each in filter(name_of, showings):
        groups[_key(name_of(each))].append(each)
    return dict(groups)


def _ranked(
    groups: Iterable[list[Showing]], name_of: Callable[[Showing], str], best: int | None = None
) -> list[Entrant]:
    """Each goes by its most frequent spelling, or else by its first. Equal points share a rank."""
    entrants = [
        Entrant(
            Counter(map(name_of, sorted(group, key=attrgetter("event")))).most_common(1)[0][0],
            group,
            sorted(group, key=attrgetter("points"), reverse=True)[:best],
        )
        for group in groups
    ]
    entrants.sort(key=lambda each: (-each.points, sort_key(each.name)))
    for at, each in enumerate(entrants):
        each.rank = (
            entrants[at - 1].rank if at and entrants[at - 1].points == each.points else at + 1
        )
    return entrants


def _never_met(one: Sequence[Showing], other: Sequence[Showing]) -> bool:
    """Two who came to the same event are never one player."""
    return {each.event for each in one}.isdisjoint(each.event for each in other)


def _joined(
    groups: dict[str, list[Showing]],
    spellings: Iterable[Spelling],
    name_of: Callable[[Showing], str],
    may_join: Callable[[list[Showing], list[Showing]], bool],
) -> list[list[Showing]]:
    for each in (each for each in spellings if each.same):
        one, other = groups.get(_key(each.one)), groups.get(_key(each.other))
        if one and other and one is not other and may_join(one, other):
            one += other
            groups |= {_key(name_of(showing)): one for showing in other}
    return list({id(group): group for group in groups.values()}.values())


def _likenesses(name: str) -> Iterator[tuple[str, str]]:
    """What a name shares with those that may be a slip for it, or a short form of it."""
    letters, digits = re.sub(r"\d", "", _key(name))[:_LONGEST_COMPARED], re.sub(r"\D", "", name)
    yield "order", "".join(sorted(_key(name)))
    if len(letters) >= _SHORTEST_DOUBTED:
        yield from ((digits, letters[:at] + letters[at + 1 :]) for at in range(len(letters) + 1))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))[:8]


def _is_short_for(short: Sequence[str], long: Sequence[str]) -> bool:
    """Each of its words is one of the other's, the start of one, or several initials."""
    others = [word for word in long if word not in short]
    initials = "".join(word[0] for word in others)
    return all(
        word in long
        or (word.isalpha() and (word in initials or any(e.startswith(word) for e in others)))
        for word in short
    )


def _in_two_clubs(
    players: Sequence[Entrant], spellings: Iterable[Spelling]
) -> Iterator[tuple[Entrant, Entrant]]:
    """One name in two clubs counts as one player who has moved, until the user says otherwise."""
    settled = [{_key(each.one), _key(each.other)} for each in spellings]
    for player in (each for each in players if len({_key(e.name) for e in each.showings}) == 1):
        clubs = _grouped(player.showings, attrgetter("club")).values()
        halves = [Entrant(_with_club(player.name, each[0].club), each, each) for each in clubs]
        yield from (
            pair for pair in pairwise(halves) if {_key(e.name) for e in pair} not in settled
        )


def _doubts(
    players: Sequence[Entrant], spellings: Sequence[Spelling]
) -> list[tuple[Entrant, Entrant]]:
    by_name = {_key(showing.name): each for each in players for showing in each.showings}
    settled = {frozenset(by_name.get(_key(name)) for name in (e.one, e.other)) for e in spellings}
    alike: dict[object, dict[Entrant, None]] = defaultdict(dict)
    by_word: dict[str, dict[Entrant, str]] = defaultdict(dict)
    for each in players:
        for name in {showing.name for showing in each.showings}:
            for likeness in _likenesses(name):
                alike[likeness][each] = None
            for word in (word for word in _words(name) if len(word) > 2):
                by_word[word][each] = name
    for group in (each for each in by_word.values() if len(each) <= _MOST_SHARING_A_WORD):
        for (one, long), (other, short) in permutations(group.items(), 2):
            if _is_short_for(_words(short), _words(long)):
                alike[one, other] = {one: None, other: None}
    pairs = {
        frozenset(pair)
        for group in alike.values()
        if len(group) <= _MOST_ALIKE
        for pair in combinations(group, 2)
    }
    ordered = (sorted(pair, key=lambda each: (each.rank, each.name)) for pair in pairs - settled)
    doubts = [(one, other) for one, other in ordered if one.events.isdisjoint(other.events)]
    doubts += _in_two_clubs(players, spellings)
    return sorted(doubts, key=lambda pair: [sort_key(each.name) for each in pair])


def season_ranking(
    events: Sequence[Event], best: int | None = None, spellings: Sequence[Spelling] = ()
) -> Ranking:
    """A club or a faction has the points that count for its players."""
    players = _ranked(
        _joined(_grouped(_showings(events, spellings), _NAME), spellings, _NAME, _never_met),
        attrgetter("name"),
        best,
    )
    counted = [showing for each in players for showing in each.counted]
    clubs, factions = (
        _ranked(_joined(_grouped(counted, of), spellings, of, lambda *_: True), of)
        for of in (attrgetter("club"), attrgetter("faction"))
    )
    return Ranking(players, clubs, factions, _doubts(players, spellings))


def as_one_player(season: Season, players: Sequence[Entrant]) -> Season:
    if len(players) < 2:
        raise InputError(Message("Select the rows that are one player."))
    for one, other in combinations(players, 2):
        if not one.events.isdisjoint(other.events):
            raise InputError(
                Message(
                    "{one} and {other} played at the same event.", one=one.name, other=other.name
                )
            )
    return with_spellings(season, [each.name for each in players], same=True)
