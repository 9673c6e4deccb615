"""A folder of 32 submissions, as an organiser gets them."""

import os

from msgspec.structs import replace

from escarmouche.alterrag.lists.editing import with_member
from escarmouche.alterrag.tournament.event import Event, Player
from escarmouche.alterrag.tournament.rounds import Game, Round
from escarmouche.alterrag.tournament.running import read_result
from escarmouche.documents.codec import pretty_json
from escarmouche.printing.pdf import print_documents
from escarmouche.reports.alterrag.army_text import army_text
from support.files import document

FIRST_NAMES = ("Zoé", "Émile", "Anaïs", "Loïc", "Maud")
NAMES = [f"{first} {last}" for last in "ABCDEF" for first in FIRST_NAMES]
# Paul is two people, and Nils never sends anything.
PLAYERS = "\n".join((*NAMES[:29], "Paul;Marches du fleuve", "Paul;Collines", "Nils"))


GIP = (
    "v1.3.3||x\r\nCoupe d'été||x\r\n4321||x\r\n2||x\r\n"
    "101||Zoé||Marin||Zed||Wolfen||Lyon||Les Loups||3||||1||||x\r\n"
    "102||Loïc||Hervé||||Achéron||Saint-Rémy-de-Provence||||0||||0||12||x\r\n"
)


def army_of(player, archers=10, **changes):
    army = replace(document("legion"), player=player, name=f"Légion de {player}", **changes)
    return with_member(army, 3, 0, replace(army.units[3].members[0], count=archers))


def cheapened(army):
    guard, *others = army.profiles
    return replace(army, profiles=(replace(guard, cost=12), *others))


def fill_folder(folder):
    files = {
        f"{name}.json": pretty_json(army_of(name, 5 + at % 6))
        for at, name in enumerate(NAMES[7:29])
    }
    files |= {
        "cheap.json": pretty_json(cheapened(army_of(NAMES[0], 12))),
        "rich.json": pretty_json(army_of(NAMES[1], 12, budget=1200)),
        "first/liste.json": pretty_json(army_of(NAMES[2], 11)),
        "second/liste.json": pretty_json(army_of(NAMES[2], 9)),
        "third/liste.json": pretty_json(army_of("Paul", faction="Collines")),
        "paul.json": pretty_json(army_of("Paul", 8)),
        "mailed.pdf": print_documents([army_of(NAMES[3])]).content,
        f"{NAMES[4]}.json": pretty_json(army_of(NAMES[4]))[:700],
        "typed.txt": army_text(army_of(NAMES[5])).encode("cp1252"),
        "typo.txt": army_text(army_of(NAMES[6]))
        .replace("× Lancier des", "× Lanciers des")
        .encode(),
    }
    for age, (name, content) in enumerate(files.items()):
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        os.utime(path, (1e9 + age, 1e9 + age))
    return folder


def event_of(players, *rounds):
    """Each round reads as "A B 3 1, C D, E": a result, a game without one, and a bye."""

    def game(text):
        words = text.split()
        scores, forfeit = read_result(" ".join(words[2:]))
        return Game(players=tuple(words[:2]), scores=scores, forfeit=forfeit)

    return Event(
        name="Open",
        budget=1000,
        players=tuple(Player(name=each) if isinstance(each, str) else each for each in players),
        rounds=tuple(Round(games=tuple(map(game, each.split(",")))) for each in rounds),
    )


def with_player(event, called, **changes):
    players = (replace(each, **changes) if each.name == called else each for each in event.players)
    return replace(event, players=tuple(players))
