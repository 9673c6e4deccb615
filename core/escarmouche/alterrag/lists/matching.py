"""Which profile each line of a written list names, and how many figures of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.army import Member, Rulings
from escarmouche.alterrag.lists.figures import Figure, leader_surcharge
from escarmouche.alterrag.lists.written import WrittenLine, WrittenOption, WrittenUnit
from escarmouche.alterrag.lists.written_options import tree_of
from escarmouche.common.caching import cached_by_identity
from escarmouche.common.text import bare

_TROOP = Profile(id="?", name="?", cost=0)


class Profiles:
    def __init__(self, profiles: Sequence[Profile]) -> None:
        self.by_id = {profile.id: profile for profile in profiles}
        self._by_name: dict[str, list[Profile]] = defaultdict(list)
        for profile in profiles:
            self._by_name[bare(profile.name)].append(profile)

    def named(self, name: str) -> list[Profile]:
        return self._by_name.get(bare(name), [])

    def near(self, name: str) -> list[Profile]:
        key = bare(name)
        names = get_close_matches(key, self._by_name, 3, 0.7)
        names += [each for each in self._by_name if len(key) > 3 and each.startswith(key)][:3]
        return [card for each in dict.fromkeys(names) for card in self._by_name[each]]

    def regrouped(self, line: WrittenLine) -> WrittenLine:
        """In "Archer, Bow: STR 3, 20/40 (+2)", only the profiles tell where the name ends."""
        name, options = line.name, line.options
        while options and ", " in name and not self.named(name):
            name, _, start = name.rpartition(", ")
            options = (replace(options[0], name=f"{start}, {options[0].name}"), *options[1:])
        return replace(line, name=name, options=options) if self.named(name) else line

    def _unfolded(self, line: WrittenLine) -> list[WrittenLine]:
        """ "Reedmen: 14x Reedman" names its figures as if they were its options."""
        starts = [
            at for at, each in enumerate(line.tree) if not each.depth and self.named(each.name)
        ]
        if self.named(line.name) or not starts or starts[0]:
            return [line]
        lines = []
        for start, end in zip(starts, [*starts[1:], len(line.tree)], strict=True):
            own, count = line.tree[start], min(9_999, (line.tree[start].count or 1))
            cost = line.cost if len(starts) == 1 else own.cost
            tree = line.tree[start + 1 : end]
            lines.append(
                WrittenLine(number=line.number, name=own.name, count=count, cost=cost, tree=tree)
            )
        return lines

    def _folded(self, unit: WrittenUnit) -> WrittenUnit:
        """A figure's counted options, each on a line of its own, look like a unit's figures."""
        is_a_figure = (
            self.named(unit.name)
            and unit.lines
            and all(each.choices_may_cost for each in unit.lines)
        )
        if not is_a_figure or any(
            self.named(each.name) or self.near(each.name) for each in unit.lines
        ):
            return unit
        tree = (
            each
            for line in unit.lines
            for each in (
                WrittenOption(name=line.name, count=line.count),
                *(replace(one, depth=one.depth + 1) for one in tree_of(line)),
            )
        )
        line = WrittenLine(number=unit.lines[0].number, name=unit.name, tree=tuple(tree))
        return replace(unit, name="", lines=(line,))

    def _with_its_leader(self, line: WrittenLine) -> Iterator[WrittenLine]:
        """The price says whether "20 Guards + leader" are 20 figures, as by default, or 21."""
        if line.led is None:
            yield line
            return
        card = next(iter(self.named(line.name)), _TROOP)
        counts = {"among": (0,), "either": (0, 1), "beside": (1, 0)}[line.led]
        rest = None if line.cost is None else line.cost - leader_surcharge(card)
        each = card.cost + sum(option.cost for option in line.options)
        count = min(
            (line.count + more for more in counts),
            key=lambda count: (
                rest is not None and rest != count * each,
                bool((rest or 0) % count),
            ),
        )
        share = None if rest is None else max(0, rest) // count * (count - 1)
        if count > 1:
            yield replace(line, count=count - 1, cost=share, led=None)
        cost = None if line.cost is None else line.cost - (share or 0)
        yield replace(line, count=1, leader=True, cost=cost, led=None)

    def read(self, unit: WrittenUnit) -> WrittenUnit:
        """With one line for each kind of figure in it."""
        unit = self._folded(unit)
        lines = (
            each
            for line in unit.lines
            for one in self._unfolded(self.regrouped(line))
            for each in self._with_its_leader(one)
        )
        return replace(unit, lines=tuple(lines))

    def exact(self, line: WrittenLine) -> Profile | None:
        """Namesakes are told apart by their price, or not at all."""
        if line.card and line.card.id in self.by_id:
            return self.by_id[line.card.id]
        found = self.named(line.name)
        if len(found) > 1:
            found = [card for card in found if line.cost in prices_of(line, card)]
        return found[0] if len(found) == 1 else None


def member_of(line: WrittenLine, profile: Profile) -> Member:
    return Member(profile=profile.id, count=line.count, leader=line.leader, options=line.options)


def prices_of(line: WrittenLine, profile: Profile) -> tuple[int, int, int]:
    """The ways to price a line: with its options, without them, and for one figure."""
    figure = Figure(member_of(line, profile), profile, Rulings())
    options = sum(option.cost for option in line.options)
    return line.count * figure.cost, line.count * (figure.cost - options), figure.cost


indexed = cached_by_identity(32)(Profiles)
