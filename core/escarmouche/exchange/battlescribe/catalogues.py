"""A catalogue or a game system, as a table of profiles."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from math import ceil
from xml.etree.ElementTree import Element

from escarmouche.alterrag.catalogue.entries import Entry
from escarmouche.common.language import labelled, some_of, tr, tr_count
from escarmouche.common.text import fold
from escarmouche.exchange.battlescribe import markup
from escarmouche.exchange.battlescribe.magic import called_entries, has_nothing_to_cast
from escarmouche.exchange.battlescribe.markup import name_of
from escarmouche.exchange.battlescribe.offers import Choice, Offers
from escarmouche.exchange.battlescribe.profile_rules import ProfileRules
from escarmouche.exchange.battlescribe.texts import text_of
from escarmouche.exchange.limits import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, too_large_a_table
from escarmouche.exchange.sources import Row, Source, TableSource, Values
from escarmouche.exchange.spreadsheets.profile_columns import is_confrontation_card, profile_layout

# Gives the root of the file with that id, if it is at hand.
Finder = Callable[[str], Element | None]
_NEW_RECRUIT = ("attribute", "formatRule")


def read_catalogue(root: Element, find: Finder) -> Source:
    warnings: list[str] = []
    related, lenders = _related(root, find, warnings)
    lacks_files = bool(warnings)
    currency_warnings = markup.settle_currency([root, *related])
    offers = Offers(root, related)
    called = called_entries([root, *related], offers)
    offers.pass_over(called)
    for file in (root, *lenders):
        offers.visit(Choice(file))
    name = name_of(root) or tr("Imported faction")
    links = {each.get("targetId"): name_of(each) for each in markup.within(root, "catalogueLinks")}
    libraries = {file: links.get(file.get("id")) or name_of(file) for file in lenders}
    rules = ProfileRules([root, *related], libraries, called, offers)
    cards = _Cards(offers, root, rules)
    rows = list(cards.rows())
    if not rows:
        purpose, text = _purpose(root)
        return Source(
            name=name, purpose=purpose, warnings=(text, *warnings, *_omissions(root, offers))
        )
    layout = profile_layout()
    warnings += currency_warnings
    if not cards.are_ours:
        warnings.append(
            tr(
                "This catalogue is for another game. Its names and costs are read, "
                "and its other columns only if you say what they mean."
            )
        )
    keys = (layout.recognise(column) if cards.are_ours else "" for column in cards.columns)
    return TableSource(
        name=name,
        warnings=(*warnings, *cards.warnings(), *_omissions(root, offers, rules.used.values())),
        subject="profiles",
        headings=(layout.label("name"), layout.label("cost"), *cards.columns),
        mapping=("name", "cost", *("" if key in ("name", "cost") else key for key in keys)),
        rows=tuple(rows),
        is_catalogue=True,
        lacks_files=lacks_files,
        purpose=_purpose(root)[0] if root.tag == "gameSystem" else "",
    )


def _purpose(root: Element) -> tuple[str, str]:
    """What a file that gives no faction is for: in a few words, and in a sentence."""
    if root.tag == "gameSystem":
        return tr("Game system"), tr("This game system only serves to read its catalogues.")
    texts = filter(None, (text_of(each, "") for each in root.iter("profile")))
    if count := sum(each.kind in ("spell", "miracle") for each in texts):
        purpose = tr_count("{count} spell or miracle", "{count} spells or miracles", count)
        return purpose, tr("Its spells and miracles come with each army imported from beside it.")
    return "", tr("It offers no model with a profile, so it adds nothing.")


def _related(
    root: Element, find: Finder, warnings: list[str]
) -> tuple[list[Element], list[Element]]:
    """The files that links may point into, and those whose root entries are on offer too."""
    system = find(root.get("gameSystemId", "")) if root.tag == "catalogue" else None
    related, lenders, missing = [root], [], []
    for file in related:  # which grows as links are found
        for link in markup.within(file, "catalogueLinks"):
            if any(each.get("id") == link.get("targetId") for each in related):
                continue
            if (found := find(link.get("targetId", ""))) is None:
                missing.append(name_of(link) or link.get("targetId", "?"))
                continue
            related.append(found)
            if link.get("importRootEntries") == "true" and (file is root or file in lenders):
                lenders.append(found)
    if system is None and root.tag == "catalogue":
        missing.insert(0, tr("its game system (.gst)"))
    if missing:
        warnings.append(
            tr(
                "It refers to files that were not found beside it: {names}.",
                names=some_of(list(dict.fromkeys(missing))),
            )
        )
    return related[1:] + ([] if system is None else [system]), lenders


def _is_equipment(profile: Element) -> bool:
    """Weapons often outnumber the models' own cards, and must not be taken for them."""
    kind = fold(profile.get("typeName") or profile.get("profileTypeName", ""))
    columns = set(map(fold, markup.characteristics(profile)))
    return bool(_EQUIPMENT.search(kind) or columns & {"range", "portee"}) or len(columns) < 2


_EQUIPMENT = re.compile(r"weapon|\barmes?\b|gear|equip|abilit|spell|power|\bsorts?\b")


class _Cards:
    """Cards are Confrontation's or, in another game, the kind of profile that most models have."""

    def __init__(self, offers: Offers, root: Element, rules: ProfileRules) -> None:
        self._offers, self._rules = offers, rules
        if len(offers.entries) > 10 * MOST_ROWS:
            raise too_large_a_table()
        self._owners = {entry.target: owner for entry, owner in offers.entries}
        held = {
            entry.target: [each for part in entry.parts for each in offers.profiles(part)]
            for entry, _ in offers.entries
        }
        self._cells = {each: markup.characteristics(each) for own in held.values() for each in own}
        shapes = {tuple(cells) for cells in self._cells.values()}
        kept = set(filter(is_confrontation_card, shapes))
        self.are_ours = bool(kept)
        if not kept:
            models = (own for entry, own in held.items() if entry.get("type") != "upgrade")
            profiles = [each for own in models for each in own]
            bodies = [each for each in profiles if not _is_equipment(each)] or profiles
            counts = Counter(tuple(self._cells[each]) for each in bodies)
            kept = {shape for shape, _ in counts.most_common(1)}
        self._held = {
            entry: [each for each in own if tuple(self._cells[each]) in kept]
            for entry, own in held.items()
        }
        used = (self._cells[each] for own in self._held.values() for each in own)
        self.columns = tuple(dict.fromkeys(column for cells in used for column in cells))
        if len(self.columns) > MOST_COLUMNS:
            raise too_large_a_table()
        self._categories = {
            link.get("targetId"): name_of(link)
            for link in root.iter("categoryLink")
            if name_of(link)
        }
        self._notes: dict[str, dict[str, None]] = {}

    def _note(self, text: str, name: str) -> None:
        self._notes.setdefault(text, {})[name] = None

    def warnings(self) -> Iterator[str]:
        return (labelled(text, some_of(list(names))) for text, names in self._notes.items())

    def rows(self) -> Iterator[Row]:
        holders = {
            owner.target
            for entry, owner in self._offers.entries
            if owner and self._held[entry.target]
        }
        count = size = 0
        for entry, owner in self._offers.entries:
            cards = self._held[entry.target]
            if not cards and owner is None and entry.target not in holders:
                is_bought = (markup.decimal(entry.points) or 0) > 0
                if is_bought or entry.target.get("type") != "upgrade":
                    self._note(tr("Left out, as they have no profile"), entry.name)
            for card in cards:
                # Entries tell variants apart ("Heavy centaur (1)") where their cards do not.
                names = (entry.name, name_of(card))
                name = next(filter(None, names if len(cards) == 1 else names[::-1]), "?")
                unit = owner if owner and self._is_unit(owner) else None
                rules = self._rules.of(entry, cards, unit, is_an_option=bool(owner and not unit))
                if has_nothing_to_cast(rules["rules"]):
                    self._note(
                        tr(
                            "The catalogue links them to no spell or miracle. "
                            "Add theirs under “Limits and options”"
                        ),
                        name,
                    )
                is_own = len(cards) > 1 or card in markup.within(entry.target, "profiles")
                known = {
                    "id": (card if is_own else entry.target).get("id", "")[:200].strip(),
                    **rules,
                    **(self._status(entry) or (self._status(owner) if owner else {})),
                }
                count, size = count + 1, size + len(rules["rules"]) + len(rules["options"])
                if count > MOST_ROWS or size > MOST_CELLS:
                    raise too_large_a_table()
                cells = (self._cells[card].get(column, "") for column in self.columns)
                yield Row(0, (name, str(self._cost(entry, name)), *cells), known)

    def _is_unit(self, choice: Choice) -> bool:
        """Whether it only gathers models, rather than being a figure or a figure's option."""
        while not self._held[choice.target]:
            if (owner := self._owners[choice.target]) is None:
                return True
            choice = owner
        return False

    def _price(self, choice: Choice, name: str) -> int:
        price = markup.decimal(choice.points)
        if price is None or price < 0:
            self._note(tr("Negative or unreadable cost, taken as 0"), name)
            return 0
        if price != ceil(price):
            self._note(tr("Cost rounded up"), name)
        return ceil(price)

    def _cost(self, entry: Choice, name: str) -> int:
        if cost := self._price(entry, name):
            return cost
        children = self._offers.children(entry)
        children += [
            each for group in children if group.is_group for each in self._offers.children(group)
        ]
        for model in children:
            is_its_model = model.target.get("type") == "model" and not self._held.get(model.target)
            if is_its_model and (cost := self._price(model, name)):
                self._note(tr("Priced as their first model, the unit itself costing 0"), name)
                return cost
        self._note(tr("They cost 0 AP in the catalogue, so enter their real cost"), name)
        return 0

    def _status(self, choice: Choice) -> Values:
        keys = (key for part in choice.parts for key in markup.category_ids(part))
        names = [self._offers.named(key) or self._categories.get(key, "") for key in keys]
        other = {"category": names[0]} if names and names[0] else {}
        return next(filter(None, map(markup.category_values, names)), other)


def _omissions(root: Element, offers: Offers, entries: Iterable[Entry] = ()) -> Iterator[str]:
    """What a catalogue says that the import does not apply."""
    if offers.dangling:
        yield tr(
            "Links that lead nowhere were skipped: {names}.", names=some_of([*offers.dangling])
        )
    if offers.circular:
        yield tr(
            "Circular links were followed only once: {names}.", names=some_of([*offers.circular])
        )
    owners: dict[str, dict[str, None]] = defaultdict(dict)
    for entry in entries:
        for construct in entry.unread:
            owners[construct][entry.name or offers.named(entry.target) or "?"] = None
    for construct, names in owners.items():
        yield tr(
            "Not evaluated: “{construct}”, in {names}.",
            construct=construct,
            names=some_of([*names]),
        )
    structures = (each for tag in ("forceEntry", "categoryEntry") for each in root.iter(tag))
    if any(next(each.iter("constraint"), None) is not None for each in structures):
        yield tr("Its limits on whole categories are not applied: Alter'Rag has its own.")
    if unknown := [tag for tag in _NEW_RECRUIT if next(root.iter(tag), None) is not None]:
        yield tr("New Recruit's own additions are not applied: {names}.", names=some_of(unknown))
