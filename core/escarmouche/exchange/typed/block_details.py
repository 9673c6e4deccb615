"""The lines around a stat block's scores: its labelled lists and values, and its prose."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from escarmouche.common.text import bare, fold
from escarmouche.exchange.spreadsheets.warhammer_columns import creature_layout
from escarmouche.exchange.typed.score_lines import plain
from escarmouche.warhammer.content.catalogue import shipped

LISTS = ("skills", "trappings", "careers", "former_careers", "spells", "traits")
VALUES = ("race", "size", "magic_points", "fate", "insanity", "alignment", "sex", "age")
# The key of the text that no label explains.
PROSE = "prose"
_OVER_SCORES = re.compile(
    r"(?:main |starting |basic |base |current |typical )?(?:profile?|stats?|stat ?block|statistics"
    r"|characteristics|caracteristiques)(?: de base| de depart| actuel| type)?"
)
# Other labels of the trappings.
_MONEY = re.compile(
    r"money|cash|argent|monnaie|fortune|weapons?|armes?|armou?rs?|armures?"
    r"|magic items|objets magiques"
)
_ARMOUR_POINTS = re.compile(r",? ?(?<![(/0-9])([0-9](?:/[0-9])? ?(?:PA|AP))\b(?![^(]*\))")
_POINTS_IN_LABEL = re.compile(r"^([^:(]{1,20}) \(([0-9]+) ([^():]{2,20})\) ?:")
_MAGIC = re.compile(
    r"(?!cast|incant)(?=.*(?:petty|mineur|(?:level|niveau) ?[1-4]|battle|bataille))[\w ()-]{1,40}"
)
_LONGEST_ITEM = 8


@cache
def _skill_names() -> set[str]:
    return {
        bare(name) for each in shipped("skills").values() for name in (each.name.en, each.name.fr)
    }


def section(line: str) -> str:
    """The cell that a line's label opens, or "scores" for a heading such as “Profile”."""
    label, colon, rest = plain(line).partition(":")
    layout = creature_layout(as_sheets=True)
    named, folded = layout.recognise(label), fold(label[:60])
    if named in LISTS or (colon and named == "note"):
        return named
    if named in VALUES:  # "Age: about thirty" is prose
        is_read = not rest or layout.columns[named].read(rest.strip(" .,;|")) is not None
        return named if is_read and (colon or named in ("race", "size")) else ""
    if colon and _MONEY.fullmatch(folded):
        return "trappings"
    if colon and _MAGIC.fullmatch(folded):
        return "spells"
    return "scores" if not rest and _OVER_SCORES.fullmatch(folded) else ""


def _parts(line: str) -> Iterator[str]:
    """A line may hold several labels: "Age: 30, Alignment: Good" or "Spells (12 MP): Sleep"."""
    start, text = 0, re.sub(r"\*\*|__", "", line)
    if (points := _POINTS_IN_LABEL.match(text)) and section(f"{points[3]}: 1") == "magic_points":
        text = f"{points[3]}: {points[2]}, {points[1]}:{text[points.end() :]}"
    layout = creature_layout(as_sheets=True)
    for colon in list(re.finditer(":", text))[1:]:
        opened = text.find(":", start)
        follows_a_value = layout.recognise(text[start:opened].lstrip("-*• ")) in VALUES
        spaces = list(re.finditer(r" (?=\w)", text[: colon.start()][-40:]))[-3:]
        for at in (max(0, colon.start() - 40) + each.end() for each in spaces):
            label = text[at : colon.start()].strip()
            is_label = layout.recognise(label) in VALUES or section(f"{label}:")
            is_apart = at > opened + 2 and (follows_a_value or text[at - 2] in ".;,|")
            if is_label and is_apart and not re.search("[.;,|]", label):
                yield text[start:at].rstrip(" ,;|")
                start = at
                break
    yield text[start:]


class _Reader:
    def __init__(self) -> None:
        self.texts: dict[str, list[str]] = {}
        self.key = PROSE
        self._is_by_line = False

    def take(self, line: str) -> str:
        text, is_new_item = plain(line), line[:1] in "-*•"
        if label := section(line):
            if label == "scores":
                self.key = PROSE
                return label
            self.key, value = label, text.partition(":")[2].strip()
            self._is_by_line, is_new_item = not value, True
            if text.lower().startswith("arm"):  # where "1 PA" is no coin
                value = _ARMOUR_POINTS.sub(r" (\1)", value).strip()
            text = text if label == "note" else value
        elif self.key == "spells" and _MAGIC.fullmatch(fold(text)) and "-" not in text:
            return self.key  # a level, over its spells
        elif self.key in LISTS:
            is_new_item = self._continue_list(line)
        elif self.key in VALUES and not self.texts.get(self.key) and self._fits(text):
            pass  # a value on the line under its label
        elif self.key != "note" or not line:
            self.key = PROSE
        held = self.texts.setdefault("note" if self.key == PROSE else self.key, [])
        if held and text and self.key in LISTS and not is_new_item:
            held[-1] += f" {text}"
        elif text:
            held.append(text)
        return self.key

    def _fits(self, text: str) -> bool:
        return not text or creature_layout(as_sheets=True).columns[self.key].read(text) is not None

    def _continue_list(self, line: str) -> bool:
        """Whether the line is a new item. If it is no part of the list, prose begins."""
        text, held = plain(line), (self.texts.get(self.key) or [""])[-1]
        is_wrapped = not held or held.endswith((",", ";")) or line[:1].islower()
        is_wrapped |= held.count("(") > held.count(")") or (
            "," in held and "," in text and not held.endswith(".") and not text.endswith("!")
        )
        is_new_item = line[:1] in "-*•" or (
            self._is_by_line
            and not held.endswith((",", ";", "."))
            and "," not in held
            and len(text.split()) <= _LONGEST_ITEM
        )
        before, colon, after = text.partition(":")
        # A skill's kind may follow a colon, as in "Silent Move: Rural".
        label, kind = bare(before.rpartition(",")[2]), bare("".join(after.split()[:1]))
        has_label = colon and _skill_names().isdisjoint((label, bare(f"{label} {kind}")))
        is_continued = line and line[0] != "#" and not has_label and len(held) < 20_000
        if not (is_continued and (is_wrapped or is_new_item)) and (line or held):
            self.key = PROSE
        return is_new_item


def details_of(lines: Sequence[tuple[int, str]]) -> tuple[dict[str, str], dict[int, list[str]]]:
    """The cells, and for the index of each line the keys of the cells that it went to.

    Labelled lists go on over the following lines. All other text becomes the note. Under a label
    that stands alone, each line is an item.
    """
    reader, cells = _Reader(), {}
    keys = {index: list(dict.fromkeys(map(reader.take, _parts(line)))) for index, line in lines}
    for key, texts in reader.texts.items():
        items = (text.rstrip(".,") for text in texts)
        cells[key] = "\n".join(texts) if key == "note" else ", ".join(items)
    return cells, keys
