"""T3's GöPP files: a .gip lists the players, and a .gep takes their results back.

No specification is public. The layout is the one on which two programs that use them agree.
"""

import datetime
import re
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import to_builtins

from escarmouche.alterrag.catalogue.offers import Exact, exact
from escarmouche.alterrag.tournament.event import Event, Player, T3Entry
from escarmouche.alterrag.tournament.standings import as_number, standings
from escarmouche.alterrag.tournament.verdicts import fielded_faction
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import fold, one_line, read_number
from escarmouche.common.values import MOST_ITEMS, fresh_key
from escarmouche.documents.schema import convert
from escarmouche.exchange.sources import DocumentSource

_VERSION, _ASSUMED_BUDGET, _LONGEST_TOWN = "v1.3.3", 1000, 20
_SHARED_FIELDS = 7
# The places of the extra points in a line of results.
_EXTRAS = {"army_list": 11, "painting": 12, "fair_play": 14, "other": 15}


def is_t3(start: str) -> bool:
    """By its first line, which is a version."""
    first = start.partition("\n")[0]
    return bool(re.match(r"(?i)#go?[eö]pp|v[0-9]+(\.[0-9]+)+\s*(\|\|x?\s*)?$", first))


def _player(cells: list[str], *, has_results: bool) -> Player:
    if len(cells) < _SHARED_FIELDS:
        message = Message(
            "A player's line has at least {least} fields between “||”, but this one has {count}.",
            least=_SHARED_FIELDS,
            count=len(cells),
        )
        raise InputError(message)
    key, first, last, nickname, faction, town, club, *_ = cells = [*cells, *[""] * 16]
    entry = T3Entry(
        id=key,
        first_name=first,
        last_name=last,
        nickname=nickname,
        town=town,
        paid=not has_results and cells[9] == "1",
        rank="" if has_results else cells[10],
    )
    places = _EXTRAS if has_results else {"army_list": 8}
    numbers = {name: read_number(cells[at] or "0") for name, at in places.items()}
    fields: dict[str, Any] = {
        "name": f"{first} {last}".strip() or nickname or key,
        "faction": faction,
        "club": club,
        "listed": True,
        "t3": entry,
        "extras": {name: cells[places[name]] if n is None else n for name, n in numbers.items()},
    }
    return convert(to_builtins(fields), Player)


def read_t3(text: str, name: str) -> DocumentSource:
    lines = [
        (number, [one_line(cell) for cell in re.sub(r"(?i)\|\|x\s*$", "", line).split("||")])
        for number, line in enumerate(text.split("\n", MOST_ITEMS), 1)
        if line.strip()
    ]
    has_results = lines[0][1][0].startswith("#")
    size = 2 if has_results else 4
    heads, players = [cells[0] for _, cells in lines[:size]], []
    if len(heads) < size or len(lines[size - 1][1]) >= _SHARED_FIELDS:
        raise InputError(
            Message("This T3 file should start with {count} heading lines.", count=size)
        )
    for number, cells in lines[size:]:
        try:
            players.append(_player(cells, has_results=has_results))
        except InputError as error:
            raise error.within(Message("line {line}", line=number)) from None
    warnings = [
        tr("The source gives no budget, so {budget} AP is assumed.", budget=_ASSUMED_BUDGET)
    ]
    if has_results:
        warnings.append(
            tr("T3's results hold no games, so only the players and their extra points are read.")
        )
    elif read_number(heads[3]) != len(players):
        warnings.append(
            tr(
                "The file announces {stated} players, but lists {count}.",
                stated=heads[3],
                count=len(players),
            )
        )
    event = Event(
        name=(not has_results and heads[1][:200]) or name,
        key=fresh_key(),
        budget=_ASSUMED_BUDGET,
        players=tuple(players),
        t3_id=heads[1 if has_results else 2].removeprefix("#TID-")[:200],
    )
    return DocumentSource(name=event.name, warnings=tuple(warnings), document=event)


def _field(value: str | Exact) -> str:
    if not isinstance(value, str):
        return str(as_number(value))
    letters = (
        each if ord(each) < 256 else fold(each).title() if each.isupper() else fold(each)
        for each in one_line(value)
    )
    return "".join(letters).replace("|", "/")


def _written(lines: Iterable[Sequence[str | Exact]], bare: Sequence[str | Exact] = ()) -> bytes:
    """The `bare` headings come first, with no end mark."""
    text = "".join(f"{_field(each)}\r\n" for each in bare)
    text += "".join("||".join((*map(_field, line), "x\r\n")) for line in lines)
    return text.encode("latin-1", "replace")


def _identity(event: Event, player: Player, longest_town: int | None = None) -> list[str]:
    first, _, last = player.own_name.partition(" ")
    own = player.t3 or T3Entry(id="0", first_name=first, last_name=last)
    names = [own.id, own.first_name, own.last_name, own.nickname]
    return [*names, fielded_faction(event, player), own.town[:longest_town], player.club]


def as_gip(event: Event) -> bytes:
    def line(player: Player) -> list[str | Exact]:
        own, score = player.t3 or T3Entry(), exact(player.extras.army_list)
        return [
            *_identity(event, player),
            3 * bool(player.versions),
            score or "",
            int(own.paid),
            own.rank,
        ]

    players = [
        line(each) for each in event.players if not (each.spare or event.is_only_a_file(each))
    ]
    return _written(players, [_VERSION, event.name, event.t3_id or "0", len(players)])


def as_gep(event: Event, today: datetime.date) -> bytes:
    """Penalties are taken off the "other" points."""
    lines: list[Sequence[str | Exact]] = [
        [f"#GoePP-Exportdatei, {_VERSION} Export vom {today:%d.%m.%Y}"],
        [f"#TID-{event.t3_id or 0}"],
    ]
    for each in standings(event):
        own = each.player.extras
        extras = map(exact, (own.army_list, own.painting, 0, own.fair_play))
        results = (each.rank, each.points, each.game_points, each.difference)
        lines.append(
            [
                *_identity(event, each.player, _LONGEST_TOWN),
                *results,
                *extras,
                exact(own.other) - exact(own.penalty),
            ]
        )
    return _written(lines)


def unknown_to_t3(event: Event) -> list[str]:
    return [each.own_name for each in event.players if not each.t3 and not each.spare]
