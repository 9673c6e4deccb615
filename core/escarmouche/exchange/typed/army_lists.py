"""Army lists as players type them, and as Escarmouche copies them in any markup."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Option, Role
from escarmouche.alterrag.lists.army import Formation
from escarmouche.alterrag.lists.written import WrittenList, WrittenUnit
from escarmouche.alterrag.terms import ARMY_TYPES, FORMATIONS, ROLES
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import bare, fold, without_address
from escarmouche.documents.schema import convert
from escarmouche.exchange.sources import ListSource, Values
from escarmouche.exchange.spreadsheets.columns import spellings
from escarmouche.exchange.typed.line_account import LineAccount, cited, partly
from escarmouche.exchange.typed.list_lines import (
    FIGURES,
    NUMBER,
    UNIT,
    figures_line,
    figures_meaning,
    has_price,
    has_spare_words,
    loose_number,
    priced,
    read_points,
)
from escarmouche.exchange.typed.plain_lines import QUOTED, without_bbcode

_I = re.IGNORECASE
_OPTION = re.compile(rf"(?:\+ ?)?(.+?) ?\[\+?({NUMBER})(?: ?{UNIT})?\]", _I)
_COUNT_LAST = re.compile(r"(.+?) [x×] ?([0-9]{1,4})\b(.*)")
_HEADING = re.compile(r"[0-9]{1,4}[.)] (.+?)(?: \(([^()]*)\))?")
_TIMES = re.compile(r"[0-9]+ ?x ", _I)
_BRACKETED = re.compile(r" ?[(\[]([^()\[\]]{1,60})[)\]]")
_NUMBERING = re.compile(r"^(?:[0-9]{1,4}[.)]|unit[eé]? ?[0-9]{1,4} ?:) ", _I)
_SEVERAL_UNITS = re.compile(r"[0-9]+ ?(?:[x×] ?|unit(?:[eé]s?|s) (?:de|of) )[0-9]", _I)
_SUBTOTAL = re.compile(r"(?:sous|sub)?total|reste|restant|remaining|left|pointsrestants")
_TOTAL = re.compile(rf"(?:co[uû]t )?total[^0-9]{{0,40}}({NUMBER})(?: ?/ ?({NUMBER}))?.{{0,12}}", _I)
_FACTS = re.compile(rf"(.*?)({NUMBER}) / ({NUMBER}) {UNIT}", _I)
_LABELLED = re.compile(r"([^:]{1,20}?) ?: ?(.+)")
_ALLIES = re.compile(r"alli[eé]s(?: \(max\. ([0-9]{1,3}) ?%\))?(?: ?: ?(.*))?", _I)
_GREETING = re.compile(
    r"(?:bonjour|bonsoir|salut|coucou|merci|(?:bien )?cordialement|amicalement"
    r"|bonne (?:journee|soiree)"
    r"|a (?:bientot|plus|demain|samedi|dimanche)|voici|hello|hi|dear|thanks|thank you|cheers"
    r"|(?:best |kind )?regards|see you|here is|here.s)\b|(?:a|@) ?\++$"
)
# An e-mail's header, and what a program or a signature adds. These lines may hold digits.
_OF_AN_EMAIL = re.compile(
    r"(?:de|a|objet|envoye|date|from|to|cc|subject|sent) ?: |envoye de mon |sent from my "
    r"|(?:le|on) .{1,200} (?:a ecrit|wrote) ?:$|(?:tel\.? ?:? ?)?\+?[0-9][0-9 .]{9,20}$"
)
_OPENING = re.compile(
    r"(?:voici|here is|here.s) (?:ma|notre|la|my|our|the) (?:liste?|armee|army)\b"
)
_SECTIONS = {
    "troupes",
    "troops",
    "personnages",
    "characters",
    "champions",
    "heros",
    "heroes",
    "independants",
    "independents",
    "machinesdeguerre",
    "warmachines",
    "unites",
    "units",
}
_CHOICE_LABELS = (
    *("armychoice", "choixdarmee", "affiliation", "crusade", "croisade"),
    *("barony", "baronie", "baronnie", "house", "maison"),
)
_LEAST_BUDGET = 200
COURTESY = Message("A greeting or a signature")
_LABELS = {
    **dict.fromkeys(("player", "joueur", "joueuse"), "player"),
    **dict.fromkeys(("faction", "army", "armee", "peuple"), "faction"),
    **dict.fromkeys(("budget", "format"), "budget"),
}


def _without_markup(lines: Sequence[str]) -> list[str]:
    is_markdown = any(line.startswith(("# ", "**")) for line in lines)
    # A reply quotes an older list. A list that is only quoted was forwarded.
    is_forwarded = not any(map(FIGURES.fullmatch, lines))

    def plain(line: str) -> str:
        line = QUOTED.sub("", line) if is_forwarded else line
        line = re.sub(r"^[-*•] ", "", line.replace("\u200b", ""))
        if is_markdown:
            line = re.sub(r"\\(.)", r"\1", re.sub(r"^#+ |^\*\*(.*)\*\*$", r"\1", line))
        return line.strip()

    return _without_numbering(list(map(plain, without_bbcode(lines))))


def _without_numbering(lines: list[str]) -> list[str]:
    """Numbered lines with no figures under them are no headings, but the units themselves."""
    numbered = [line for line in lines if _NUMBERING.match(line)]
    are_units = (
        any(map(has_price, numbered))
        and not any(map(FIGURES.fullmatch, lines))
        and not any(any(tactics_in(re.split("[(,)]", line))) for line in numbered)
    )
    return [_NUMBERING.sub("", line) for line in lines] if are_units else lines


def _is_labelled(line: str) -> bool:
    label = bare(line.partition(":")[0])
    return label in _LABELS or label.removesuffix("s") in _CHOICE_LABELS


def is_army_list(lines: Sequence[str]) -> bool:
    plain = _without_markup(lines)
    figures = [line for line in plain if FIGURES.fullmatch(line)]
    filled = sum(bool(line) and not _is_labelled(line) for line in plain)
    return (
        any(has_price(line) or "×" in line for line in figures)
        or any(_COUNT_LAST.fullmatch(line) and has_price(line) for line in plain)
        or (len(figures) > 1 and len(figures) >= filled / 3)
        or sum(has_price(line, bare_too=False) for line in plain) >= max(2, filled / 2)
        or any(_FACTS.fullmatch(line) for line in plain[:4])
        or sum(bool(_TIMES.match(line)) for line in figures) >= max(2, filled / 4)
        or (bool(figures) and any(_without_tactics(line)[1] for line in plain))
    )


def is_greeting(line: str) -> bool:
    return _GREETING.match(fold(line)) is not None


def tactics_in(words: Iterable[str]) -> tuple[Role | None, Formation | None]:
    found: dict[str, Any] = {}
    for word in map(bare, words):
        for key, vocabulary in (("role", ROLES), ("formation", FORMATIONS)):
            if known := spellings(vocabulary, key).get(word):
                found[key] = known
    return found.get("role"), found.get("formation")


def _without_tactics(text: str) -> tuple[str, Role | None, Formation | None]:
    """A role or a formation may stand in brackets after the figures."""
    for found in _BRACKETED.finditer(text):
        words = re.split("[,/]", found[1])
        if all(any(tactics_in([each])) for each in words):
            return text[: found.start()] + text[found.end() :], *tactics_in(words)
    return text, None, None


class _Reader:
    def __init__(self, lines: Sequence[str]) -> None:
        self.facts: dict[str, Any] = {}
        self.groups: list[WrittenUnit] = []
        self.is_doubtful = False  # of the line just taken
        self.has_quotes = False
        self.notes: list[str] = []
        self.courtesies: list[str] = []
        self._section, self._is_signing = "", False
        self._has_headings = any(map(_HEADING.fullmatch, lines))
        self._role: Role | None = None

    def take(self, number: int, line: str) -> Message | None:
        """What the line was taken for, if anything."""
        self.is_doubtful = False
        is_a_section = line in ("Breaches", "Infractions", "To confirm", "À confirmer", "Notes")
        if self._section != "notes" and self.groups and is_a_section:
            self._section = line.lower()
            return Message("Heading")
        if self._section == "notes":
            self.notes.append(line)
            return Message("Notes")
        if self._section:
            is_troop = re.match(r"[0-9]+ ?[×x] ", line)
            return None if is_troop else Message("An earlier verdict: the list is judged again")
        if QUOTED.match(line):
            self.has_quotes = True
            return Message("Quoted from an earlier message, and left out")
        if _OF_AN_EMAIL.match(fold(line)) or (not self.groups and _OPENING.match(fold(line))):
            self.courtesies.append(line)
            return COURTESY
        if _SEVERAL_UNITS.match(line):  # its price could be for one unit or for all of them
            return None
        return (
            self._take_fact(line)
            or self._take_heading(line)
            or self._take_figures(number, line)
            or self._take_other(line)
        )

    def _take_heading(self, line: str) -> Message | None:
        """A heading may have a price. It is tried first, so as not to be read as a unit."""
        name, cost = priced(line)
        role, _ = tactics_in([name])
        if role or bare(name) in _SECTIONS:
            self._role = role
            return Message("Heading")
        if cost is not None and _SUBTOTAL.fullmatch(bare(name)):
            return Message("A subtotal, which is worked out again")
        is_first = not self.facts and not self.groups and not is_greeting(line)
        is_round = cost and cost >= _LEAST_BUDGET and cost % 50 == 0
        if (
            is_first
            and is_round
            and not (line[0].isdigit() or "@" in line or _COUNT_LAST.fullmatch(line))
        ):
            self.facts |= {"name": line[:500], "budget": cost}
            return Message("The list's name and budget")
        return None

    def _take_other(self, line: str) -> Message | None:
        if self._is_courtesy(line):
            self.courtesies.append(line)
            return COURTESY
        if not self.facts and not self.groups:
            self.facts["name"] = line[:500]
            return Message("The list's name")
        return None

    def _is_courtesy(self, line: str) -> bool:
        """A greeting, or the short signature under a farewell. Neither has a figure in it."""
        if re.search(r"[0-9]", line):
            self._is_signing = False
            return False
        if is_greeting(line):
            self._is_signing = bool(self.groups)
            return True
        is_signature, self._is_signing = self._is_signing and len(line.split()) <= 3, False
        return is_signature

    def _take_fact(self, line: str) -> Message | None:
        labelled = _LABELLED.fullmatch(line)
        if total := _TOTAL.fullmatch(line):
            self.facts["total"] = read_points(total[1])
            self.facts |= {"budget": read_points(total[2])} if total[2] else {}
        elif not self.groups and (points := re.fullmatch(rf"({NUMBER}) ?{UNIT}", line, _I)):
            self.facts["budget"] = read_points(points[1])
        elif not self.groups and (facts := _FACTS.fullmatch(line)):
            words = [word.strip()[:500] for word in facts[1].split("·") if word.strip()]
            if words and ARMY_TYPES.identify(words[-1]) in ARMY_TYPES:
                self.facts["army_type"] = ARMY_TYPES.identify(words.pop())
            self.facts |= dict(zip(("faction", "player"), words[::-1], strict=False))
            self.facts |= {"total": read_points(facts[2]), "budget": read_points(facts[3])}
        elif allies := _ALLIES.fullmatch(line):
            self.facts |= {
                "allies": allies[1] and int(allies[1]),
                "allied": (allies[2] or "")[:500],
            }
        elif labelled and bare(labelled[1]).removesuffix("s") in _CHOICE_LABELS:
            self.facts["choices"] = [*self.facts.get("choices", ()), labelled[2][:500]]
        elif labelled and (key := _LABELS.get(bare(labelled[1]))):
            budget = re.match(NUMBER, labelled[2])
            self.facts[key] = (
                (budget and read_points(budget[0])) if key == "budget" else labelled[2][:500]
            )
        else:
            return None
        return Message("Player, army, budget or total")

    def _take_figures(self, number: int, line: str) -> Message | None:
        last = self.groups[-1] if self.groups else None
        if not line[0].isdigit() and (turned := _COUNT_LAST.fullmatch(line)):
            # The count kept a number that ends the name apart from the cost.
            gap = ":" if turned[1][-1].isdigit() and turned[3].lstrip()[:1].isdigit() else ""
            line = f"{turned[2]} × {turned[1]}{gap}{turned[3]}"
        is_title = not self.facts and not last and not has_price(line, bare_too=False)
        if (heading := _HEADING.fullmatch(line)) and not (is_title and not heading[2]):
            role, formation = tactics_in((heading[2] or "").split(","))
            name = heading[1][:500]
            # A final "× 3" could count the units or their figures.
            self.is_doubtful = bool(re.search(r"(?:^| )[x×] ?[0-9]+$", name))
            self.groups.append(
                WrittenUnit(name=name, role=role or self._role, formation=formation, lines=())
            )
            return Message("A new unit")
        if last and last.lines and "@" not in line and _OPTION.fullmatch(line):
            bought = (
                Option(each[1].strip(",; ")[:500] or "?", read_points(each[2]))
                for each in _OPTION.finditer(line)
            )
            options = (*last.lines[-1].options, *bought)
            lines = (*last.lines[:-1], replace(last.lines[-1], options=options))
            self.groups[-1] = replace(last, lines=lines)
            return Message("An option")
        if found := FIGURES.fullmatch(line):
            count, text = int(found[1]), found[2]
        elif not is_title and not is_greeting(line) and has_price(line):
            count, text = 1, line
        else:
            return None
        if not last and not self.facts and re.match(UNIT, text, _I):
            return None  # a title such as "1000 points of Lions"
        text, role, formation = _without_tactics(text)
        figures = figures_line(number, count, text)
        if not (last and (self._has_headings or figures.leader)):
            self.groups.append(last := WrittenUnit(role=self._role, lines=()))
        self.groups[-1] = replace(
            last,
            role=role or last.role,
            formation=formation or last.formation,
            lines=(*last.lines, figures),
        )
        return self._with_doubts(figures_meaning(figures), text)

    def _with_doubts(self, meaning: Message, text: str) -> Message:
        if has_spare_words(text):
            self.is_doubtful, meaning = True, partly(meaning)
        if digits := loose_number(text):
            self.is_doubtful = True
            return Message(
                "{meaning}. If {digits} is part of the name, write a colon after it",
                meaning=meaning,
                digits=digits,
            )
        return meaning


def _gathered(units: list[WrittenUnit]) -> list[WrittenUnit]:
    """A line is a unit, unless it gives other options to the troop of the line before."""
    gathered: list[WrittenUnit] = []
    for unit in units:
        last = gathered[-1].lines[-1] if gathered and gathered[-1].lines else None
        line = unit.lines[0] if unit.lines and not unit.name else None
        is_next = last and line and line.number == last.number + len(last.options) + 1
        if (
            last
            and line
            and is_next
            and bare(last.name) == bare(line.name)
            and last.options != line.options
        ):
            gathered[-1] = replace(gathered[-1], lines=gathered[-1].lines + unit.lines)
        else:
            gathered.append(unit)
    return gathered


def read_army_list(lines: Sequence[str], name: str) -> ListSource:
    plain = _without_markup(lines)
    reader, account = _Reader(plain), LineAccount(lines, plain)
    for number, line in enumerate(plain, 1):
        try:
            if line and (meaning := reader.take(number, line)):
                account.mark(number, meaning, doubtful=reader.is_doubtful)
        except InputError as error:
            raise error.within(Message("line {line}", line=number)) from None
    facts = {"name": name, **reader.facts, "budget": reader.facts.get("budget") or None}
    if "player" in facts:
        facts["player"] = without_address(facts["player"])
    facts["courtesies"] = [each[:200] for each in reader.courtesies[:20]]
    facts |= {"units": _gathered(reader.groups), "notes": "\n".join(reader.notes)}
    quotes = tr("The lines quoted from an earlier message are left out.")
    return list_source(facts, lines, account, (quotes,) if reader.has_quotes else ())


def list_source(
    facts: Values, lines: Sequence[str], account: LineAccount, warnings: tuple[str, ...] = ()
) -> ListSource:
    """`facts` are the fields of the `WrittenList` that was read from these lines."""
    readings = account.readings()
    written = convert(to_builtins({**facts, "unread": cited(readings)[:100]}), WrittenList)
    text = "\n".join(lines).strip()[:100_000]
    return ListSource(
        name=written.name, warnings=warnings, written=written, lines=readings, text=text
    )
