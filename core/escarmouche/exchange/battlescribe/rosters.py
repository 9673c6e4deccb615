"""A roster, as the lines of a draft list. It carries its own cards and prices."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from math import ceil
from xml.etree.ElementTree import Element

from msgspec import to_builtins
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.deduction import deduced
from escarmouche.alterrag.catalogue.profiles import Option, Profile
from escarmouche.alterrag.lists.written import WrittenLine, WrittenList, WrittenOption, WrittenUnit
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.text import one_line
from escarmouche.documents.schema import convert
from escarmouche.exchange.battlescribe import markup
from escarmouche.exchange.battlescribe.markup import name_of
from escarmouche.exchange.limits import MOST_ROWS, too_large_a_table
from escarmouche.exchange.sources import ListSource, Row, TableSource, Values
from escarmouche.exchange.spreadsheets.from_records import profile_from
from escarmouche.exchange.spreadsheets.profile_columns import is_confrontation_card, profile_layout
from escarmouche.exchange.spreadsheets.rows import read_rows
from escarmouche.exchange.typed.army_lists import tactics_in
from escarmouche.exchange.typed.list_lines import not_a_count


def read_roster(root: Element) -> ListSource:
    if sum(1 for _ in root.iter("selection")) > MOST_ROWS:
        raise too_large_a_table()
    currency_warnings = markup.settle_currency([root])
    total = markup.decimal(markup.points_text(root))
    reader, forces = _Reader(has_subtotals=_has_subtotals(root, total)), list(root.iter("force"))
    groups = [
        group
        for selection, category in _top_selections(root)
        for group in reader.group(selection, category)
    ]
    reader.warnings += currency_warnings
    if not groups:
        raise InputError(Message("This roster has no unit."))
    budget = markup.decimal(markup.points_text(root, "costLimits", "pointsLimit"))
    written = WrittenList(
        name=name_of(root),
        units=tuple(groups),
        extras=tuple(reader.extras),
        faction=one_line(forces[0].get("catalogueName", ""))[:500],
        budget=ceil(budget) if budget and budget > 0 else None,
        total=None if total is None else ceil(total),
        notes="\n".join(_notes(root))[:1_000_000],
    )
    return ListSource(
        name=written.name,
        warnings=tuple(dict.fromkeys(reader.warnings)),
        written=convert(to_builtins(written), WrittenList),
    )


def _top_selections(root: Element) -> Iterator[tuple[Element, str]]:
    """Each with its category's name, since up to 2.01 selections stand under their category."""
    for force in root.iter("force"):
        for holder in (force, *markup.within(force, "categories")):
            for selection in markup.within(holder, "selections"):
                yield selection, "" if holder is force else name_of(holder)


def _stated(selections: Iterable[Element]) -> Decimal:
    return sum(
        (markup.decimal(markup.points_text(each)) or Decimal(0) for each in selections), Decimal(0)
    )


def _has_subtotals(root: Element, total: Decimal | None) -> bool:
    """Some programs count a selection's upgrades in its own cost. The total tells which."""
    return (
        _stated(each for each, _ in _top_selections(root))
        == total
        != _stated(root.iter("selection"))
    )


def _notes(root: Element) -> Iterator[str]:
    """The player's notes, and the names that he gave to equipment."""
    for each in (root, *root.iter("force"), *root.iter("selection")):
        custom = one_line(each.get("customName", ""))
        if custom and each.get("type") == "upgrade" and not _is_figure(each):
            yield labelled(name_of(each), custom)
        if note := (each.findtext("customNotes") or each.get("customNotes", "")).strip():
            yield note if each is root else labelled(custom or name_of(each), note)


def _card(selection: Element) -> Element | None:
    profiles = markup.within(selection, "profiles")
    return next((p for p in profiles if is_confrontation_card(markup.characteristics(p))), None)


def _is_figure(selection: Element) -> bool:
    return selection.get("type") == "model" or _card(selection) is not None


def _number(selection: Element) -> int:
    number = markup.decimal(selection.get("number", "1"))
    if number is None or not 1 <= number <= 9_999 or number != int(number):
        raise InputError(not_a_count(selection.get("number")), name_of(selection), "number")
    return int(number)


class _Reader:
    def __init__(self, *, has_subtotals: bool = False) -> None:
        self._has_subtotals = has_subtotals
        self.warnings: list[str] = []
        self.extras: list[WrittenLine] = []

    def _points(self, selection: Element) -> Decimal:
        text = markup.points_text(selection) or "0"
        if (points := markup.decimal(text)) is None:
            message = Message("The cost “{text}” could not be read.", text=text[:60])
            raise InputError(message, name_of(selection))
        if self._has_subtotals:
            points -= _stated(markup.within(selection, "selections"))
        if points < 0:
            self.warnings.append(
                labelled(tr("Negative or unreadable cost, taken as 0"), name_of(selection))
            )
        return max(points, Decimal(0))

    def group(self, top: Element, category: str) -> Iterator[WrittenUnit]:
        tags = [category, *map(name_of, markup.within(top, "categories"))]
        known = next(filter(None, map(markup.category_values, tags)), {})
        lines, upgrades = self._contents(top, known)
        if not lines and not upgrades:
            self.extras.append(WrittenLine(name=name_of(top) or "?", tree=tuple(self._tree(top))))
            return
        if not lines:  # bought for the whole army: it stands alone, so that the total holds
            lines = self._figures(top, {"status": "independent"}, [], Decimal(_sum(upgrades)))
        elif upgrades:
            tree = (*lines[0].tree, *self._tree(top))
            lines = [_equipped(replace(lines[0], tree=tree), upgrades), *lines[1:]]
        custom = name_of(top, "customName")
        role, formation = tactics_in([*custom.replace("(", ",").split(","), *tags])
        name = custom or ("" if _is_figure(top) else name_of(top))
        yield WrittenUnit(name=name, role=role, formation=formation, lines=tuple(lines))

    def _contents(
        self, selection: Element, known: Values
    ) -> tuple[list[WrittenLine], list[tuple[str, int, int]]]:
        """The figures under it, and the upgrades (name, number, price) that none has taken."""
        lines, upgrades = [], []
        points, children = self._points(selection), markup.within(selection, "selections")
        models = [each for each in children if each.get("type") == "model" and _card(each) is None]
        if selection.get("type") == "unit" and _card(selection) is not None and models:
            # The unit has the card, and its models have the number and the price.
            for model in models:
                model.extend(selection.findall("profiles"))
            selection.remove(selection.findall("profiles")[0])
        for child in children:
            its_lines, its_upgrades = self._contents(child, known)
            lines += its_lines
            upgrades += its_upgrades
        if _is_figure(selection):
            return self._figures(selection, known, upgrades, points) + lines, []
        if points:
            name = name_of(selection) or "?"
            upgrades.insert(0, (name, _number(selection), ceil(points)))
        return lines, upgrades

    def _figures(
        self,
        selection: Element,
        known: Values,
        upgrades: list[tuple[str, int, int]],
        points: Decimal,
    ) -> list[WrittenLine]:
        count, name = _number(selection), name_of(selection) or "?"
        each = ceil(points / count)
        if each * count != points:
            self.warnings.append(labelled(tr("Cost rounded up"), name))
        card = self._profile(selection, name, each, known)
        tree = tuple(self._tree(selection))
        line = WrittenLine(name=name, count=count, cost=each * count, card=card, tree=tree)
        return [_equipped(line, upgrades)]

    def _tree(self, selection: Element, depth: int = 0) -> Iterator[WrittenOption]:
        for each in markup.within(selection, "selections"):
            if not _is_figure(each):
                cost = ceil(self._points(each))
                yield WrittenOption(name=name_of(each), count=_number(each), cost=cost, depth=depth)
                yield from self._tree(each, depth + 1)

    def _profile(self, selection: Element, name: str, cost: int, known: Values) -> Profile:
        card = _card(selection)
        cells = {} if card is None else markup.characteristics(card)
        key = selection.get("entryId", "") if card is None else card.get("id", "")
        if card is None:
            self.warnings.append(
                labelled(name, tr("No Confrontation card, so only a faction can give it values."))
            )
        known = {**known, "id": key.rpartition("::")[2][:200].strip()}
        records = read_rows(
            TableSource(
                subject="profiles",
                headings=("", "", *cells),
                mapping=("name", "cost", *map(profile_layout().recognise, cells)),
                rows=(Row(0, (name, str(cost), *cells.values()), known),),
                is_catalogue=True,
            )
        )
        for fault in records.faults:
            raise fault
        self.warnings += records.warnings
        return deduced(profile_from(records.rows[0][1]), is_new=True)


def _sum(upgrades: list[tuple[str, int, int]]) -> int:
    return sum(price for _, _, price in upgrades)


def _equipped(line: WrittenLine, upgrades: list[tuple[str, int, int]]) -> WrittenLine:
    """`options` are those that all its figures share. The others are only in its tree."""
    shared = (
        Option(name, price // line.count)
        for name, number, price in upgrades
        if number % line.count == 0 and price % line.count == 0
    )
    return replace(line, cost=(line.cost or 0) + _sum(upgrades), options=(*line.options, *shared))
