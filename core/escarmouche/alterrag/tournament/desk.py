"""Giving each file to its player. Nothing that was received is ever replaced."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from msgspec.structs import replace

from escarmouche.alterrag.tournament.event import Event, Player, Submission, player_ids
from escarmouche.common.language import date_text, tr
from escarmouche.common.text import fold, without_address
from escarmouche.common.values import removed, replaced

Players = tuple[Player, ...]

# What people add to their name when they name a file.
_FILE_WORDS = (
    "list liste army armee roster de du d of s pa ap pts points final finale def new nouvelle "
    "copy copie corrigee version tournoi tournament"
)


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", fold(text)))


def _claims(submission: Submission | None) -> tuple[str, str, str]:
    """The player, the faction and the title that a file gives itself."""
    source = submission and (submission.army or submission.written)
    if not source:
        return "", "", ""
    return without_address(source.player), fold(source.faction), fold(source.name)


def read_players(text: str) -> list[Player]:
    """Read one player a line, perhaps numbered. Faction and club follow tabs or semicolons."""
    players = []
    for line in text.splitlines():
        line = re.sub(r"^\s*(?:[0-9]+[.)\t;]|[-*•] )\s*", "", line)
        cells = re.split("[\t;]", f"{line};;")
        name, faction, club = (" ".join(cell.split())[:200] for cell in cells[:3])
        name = without_address(name)
        faction, club = ("" if "@" in each else each for each in (faction, club))
        if name and fold(name) not in ("player", "players", "joueur", "joueurs", "name", "nom"):
            players.append(Player(name=name, faction=faction, club=club, listed=True))
    return players


def with_players(event: Event, announced: Iterable[Player]) -> Event:
    """A name given twice is two people, but pasting the same list again adds nobody."""
    players, seen = list(event.players), Counter[frozenset[str]]()
    known: dict[frozenset[str], list[int]] = {}
    for at, each in enumerate(players):
        known.setdefault(_words(without_address(each.name)), []).append(at)
    for new in announced:
        namesakes = known.get(key := _words(new.name), [])
        if seen[key] < len(namesakes):
            old = players[at := namesakes[seen[key]]]
            players[at] = replace(
                old,
                listed=True,
                faction=old.faction or new.faction,
                club=old.club or new.club,
                t3=new.t3 or old.t3,
            )
        else:
            players.append(new)
        seen[key] += 1
    return replace(event, players=tuple(players))


def _named_by_file(names: Sequence[frozenset[str]], file: str, known: frozenset[str]) -> list[int]:
    """None if the file's name could be someone else's: "Martin Durand.txt" is not Martin's."""
    in_file = _words(file)
    held = {each for each in names if each and each <= in_file}
    longest = [each for each in held if not any(each < other for other in held)]
    if len(longest) != 1 or any(longest[0] < other for other in names):
        return []
    rest = _words(PurePath(file).stem) - longest[0] - known - _words(_FILE_WORDS)
    if len(longest[0]) == 1 and any(each.isalpha() for each in rest):
        return []
    return [at for at, each in enumerate(names) if each == longest[0]]


def _owner(
    players: Sequence[Player], names: Sequence[frozenset[str]], new: Submission, occasion: str
) -> int | None:
    name, faction, title = _claims(new)
    if words := _words(name):
        found = [at for at, each in enumerate(names) if each == words]
    else:
        found = _named_by_file(names, new.file, known=_words(f"{faction} {title} {occasion}"))

    def likeness(at: int) -> int:
        _, old_faction, old_title = _claims(players[at].submission)
        is_same_faction = bool(faction) and faction in (old_faction, fold(players[at].faction))
        is_same_title = (
            title and old_title and (title.startswith(old_title) or old_title.startswith(title))
        )
        return is_same_faction + bool(is_same_title)

    if len(found) == 1:
        player = players[found[0]]
        old_faction = _claims(player.submission)[1]
        is_a_namesake = not player.listed and faction and old_faction and not likeness(found[0])
        return None if is_a_namesake else found[0]
    waiting = [at for at in found if not players[at].versions]
    best = [at for at in found if likeness(at) == max(map(likeness, found))]
    if len(best) == 1 and (likeness(best[0]) == 2 or not waiting or best[0] in waiting):
        return best[0]
    return next((at for at in waiting if at in best), next(iter(waiting), None))


def with_version(player: Player, submission: Submission) -> Player:
    return replace(player, versions=(*player.versions, submission), current=None)


def _with_file(player: Player, new: Submission, *, is_locked: bool) -> Player:
    """An older file, a copy of an earlier one, or an unreadable one is kept without taking over."""
    current = player.submission
    is_a_copy = any(
        (each.army, each.written) == (new.army, new.written) for each in player.versions
    )
    is_older = current is not None and 0 < new.modified < current.modified
    stays = (
        current is not None
        and not current.problem
        and (new.problem or is_a_copy or is_older or is_locked)
    )
    return replace(with_version(player, new), current=player.current_index if stays else None)


def received(event: Event, submissions: Iterable[Submission]) -> Event:
    """Each becomes a version of its player's list. One whose owner is in doubt gets its own row.

    Once the day has begun, a stranger is not paired until he is checked in. After the
    deadline, and from round 1, a list that is in force stays so.
    """
    players = list(event.players)
    names = [_words(without_address(player.name)) for player in players]
    stamps = {version.stamp for player in players for version in player.versions} - {""}
    in_force = {
        at for at, each in enumerate(players) if each.submission and not each.submission.problem
    }
    for new in (each for each in submissions if each.stamp not in stamps):
        if (at := _owner(players, names, new, event.name)) is None:
            at = len(players)
            players.append(Player(name=_claims(new)[0], arrival="late" if event.rounds else None))
            names.append(_words(players[at].name))
        players[at] = _with_file(
            players[at], new, is_locked=at in in_force and bool(event.rounds or event.is_late(new))
        )
    return replace(event, players=tuple(players))


def without_version(players: Players, owner: int, version: int) -> Players:
    """Remove a file. If it was the last of an unannounced player who has no id, remove him too."""
    old = players[owner]
    current = None
    if old.current is not None and old.current != version:
        current = old.current - 1 if old.current > version else old.current
    left = replace(old, versions=removed(old.versions, version), current=current)
    stays = left.versions or left.listed or left.id
    return replaced(players, owner, left) if stays else removed(players, owner)


def given_to(players: Players, owner: int, version: int, other: int | None) -> Players:
    """Move a version to another player, or to a new one of the same name."""
    moved = players[owner].versions[version]
    if other is None:
        players = (*players, Player(name=players[owner].name, versions=(moved,)))
    else:
        players = replaced(players, other, with_version(players[other], moved))
    return without_version(players, owner, version)


def player_labels(players: Sequence[Player]) -> list[str]:
    """Namesakes are numbered."""
    names = [without_address(each.own_name) for each in players]
    counts, seen, labels = Counter(map(fold, names)), Counter[str](), []
    for name in names:
        seen[fold(name)] += 1
        labels.append(f"{name} ({seen[fold(name)]})" if counts[fold(name)] > 1 else name)
    return labels


def labels_by_id(event: Event) -> dict[str, str]:
    return dict(zip(player_ids(event.players), player_labels(event.players), strict=True))


def with_registrations(event: Event, source: Event) -> Event:
    """Those of a T3 file. A player whom T3 has sent before is known by his id there."""
    known = {each.t3.id for each in event.players if each.t3} - {"", "0"}
    others = [each for each in event.players if not (each.t3 and each.t3.id in known)]
    new = [each for each in source.players if not (each.t3 and each.t3.id in known)]
    merged = iter(with_players(replace(event, players=tuple(others)), new).players)
    players = [each if each.t3 and each.t3.id in known else next(merged) for each in event.players]
    return replace(event, players=(*players, *merged), t3_id=source.t3_id or event.t3_id)


def arrival_text(event: Event, submission: Submission) -> str:
    if submission.received is None:
        return ""
    day = date_text(submission.received)
    return (
        tr("received {date}, after the deadline", date=day)
        if event.is_late(submission)
        else tr("received {date}", date=day)
    )
