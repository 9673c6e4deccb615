"""Profiles in the layout of the French army books, as a table."""

import re
from collections.abc import Sequence

from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.catalogue.signs import is_named
from escarmouche.alterrag.terms import RANKS, SIZES
from escarmouche.common.language import Message, some_of, tr
from escarmouche.common.text import DASHES, bare, split_list
from escarmouche.exchange.sources import Row, TableSource
from escarmouche.exchange.spreadsheets.columns import joined_list, spellings
from escarmouche.exchange.spreadsheets.profile_columns import profile_layout
from escarmouche.exchange.typed.line_account import LineAccount, cited

_KEYS = (
    *("name", "cost", "mov", "ini", "att/str", "def/res", "cou/dis"),
    *("aim", "pow", "faith", "rank", "status", "size", "abilities"),
)
_SPEED, _VALUE = r"[0-9]+(?:[.,][0-9]+)?", r"(?:[0-9]+|-)"
_PAIR = rf"{_VALUE} ?/ ?{_VALUE}"
_VALUES = re.compile(
    rf"({_SPEED}(?: ?/ ?{_SPEED})?|-) ?- ?({_VALUE}) ?- ?"
    rf"({_PAIR}) ?- ?({_PAIR})(?: - (?P<aim>[0-9]+)(?= - ))? ?-? ?((?:- ?)?{_PAIR})\.?"
)
_COST = re.compile(
    r"(?<![\w/,])(?<![0-9]\.)([0-9](?: [0-9]{3})|[0-9]{1,7}) ?(?:P\.? ?A|AP)\.?$", re.IGNORECASE
)
_MARKED = re.compile(
    r"\b((?-i:TIR|AIM|POU|POW|FOI)|(?:tir|aim|pou|pow|foi|aspects)(?= ?[=:])) ?[=:]? ?"
    r"([0-9]+(?: ?[/-] ?[0-9]+ ?[/-] ?[0-9]+)?)",
    re.IGNORECASE,
)
_SIZE = re.compile(
    r"\b((?:tr[eè]s grande|grande|petite) taille"
    r"|taille (?:moyenne|normale|colossale|gigantesque))\b",
    re.IGNORECASE,
)
_PAGE = re.compile(
    r" ?\((?:(?:cf\.?|voir|see) )?(?:pages?|pp?\.?) ?[0-9][0-9 ,-]*\)", re.IGNORECASE
)
_NAME, _FIGURES = Message("Name"), Message("Characteristics")
_CARD = Message("Abilities, rank, size or cost")
_PLAIN_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))


def _values(line: str) -> re.Match[str] | None:
    return _VALUES.fullmatch(line.translate(_PLAIN_DASHES)) if "/" in line else None


def is_army_book(lines: Sequence[str]) -> bool:
    return any(map(_values, lines))


def read_army_book(lines: Sequence[str], name: str) -> TableSource:
    filled = [(number, line) for number, line in enumerate(lines, 1) if line]
    starts = [at for at, (_, line) in enumerate(filled) if _values(line)]
    rows, used, account = [], set(), LineAccount(lines)
    for previous, start, following in zip([-1, *starts], starts, [*starts[1:], 0], strict=False):
        last = following - 1 if following else len(filled)
        end = next((at + 1 for at in range(start + 1, last) if _COST.search(filled[at][1])), last)
        named = [start - 1] if start - 1 > previous and start - 1 not in used else []
        is_broken = named and filled[start - 1][1][:1].islower()  # a name across two lines
        if is_broken and start - 2 > previous and start - 2 not in used:
            named.insert(0, start - 2)
        title = " ".join(filled[at][1] for at in named)
        cells = _card(title, filled[start][1], [line for _, line in filled[start + 1 : end]])
        rows.append(Row(filled[start][0], tuple(cells.get(key, "") for key in _KEYS)))
        for at in (*named, *range(start, end)):
            used.add(at)
            account.mark(filled[at][0], _NAME if at < start else _CARD if at > start else _FIGURES)
    readings = account.readings()
    skipped = cited(readings)
    warning = tr("Lines that belong to no profile: {lines}.", lines=some_of(skipped))
    return TableSource(
        name=name,
        warnings=(warning,) if skipped else (),
        lines=readings,
        subject="profiles",
        headings=tuple(map(profile_layout().label, _KEYS)),
        mapping=_KEYS,
        rows=tuple(rows),
    )


def _card(title: str, values: str, body: list[str]) -> dict[str, str]:
    found = _values(values)
    assert found is not None
    cells = {"name": title.rstrip(". "), "aim": found["aim"] or ""}
    cells |= zip(_KEYS[2:7], found.group(1, 2, 3, 4, 6), strict=True)
    if body and (cost := _COST.search(body[-1])):
        cells["cost"], body = cost[1], [*body[:-1], body[-1][: cost.start()]]
    text = ""
    for line in body:  # a name may break across lines, but these lines stand alone
        is_rank = line[:1].isupper() and _rank(line.partition(".")[0])
        stands_alone = _MARKED.match(line) or (is_rank and not text.endswith("Champion "))
        if stands_alone:
            text += ". "
        text += line if line.endswith("-") else f"{line} "
        if _MARKED.match(line):
            text += ". "
    text = _PAGE.sub("", text)
    for marked in _MARKED.finditer(text):
        key = profile_layout().recognise(marked[1]) or "faith"
        cells[key] = marked[2]
    if size := _SIZE.search(text):
        cells["size"] = SIZES[spellings(SIZES, "size")[bare(size[1])]]
    parts = re.split(r"\.(?![0-9])", _SIZE.sub(".\0.", _MARKED.sub("", text), count=1))
    sentences = [
        re.sub(r"^[(\[](.*)[)\]]$", r"\1", each.strip(" ,;:")).strip("[] ") for each in parts
    ]
    # An ability may start like a rank. The true one comes last before the size.
    end = sentences.index("\0") if size else len(sentences)
    ranks = [at for at, sentence in enumerate(sentences) if _rank(sentence)]
    ranks = [at for at in ranks if at < end][-1:] or ranks[:1]
    abilities: list[str] = []
    for at, sentence in enumerate(sentences):
        if at in ranks:
            cells["rank"] = _rank(sentence)
            cells["status"] = _status(cells)
        elif re.search(r"\bFOR ?=? ?[0-9]", sentence):  # a weapon keeps its figures
            abilities.append(sentence.replace(";", ","))
        elif at != end:
            abilities += (name.strip("[] ") for name in split_list(sentence))
    return cells | {"abilities": joined_list(abilities)}


def _status(cells: dict[str, str]) -> str:
    if cells["rank"].startswith("Champion"):
        return "character"
    is_staff = is_named(Profile(id="?", name=cells["name"], cost=0), "staff")
    return "independent" if is_staff or cells.get("pow") or cells.get("faith") else "troop"


def _rank(sentence: str) -> str:
    """ "Champion élite Lion" gives the first two words."""
    words = sentence.replace("/", " ").split()
    champion = ["Champion"] if words and bare(words[0]) in ("champion", "championne") else []
    ids, words = spellings(RANKS), words[len(champion) :]
    if "/" in sentence and [bare(word) for word in words[1:2]] == ["creature"]:
        words = words[1:]  # of a mixed rank, only "creature" matters to the rules
    for length in (3, 2, 1):
        if (key := ids.get(bare("".join(words[:length])))) and not re.search(r"[0-9]", sentence):
            if key == "master" and bare("".join(words[1:2])) in ("darmes", "archer", "descarnages"):
                break  # an ability that starts like a rank
            return " ".join([*champion, RANKS[key]])
    return " ".join(champion)
