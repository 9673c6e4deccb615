"""What a script needs: load, derive, check, play and print. `docs/scripts.md` has examples.

Documents never change: a function that edits one returns a new one. Bad input raises `InputError`,
whose text names the cause and the place.
"""

import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, TypeVar, cast

import msgspec

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.tournament.event import Event, Submission
from escarmouche.alterrag.tournament.verdicts import verdict_on
from escarmouche.common.chronicle import Chronicle, log_text
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, set_language
from escarmouche.common.settings import CardSize, Paper
from escarmouche.common.turns import routine_turns, take_turn_alone
from escarmouche.common.values import Document
from escarmouche.documents.codec import Reading, pretty_json
from escarmouche.documents.kinds import kind_of
from escarmouche.documents.schema import convert
from escarmouche.exchange.files import exchange_file, write_file
from escarmouche.exchange.reading import read_file
from escarmouche.exchange.submissions import unread_in_units
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.fight.record import Fight, begun

__all__ = [
    "Document",
    "InputError",
    "begin",
    "check",
    "derive",
    "load",
    "log",
    "play",
    "play_on",
    "print_pdf",
    "save",
    "save_for_phone",
    "set_language",
]

D = TypeVar("D", bound=Document)
FilePath = str | PathLike[str]
# The lists that were not read cleanly, so that `check` never vouches for what it has not seen.
_READINGS: dict[int, Reading] = {}
_latest = threading.local()


def load(path: FilePath) -> Document:
    """The document in any file that the window imports. What was not read gives a warning."""
    reading = read_file(Path(path))
    for text in reading.warnings:
        warnings.warn(text, stacklevel=2)
    if reading.warnings and isinstance(reading.document, Army):
        _READINGS[id(reading.document)] = reading
    return reading.document


def save(document: Document, path: FilePath) -> None:
    write_file(Path(path), exchange_file(document))


def derive(document: Document) -> dict[str, Any]:
    """All that follows from a document, as `show --json` prints it."""
    kind = kind_of(document)
    facts = {"kind": kind.id, "name": document.name, **kind.facts(document)}
    return msgspec.json.decode(pretty_json(facts), type=dict)


def check(army: Document, event: Document | None = None) -> dict[str, Any]:
    """A list's `verdict`, `total`, `problems`, `questions` and `warnings`."""
    if not isinstance(army, Army) or not isinstance(event, Event | None):
        raise InputError(Message("Only an Alter'Rag list can be checked, alone or for an event."))
    reading = _READINGS.get(id(army), Reading(army))
    submission = Submission(file="", army=army, unread=unread_in_units(reading.unknown_keys))
    verdict = verdict_on(submission, event)
    judgement, remarks = verdict.judgement, list(reading.warnings)
    problems = [{"code": "not-checked", "message": verdict.doubt}]
    if judgement:
        problems = [
            {"code": each.code, "message": judgement.describe(each)} for each in verdict.breaches
        ]
        remarks += map(judgement.describe, judgement.warnings)
    return {
        "verdict": verdict.status,
        "total": judgement and judgement.total,
        "problems": problems,
        "questions": [each.facts for each in verdict.questions],
        "warnings": remarks,
    }


def begin(encounter: Document, *, seed: int | str | None = None) -> Fight:
    """The fight of a Warhammer encounter, at its first phase."""
    if not isinstance(encounter, Encounter):
        raise InputError(Message("Only a Warhammer encounter can begin a fight."))
    return begun(encounter, (), Random(seed), rolls_every_die=True)


def play(
    fight: D,
    action: Mapping[str, object],
    *,
    seed: int | str | None = None,
    choices: Iterable[str] = (),
    figures: Mapping[str, int] | None = None,
) -> D:
    """A fight or a battle of any game, after one more action, spelt as in its file's `turns`.

    Every die is rolled. A decision takes the first of `choices` on offer, else its first option.
    `figures` are those that only your own book has.
    """
    chronicle = _chronicle(fight)
    turn_type: Any = chronicle.engine.turn
    turn = convert({"action": dict(action), "events": []}, turn_type)
    played = take_turn_alone(
        fight,
        chronicle,
        turn.action,
        Random(seed),
        tuple(choices),
        lambda _, key: (figures or {}).get(key),
    )
    return cast(D, played)


def play_on(fight: D, *, seed: int | str | None = None, choices: Iterable[str] = ()) -> D:
    """The fight after all the actions that need nobody's decision, played as `play` does."""
    chronicle, random, wanted = _chronicle(fight), Random(seed), tuple(choices)
    routine = kind_of(fight).routine(chronicle.state, random)

    def take(played: Any, action: object) -> Any:
        return take_turn_alone(played, chronicle, action, random, wanted)

    latest = deque(routine_turns(fight, chronicle, routine, take), maxlen=1)
    return cast(D, latest[0]) if latest else fight


def log(fight: Document) -> list[str]:
    """What happened in a fight or a battle, a line at a time."""
    _replayer(fight)  # which refuses any other document
    return [line.strip("\n") for line in log_text(kind_of(fight).log(fight))]


def print_pdf(
    documents: Iterable[Document],
    path: FilePath,
    *,
    paper: Paper = "a4",
    rules: bool = False,
    cards: CardSize | None = None,
    secrets: bool = False,
) -> list[str]:
    """Write sheets, rosters and logs to one PDF, and return its warnings.

    Nothing private is in it, unless you ask for the `secrets`.
    """
    from escarmouche.printing.pdf import Layout, print_documents

    if not (documents := list(documents)):
        raise InputError(Message("There is nothing to print."))
    printed = print_documents(
        documents, layout=Layout(paper), rules=rules, cards=cards, secrets=secrets
    )
    write_file(Path(path), printed.content)
    return list(printed.warnings)


def save_for_phone(documents: Iterable[Document], path: FilePath, *, secrets: bool = False) -> None:
    """Write sheets and rosters as one web page."""
    from escarmouche.reports.phone import phone_page

    write_file(Path(path), phone_page(list(documents), secrets=secrets).encode())


def _replayer(fight: Document) -> Callable[[Any], Chronicle[Any]]:
    if (replay := kind_of(fight).code.chronicle) is None:
        raise InputError(Message("Only a fight or a battle can be played."), fight.name)
    return replay


def _chronicle(fight: Any) -> Chronicle[Any]:
    """A script plays one fight turn after turn, so its replay is kept and only catches up."""
    replay, opening = _replayer(fight), msgspec.structs.replace(fight, turns=())
    if getattr(_latest, "opening", None) != opening:
        _latest.chronicle, _latest.opening = replay(opening), opening
    chronicle: Chronicle[Any] = _latest.chronicle
    chronicle.follow(fight.turns)
    return chronicle
