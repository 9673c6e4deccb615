"""Following a catalogue's links, to find the models and upgrades that it offers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from escarmouche.exchange.battlescribe import markup
from escarmouche.exchange.battlescribe.markup import name_of
from escarmouche.exchange.limits import DEEPEST_NESTING, too_deep

_TARGETS = (
    *markup.ENTRIES,
    *markup.GROUPS,
    "profile",
    "rule",
    "infoGroup",
    "categoryEntry",
    "category",
)


@dataclass(frozen=True, slots=True)
class Choice:
    """An entry or a group, with the link that leads to it, which may override what it says."""

    target: Element
    link: Element | None = None

    @property
    def parts(self) -> tuple[Element, ...]:
        return (self.target,) if self.link is None else (self.link, self.target)

    @property
    def name(self) -> str:
        return name_of(self.target)

    @property
    def is_group(self) -> bool:
        return self.target.tag in markup.GROUPS

    @property
    def points(self) -> str:
        texts = (markup.points_text(part) for part in self.parts)
        return next((text for text in texts if text is not None), "0")


class Offers:
    """`related` are the game system and the linked catalogues, as far as they were found."""

    def __init__(self, root: Element, related: Sequence[Element]) -> None:
        self._by_id = {
            element.get("id"): element
            for file in (*related, root)
            for tag in _TARGETS
            for element in file.iter(tag)
        }
        self.catalogue_id = root.get("id")
        self.shared_ids = {
            each.get("id")
            for file in (*related, root)
            for each in markup.within(file, "sharedSelectionEntries", "sharedSelectionEntryGroups")
        }
        self.dangling: dict[str, None] = {}
        self.circular: dict[str, None] = {}
        self._children: dict[Element, list[Choice]] = {}
        self._infos: dict[Element, list[Element]] = {}
        self._done: set[Element] = set()
        # Each reachable entry once, with the entry that holds it.
        self.entries: list[tuple[Choice, Choice | None]] = []

    def pass_over(self, entries: Iterable[Element]) -> None:
        """Keep `visit` from offering these entries on their own."""
        self._done.update(entries)

    def element(self, key: str | None) -> Element | None:
        return self._by_id.get(key) if key else None

    def named(self, key: str | None) -> str:
        return "" if (target := self._by_id.get(key)) is None else name_of(target)

    def _target(self, link: Element) -> Element | None:
        target = self._by_id.get(link.get("targetId", ""))
        if target is None:
            self.dangling[name_of(link) or link.get("targetId", "?")] = None
        return target

    def children_of(self, element: Element) -> list[Choice]:
        if element not in self._children:
            found = self._children[element] = []
            for child in markup.choices(element):
                if child.get("targetId") is None:
                    found.append(Choice(child))
                elif (target := self._target(child)) is not None:
                    found.append(Choice(target, child))
        return self._children[element]

    def children(self, choice: Choice) -> list[Choice]:
        return [child for part in choice.parts for child in self.children_of(part)]

    def infos(self, element: Element, depth: int = 0) -> list[Element]:
        """Its profiles and its rules, whether its own or linked."""
        if not len(element):
            return []
        if element not in self._infos:
            if depth > DEEPEST_NESTING:
                raise too_deep()
            self._infos[element] = []  # so that a circular link ends here
            found = markup.within(element, "profiles", "rules")
            linked = map(self._target, markup.info_links(element))
            for each in (*markup.within(element, "infoGroups"), *linked):
                if each is not None:
                    is_one = each.tag in ("profile", "rule")
                    found += [each] if is_one else self.infos(each, depth + 1)
            self._infos[element] = list(dict.fromkeys(found))
        return self._infos[element]

    def profiles(self, element: Element) -> list[Element]:
        return [each for each in self.infos(element) if each.tag == "profile"]

    def visit(
        self, choice: Choice, owner: Choice | None = None, path: tuple[Element, ...] = ()
    ) -> None:
        if len(path) > DEEPEST_NESTING:
            raise too_deep()
        for child in self.children(choice):
            if child.target in path or child.target is choice.target:
                self.circular[child.name] = None
            elif child.target not in self._done:
                self._done.add(child.target)
                if not child.is_group:
                    self.entries.append((child, owner))
                self.visit(child, owner if child.is_group else child, (*path, choice.target))
