"""The commands' arguments and help."""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import get_args

from escarmouche.common.language import LANGUAGES, Language, Message, tr
from escarmouche.common.settings import CardSize, Paper, default_library
from escarmouche.warhammer.simulation import MOST_FIGHTS
from escarmouche.warhammer.terms import BANDS, CLASSES, LOCATIONS, RACES

MOST_ROLLED = 100_000

# argparse's own texts, listed so that they reach our catalogue.
_STOCK_TEXTS = (
    Message("usage: "),
    Message("options"),
    Message("positional arguments"),
    Message("show this help message and exit"),
    Message("%(prog)s: error: %(message)s\n"),
    Message("argument %(argument_name)s: %(message)s"),
    Message("the following arguments are required: %s"),
    Message("unrecognized arguments: %s"),
    Message("expected one argument"),
    Message("not allowed with argument %s"),
    Message("invalid choice: %(value)r (choose from %(choices)s)"),
    Message("invalid %(type)s value: %(value)r"),
)


def requested_language(arguments: Sequence[str]) -> Language | None:
    """Read --lang ahead of the rest, as help and errors are written in it."""
    joined = f" {' '.join(arguments)} ".replace("--lang=", "--lang ")
    return next((language for language in LANGUAGES if f" --lang {language} " in joined), None)


def _count(text: str, most: int = MOST_ROLLED) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
        raise argparse.ArgumentTypeError(
            tr(
                "Expected {expected}, but found {found}.",
                expected=tr("a whole number from {low} to {high}", low=1, high=most),
                found=text,
            )
        )
    return int(text)


def _encoding(name: str) -> str:
    try:
        b" ".decode(name, "replace")
    except (LookupError, ValueError):
        message = tr("“{name}” is no encoding. Try cp1252, mac-roman or cp850.", name=name)
        raise argparse.ArgumentTypeError(message) from None
    return name


def _pair(text: str) -> tuple[str, str]:
    left, equals, right = text.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError(
            tr("Expected {expected}, but found {found}.", expected="A=B", found=text)
        )
    return left.strip(), right.strip()


class _Version(argparse.Action):
    """Argparse's own would look the version up at every start."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"Escarmouche {version('escarmouche')}")
        parser.exit()


def window_parser() -> argparse.ArgumentParser:
    """The options that need no command."""
    vars(argparse)["_"] = tr  # argparse offers no other hook for its own texts
    parser = argparse.ArgumentParser(prog="escarmouche", add_help=False, allow_abbrev=False)
    parser.add_argument(
        "--library",
        type=Path,
        default=default_library(),
        metavar=tr("FILE"),
        help=tr("the library to use"),
    )
    parser.add_argument("--lang", choices=LANGUAGES, help=tr("the language of all texts"))
    parser.add_argument(
        "--quit-after-start", action="store_true", help=tr("exit once the window is painted")
    )
    parser.add_argument("--version", action=_Version, nargs=0, help=tr("print the version"))
    parser.set_defaults(command=None, opened=())
    return parser


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="escarmouche",
        description=tr(
            "Characters and armies for tabletop games. With no command, opens the window. With "
            "files in place of a command, opens them in it."
        ),
        parents=[window_parser()],
        allow_abbrev=False,
    )
    file = tr("FILE")
    subparsers = parser.add_subparsers(title=tr("commands"), metavar=tr("COMMAND"))

    def command(name: str, function: str, summary: str) -> argparse.ArgumentParser:
        """The module of its `function` is imported only if it runs."""
        added = subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.add_argument("--json", action="store_true", help=tr("print the result as JSON"))
        added.set_defaults(command=lambda given: resolve_name(f"escarmouche.cli.{function}")(given))
        return added

    roll = command("roll", "rolling:roll", tr("roll Warhammer characters"))
    roll.add_argument("--race", type=RACES.identify, choices=list(RACES))
    ready = roll.add_mutually_exclusive_group()
    ready.add_argument(
        "--class",
        dest="career_class",
        type=CLASSES.identify,
        choices=[*CLASSES, "random"],
        help=tr("a character of this class, ready to play"),
    )
    ready.add_argument(
        "--career", metavar="ID", help=tr("a character of this career, ready to play")
    )
    roll.set_defaults(usage_error=roll.error)
    weapon = command(
        "roll-weapon", "weapon_rolling:roll_weapon", tr("draw Bloodlust god-weapons of 100 points")
    )
    bearer = command(
        "roll-bearer", "weapon_rolling:roll_bearer", tr("make Bloodlust bearers, ready to play")
    )
    bearer.add_argument("--people", metavar="ID", help=tr("by default, a drawn one"))
    levels = ("recruit", "veteran", "champion")
    bearer.add_argument("--level", type=str.lower, choices=levels, default="veteran")
    bearer.set_defaults(usage_error=bearer.error)
    for each in (roll, weapon, bearer):
        each.add_argument(
            "--count", type=_count, default=1, metavar="N", help=tr("how many to roll")
        )
        each.add_argument("--seed", metavar="S", help=tr("the same seed gives the same dice"))

    show = command("show", "commands:show", tr("print a document with all that follows from it"))
    show.add_argument("file", type=Path, metavar=file)

    check = command("check", "checking:check", tr("judge army lists"))
    check.add_argument("paths", type=Path, nargs="+", metavar=tr("FILE_OR_FOLDER"))
    check.add_argument("--event", type=Path, metavar=file, help=tr("judge by this event's terms"))

    fix = command("fix", "commands:fix", tr("list repairs for an army list"))
    fix.add_argument("file", type=Path, metavar=file)

    pair = command("pair", "tournament:pair", tr("propose an event's next round"))
    pair.add_argument("file", type=Path, metavar=file)
    pair.add_argument("--seed", metavar="S", help=tr("the same seed gives the same round"))

    standings = command("standings", "tournament:rank", tr("rank an event's players"))
    standings.add_argument("file", type=Path, metavar=file)

    season = command("season", "tournament:season", tr("rank the players of several events"))
    season.add_argument("files", type=Path, nargs="+", metavar=file)
    season.add_argument(
        "--best", type=_count, metavar="N", help=tr("count only each player's N best events")
    )

    pdf = command("pdf", "commands:pdf", tr("write sheets and rosters to one PDF"))
    pdf.add_argument("files", type=Path, nargs="+", metavar=file)
    pdf.add_argument(
        "-o", "--output", type=Path, required=True, metavar=file, help=tr("the PDF to write")
    )
    pdf.add_argument("--paper", choices=get_args(Paper), default="a4", help=tr("A4 by default"))
    pdf.add_argument(
        "--rules", action="store_true", help=tr("add to a roster the text of all that it uses")
    )
    for flag, text in (
        ("--large", tr("in large print")),
        ("--double-sided", tr("start each document on a new leaf")),
        ("--dice", tr("add every roll to the summary of a battle or a Bloodlust fight")),
    ):
        pdf.add_argument(flag, action="store_true", help=text)
    html = command("html", "commands:html", tr("write sheets and rosters as one page for a phone"))
    html.add_argument("files", type=Path, nargs="+", metavar=file)
    html.add_argument(
        "-o", "--output", type=Path, required=True, metavar=file, help=tr("the page to write")
    )
    for each in (pdf, html):
        each.add_argument(
            "--secrets", action="store_true", help=tr("add what is private, such as your own notes")
        )
    pdf.add_argument("--cards", action="store_true", help=tr("add a roster's unit and spell cards"))
    pdf.add_argument(
        "--card-size", choices=get_args(CardSize), help=tr("the same, in this size, in mm")
    )

    add = command(
        "import", "importing:import_files", tr("add files to the library, all or nothing")
    )
    add.add_argument("files", type=Path, nargs="+", metavar=tr("FILE_OR_FOLDER"))
    add.add_argument("--dry-run", action="store_true", help=tr("read the files, but add nothing"))
    ways = add.add_mutually_exclusive_group()
    ways.add_argument(
        "--replace", action="store_true", help=tr("replace the document of the same kind and name")
    )
    ways.add_argument(
        "--merge", action="store_true", help=tr("combine the file's changes with the library's")
    )
    add.add_argument(
        "--as",
        dest="subject",
        choices=("profiles", "creatures", "careers", "gear", "characters"),
        help=tr("what the table holds"),
    )
    for flag, metavar, text in (
        ("--map", tr("HEADING=COLUMN"), tr("what a column of the table means")),
        ("--match", tr("NAME=PROFILE"), tr("the profile that a name in a typed list means")),
    ):
        add.add_argument(flag, type=_pair, action="append", default=[], metavar=metavar, help=text)
    add.add_argument(
        "--encoding",
        type=_encoding,
        metavar=tr("NAME"),
        help=tr("the encoding of the texts, such as cp1252, mac-roman or cp850"),
    )
    add.add_argument(
        "--faction",
        metavar=tr("NAME"),
        help=tr("the faction to update, or to take a list's profiles from"),
    )
    for flag, text in (
        ("--update-lists", tr("update the faction's lists too")),
        ("--remove-gone", tr("remove the profiles that the source no longer has")),
        ("--overwrite", tr("replace what was set by hand, and drop what the file lacks")),
    ):
        add.add_argument(flag, action="store_true", help=text)

    odds = command("odds", "chances:odds", tr("exact odds of one Warhammer blow or missile"))
    odds.add_argument("attacker", type=Path, metavar=tr("ATTACKER"))
    odds.add_argument("defender", type=Path, metavar=tr("DEFENDER"))
    odds.add_argument("--weapon", metavar=tr("NAME"), help=tr("by default, the first in the gear"))
    odds.add_argument("--range", choices=list(BANDS), default="short")
    odds.add_argument("--aim", type=LOCATIONS.identify, choices=list(LOCATIONS))
    odds.add_argument("--defence", choices=("none", "parry", "shield", "dodge"), default="none")
    odds.add_argument(
        "--unopposed", action="store_true", help=tr("the defender does not face the attacker")
    )

    simulate = command("simulate", "chances:simulate", tr("play a Warhammer encounter many times"))
    simulate.add_argument("encounter", type=Path, metavar=file)
    simulate.add_argument(
        "--fights",
        type=partial(_count, most=MOST_FIGHTS),
        default=2_000,
        metavar="N",
        help=tr("2000 by default"),
    )
    simulate.add_argument("--seed", metavar="S", help=tr("the same seed gives the same dice"))
    simulate.add_argument(
        "--cores", type=partial(_count, most=32), metavar="N", help=tr("by default, all of them")
    )

    command("list", "commands:list_library", tr("list the library's documents"))

    search = command("search", "commands:search", tr("find the documents that hold these words"))
    search.add_argument("words", nargs="+", metavar=tr("WORDS"))
    history = command("history", "commands:history", tr("list a document's past states"))
    history.add_argument("id", metavar="ID")
    export = command("export", "commands:export", tr("write each document as a .json file"))
    export.add_argument("folder", type=Path, metavar=tr("FOLDER"))
    export.add_argument(
        "--for-players",
        action="store_true",
        help=tr("only the heroes, lists, campaigns and shared pages, without anything private"),
    )
    backup = command(
        "backup",
        "backup_commands:backup",
        tr("write the whole library and the settings as one file"),
    )
    backup.add_argument("file", type=Path, metavar=file)

    restore = command(
        "restore",
        "backup_commands:restore",
        tr("bring back the documents of such a file, or of the latest backup"),
    )
    restore.add_argument("file", type=Path, nargs="?", metavar=file)
    restore.add_argument(
        "--overwrite", action="store_true", help=tr("take the file's documents instead of merging")
    )
    parser.set_defaults(command_names=tuple(subparsers.choices))
    return parser
