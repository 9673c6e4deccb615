"""Where careers lead, and the cheapest way from one to another."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from escarmouche.common.text import sort_key
from escarmouche.warhammer.character.career_gifts import skills_to_learn
from escarmouche.warhammer.character.careers import (
    STANDARD_COST,
    admits,
    class_after,
    entry_cost,
)
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.content.entries import Career, CareerClass
from escarmouche.warhammer.content.grants import Grant, grant_of
from escarmouche.warhammer.scores import advance_step


@dataclass(frozen=True, slots=True)
class Exit:
    """`career` is None where no table has the one that `text` names."""

    text: str
    career: Career | None
    line: Grant

    def is_open_to(self, race: str) -> bool:
        return self.career is not None and self.line.allows(race) and admits(self.career, race)


class CareerMap:
    def __init__(self, tables: Tables) -> None:
        self.careers = tables.careers
        self.find = tables.career
        self._entered: dict[str, list[Exit]] = defaultdict(list)
        for career in self.careers.values():
            for way in self._named_in(career.entered_from):
                if way.career:
                    self._entered[way.career.key].append(Exit(career.key, career, way.line))

    def _named_in(self, lines: Sequence[str]) -> Iterator[Exit]:
        for line in map(grant_of, lines):
            yield from (Exit(ref, self.find(ref), line) for ref in line.refs)

    def exits(self, career: Career) -> list[Exit]:
        """Those of a sheet's copy, and any that the tables have gained since."""
        latest = self.careers.get(career.key, career)
        ways = [
            *self._named_in((*latest.exits, *career.exits)),
            *(way for key in {career.id, career.key} for way in self._entered.get(key, ())),
        ]
        found = {way.career.key if way.career else way.text: way for way in ways}
        if not career.needs_variant:
            found.pop(career.key, None)
        return sorted(
            found.values(),
            key=lambda way: sort_key(str(way.career.name if way.career else way.text)),
        )

    def variants(self, career: Career) -> list[Career]:
        """Those to choose from, if it cannot be entered as it is."""
        careers = self.careers.values() if career.needs_variant else ()
        return [each for each in careers if each.id == career.id and each.variant]

    def _onward(self, career: Career, race: str) -> list[Career]:
        ways = (way.career for way in self.exits(career) if way.is_open_to(race))
        return [each for way in ways if way for each in (way, *self.variants(way))]

    def cheapest_path(
        self, start: Career, career_class: CareerClass | None, race: str, goal: Career
    ) -> list[Career] | None:
        """The careers after `start`. A basic one is open to all, so only the first step jumps."""
        basic = [each for each in self.careers.values() if not each.advanced and admits(each, race)]
        order, seen = count(), set()
        queue: list[tuple[int, int, int, CareerClass | None, list[Career]]] = [
            (0, 0, next(order), career_class, [])
        ]
        while queue:
            cost, _, _, career_class, path = heapq.heappop(queue)
            here = path[-1] if path else start
            if here.key == goal.key:
                return path
            if (here.key, career_class) in seen:
                continue
            seen.add((here.key, career_class))
            for career in (*self._onward(here, race), *(() if path else basic)):
                price = cost + entry_cost(career_class, career)
                after = class_after(career_class, career)
                heapq.heappush(queue, (price, len(path), next(order), after, [*path, career]))
        return None

    def ways_in(self, goal: Career, race: str, starts: Collection[str]) -> list[list[Career]]:
        """The shortest paths that lead to it by exits, from careers with these ids."""
        before = defaultdict(list)
        for career in self.careers.values():
            for following in () if career.needs_variant else self._onward(career, race):
                before[following.key].append(career)
        paths, seen = [[goal]], {goal.key}
        while paths:
            if found := [path for path in paths if path[0].id in starts]:
                return found
            longer = {each.key: [each, *path] for path in paths for each in before[path[0].key]}
            paths = [path for key, path in longer.items() if key not in seen]
            seen |= longer.keys()
        return []


def step_costs(career_class: CareerClass | None, path: Sequence[Career]) -> list[int]:
    costs = []
    for career in path:
        costs.append(entry_cost(career_class, career))
        career_class = class_after(career_class, career)
    return costs


def cost_to_finish(character: Character, careers: Sequence[Career], tables: Tables) -> int:
    """The advances and skills of these careers that the character lacks, each counted once."""
    skills = {skill for career in careers for skill in skills_to_learn(character, career, tables)}
    advances = 0
    for score in {score for career in careers for score in career.scheme}:
        highest = max(career.scheme.get(score, 0) for career in careers)
        advances += max(0, highest - character.advances.get(score, 0)) // advance_step(score)
    return (advances + len(skills)) * STANDARD_COST
