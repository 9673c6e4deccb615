"""A game of an event as a battle, and that battle's score back in the event."""

from msgspec.structs import replace

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.editing import with_deductions
from escarmouche.alterrag.play.record import Battle, Seat
from escarmouche.alterrag.tournament.checking import under_terms
from escarmouche.alterrag.tournament.desk import labels_by_id
from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.rounds import Scores, round_name
from escarmouche.alterrag.tournament.running import with_result
from escarmouche.alterrag.tournament.verdicts import verdict_on
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr


def seat_of(event: Event, number: int, at: int) -> Seat:
    one, other = event.rounds[number].games[at].players
    return Seat(event=event.name, event_key=event.key, round=number, players=(one, other))


def battle_for(event: Event, seat: Seat) -> Battle:
    """With the submitted lists, at the event's values."""
    labels, players = labels_by_id(event), event.players_by_id

    def army_of(key: str) -> Army:
        if (army := verdict_on(players[key].submission, event).army) is None:
            raise InputError(
                Message("The desk has no readable list from {name}.", name=labels[key])
            )
        return replace(
            with_deductions(under_terms(army, event)), player=labels[key][:2_000], submitted=None
        )

    one, other = seat.players
    name = tr("{one} against {other}", one=labels[one], other=labels[other])
    return Battle(
        name=f"{name[:1_900]} ({round_name(seat.round)})",
        armies=(army_of(one), army_of(other)),
        seat=seat,
    )


def with_battle_score(event: Event, seat: Seat, scores: Scores) -> Event | None:
    """None if those two no longer meet in that round."""
    games = event.rounds[seat.round].games if seat.round < len(event.rounds) else ()
    for at, game in enumerate(games):
        if set(game.players) == set(seat.players):
            turned = scores if game.players == seat.players else (scores[1], scores[0])
            return with_result(event, seat.round, at, (turned, None))
    return None
