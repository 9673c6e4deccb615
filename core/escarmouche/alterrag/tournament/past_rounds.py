"""What the earlier rounds mean for a draw."""

from collections import Counter, defaultdict

from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.verdicts import fielded_faction
from escarmouche.common.text import fold


class PastRounds:
    """Of the rounds before the one at index `number`. A game against a spare counts as a bye."""

    def __init__(self, event: Event, number: int) -> None:
        self.players = event.players_by_id
        # For each player, the numbers of the rounds in which he met each other.
        self.met: dict[str, dict[str, list[int]]] = {key: {} for key in self.players}
        self.tables: dict[str, set[int]] = defaultdict(set)
        self.byes = Counter[str]()
        for count, played in enumerate(event.rounds[:number], 1):
            for at, game in enumerate(played.games):
                if game.is_bye:
                    self.byes[game.players[0]] += 1
                    continue
                for one, other in (game.players, game.players[::-1]):
                    self.met[one].setdefault(other, []).append(count)
                    self.tables[one].add(played.table_of(at))
                    self.byes[one] += self.players[other].spare
        is_early = number < event.pairing.club_rounds
        self.clubs = {
            key: fold(each.club) if is_early else "" for key, each in self.players.items()
        }
        self.factions = {
            key: fold(fielded_faction(event, each)) for key, each in self.players.items()
        }

    def meetings(self, one: str, other: str) -> list[int]:
        return self.met[one].get(other, [])

    def are_clubmates(self, one: str, other: str) -> bool:
        return self.clubs[one] == self.clubs[other] != ""

    def share_a_faction(self, one: str, other: str) -> bool:
        return self.factions[one] == self.factions[other] != ""
