"""A member's options as rows to tick or count, and the list that each such gesture gives."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.counting import Pick, holder_of
from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.entries import POINTS
from escarmouche.alterrag.catalogue.evaluator import Breach, Evaluation
from escarmouche.alterrag.catalogue.offers import Exact, Offer
from escarmouche.alterrag.catalogue.option_lists import is_bookkeeping, option_list
from escarmouche.alterrag.catalogue.profiles import Option, Profile
from escarmouche.alterrag.catalogue.reasons import refusal, why_full, why_hidden
from escarmouche.alterrag.lists import editing
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.catalogue_limits import binds, foreign_path, only_warns
from escarmouche.alterrag.lists.figures import Figure
from escarmouche.alterrag.lists.outfits import Appraisal, Place, appraise, is_a_list_rule
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import inserted, replaced

OptionCount = Annotated[int, Meta(ge=0, le=999)]


@dataclass(frozen=True, slots=True)
class OptionRow:
    """A group, one of the catalogue's offers, or a plain `option`. Figures are for one member.

    `left` is how many more it may have, `lacking` how many more it must. With a `refusal`, it
    cannot be taken. An option that `is_single` takes the place of the rest of its group.
    """

    name: str
    depth: int = 0
    offer: Offer | None = None
    option: Option | None = None
    number: int = 0
    costs: tuple[tuple[str, Exact], ...] = ()
    left: int | None = None
    lacking: int = 0
    is_counted: bool = False
    is_single: bool = False
    refusal: Message | None = None

    @property
    def is_group(self) -> bool:
        return self.offer is not None and self.offer.is_group


def _is_per_figure(limit: Breach) -> bool:
    return (
        limit.constraint is not None and holder_of(limit.pick, limit.constraint.scope) is not None
    )


def _only_counts(pick: Pick) -> bool:
    return pick.offer.is_fixed and is_a_list_rule(pick.offer.name) and not pick.costs.get(POINTS)


def _room(limit: Breach) -> int:
    return max(0, floor(limit.bound - limit.count))


def _single_group(offer: Offer) -> Offer | None:
    """The innermost group around it that takes only one choice."""
    return next((each for each in reversed(offer.groups) if each.written_bound("max") == 1), None)


def profile_refusal(army: Army, profile: Profile) -> Message | None:
    """Why one more of it would break a limit of its catalogue."""
    if not profile.rules:
        return None
    evaluation, pick = appraise(army).evaluation, Pick(option_list(profile).root, None)
    full = (each for each in evaluation.maximums(pick) if not _room(each))
    profile = examined(profile)
    return refusal(evaluation, pick) or next(
        (why_full(evaluation, each) for each in full if binds(army.rulings, profile)), None
    )


class Choosing:
    """The options of the member at one place of a list."""

    def __init__(self, army: Army, place: Place) -> None:
        self._army, self._place = army, place
        self._member = army.units[place[0]].members[place[1]]
        profile = next(each for each in army.profiles if each.id == self._member.profile)
        profile = examined(profile)
        self._offered = option_list(profile)
        self._taken, self._others = self._offered.read(self._member.options)
        self._evaluation = appraise(army).evaluation
        self.root = appraise(army).picks.get(place)
        outfit = appraise(army).outfit(place)
        self.figure = Figure(self._member, profile, army.rulings, outfit)
        self._without: dict[Offer, tuple[Evaluation, Pick]] = {}

    @cached_property
    def rows(self) -> list[OptionRow]:
        rows = list(self._within(self.root.offer, self.root, 0)) if self.root else []
        for option in dict.fromkeys((*self._offered.plain, *self._others)):
            number = self._others.count(option)
            costs = ((POINTS, option.cost),)
            rows.append(
                OptionRow(option.name, 0, None, option, number, costs, is_counted=number > 1)
            )
        return rows

    def _within(self, above: Offer, parent: Pick, depth: int) -> Iterator[OptionRow]:
        for offer in above.children:
            picks = [each for each in parent.children if each.offer is offer]
            if offer.is_group:
                yield from self._group(Pick(offer, parent), depth)
            elif picks and (is_bookkeeping(offer) or _only_counts(picks[0])):
                yield from self._within(offer, picks[0], depth)
            elif picks:
                yield self._row(picks[0], sum(each.number for each in picks), depth)
                yield from self._within(offer, picks[0], depth + 1)
            elif not offer.army_group:  # the others are chosen in the list's header
                pick, evaluation = Pick(offer, parent), self._evaluation
                if not evaluation.is_hidden(pick) or why_hidden(evaluation, pick):
                    yield self._row(pick, 0, depth)

    def _group(self, pick: Pick, depth: int) -> Iterator[OptionRow]:
        """One that only holds other things, and limits nothing, gets no row of its own."""
        assert pick.parent is not None
        offer, evaluation = pick.offer, self._evaluation
        left = min(map(_room, evaluation.maximums(pick)), default=None)
        is_a_wrapper = (
            left is None and any(each.is_group for each in offer.children) and offer.groups
        )
        rows = list(self._within(offer, pick.parent, depth + (not is_a_wrapper)))
        if rows and not is_a_wrapper:
            name, lacking = evaluation.name_of(pick), evaluation.lacking(pick)
            yield OptionRow(name, depth, offer, left=left, lacking=lacking)
        yield from rows

    def _costs(self, pick: Pick) -> dict[str, Exact]:
        """One that is not taken yet shows what its compulsory parts will add."""
        if pick.number:
            return pick.costs
        costs = dict(self._evaluation.costs_of(pick))
        for part in (Pick(each, pick) for each in pick.offer.required if each.is_fixed):
            for key, cost in () if self._evaluation.is_hidden(part) else self._costs(part).items():
                costs[key] = costs.get(key, 0) + cost
        return costs

    def _limits(self, pick: Pick) -> list[Breach]:
        """Its own maximums, and those of its groups that a change of choice would not free."""
        single, groups = _single_group(pick.offer), pick.offer.groups
        siblings = pick.parent.children if pick.parent else []
        if single and any(single in each.offer.groups for each in siblings):
            groups = groups[groups.index(single) + 1 :]
        places = (pick, *(Pick(each, pick.parent) for each in groups))
        limits = (limit for each in places for limit in self._evaluation.maximums(each))
        return [
            each for each in limits if not only_warns(each, self.figure.profile, self._army.rulings)
        ]

    def _refusal(self, pick: Pick) -> Message | None:
        """Why it cannot be taken. The choice that it would replace in its group does not count."""
        if reason := foreign_path(pick.offer, self.figure.profile):
            return reason
        reason, single = refusal(self._evaluation, pick), _single_group(pick.offer)
        if reason is None or single is None or single.holder is not self._offered.root:
            return reason
        if single not in self._without:
            army = self._with({key: n for key, n in self._taken.items() if single not in key.line})
            profiles = {each.id: each for each in army.profiles}
            appraisal = Appraisal(army.units, profiles, army.budget, as_chosen=True)
            self._without[single] = appraisal.evaluation, appraisal.picks[self._place]
        evaluation, root = self._without[single]
        return reason if refusal(evaluation, Pick(pick.offer, root)) else None

    def _row(self, pick: Pick, number: int, depth: int) -> OptionRow:
        evaluation, limits = self._evaluation, self._limits(pick)
        full = (why_full(evaluation, each) for each in limits if not _room(each) and not number)
        reason = self._refusal(pick)
        if reason is None and not evaluation.is_barred(pick):
            reason = next(full, None)
        per_figure = (each.bound for each in evaluation.maximums(pick) if _is_per_figure(each))
        is_single = _single_group(pick.offer) is not None
        is_counted = number > 1 or (not is_single and min(per_figure, default=2) > 1)
        shared = [
            each
            for each in limits
            if each.pick is pick and (is_counted or not _is_per_figure(each))
        ]
        costs, left = self._costs(pick), min(map(_room, shared), default=None)
        return OptionRow(
            evaluation.name_of(pick),
            depth,
            pick.offer,
            number=number,
            costs=tuple(
                (key, ceil(cost) if key == POINTS else cost) for key, cost in costs.items()
            ),
            left=left if left or number or reason else None,
            is_counted=is_counted,
            is_single=is_single,
            refusal=reason,
        )

    def _with(self, taken: dict[Offer, int]) -> Army:
        member = replace(self._member, options=self._offered.written(taken) + self._others)
        return editing.with_member(self._army, *self._place, member)

    def with_option(self, old: Option, new: Option, number: int) -> Army:
        """Retype a plain option, or change its number."""
        options = self._member.options
        at = options.index(old) if old in options else len(options)
        others = tuple(each for each in options[at:] if each != old)
        member = replace(self._member, options=(*options[:at], *[new] * number, *others))
        return editing.with_member(self._army, *self._place, member)

    def with_number(self, row: OptionRow, number: int) -> tuple[Army, Place]:
        """Also gives the member's place, as one figure steps out for what not all can have."""
        if (offer := row.offer) is None:
            assert row.option is not None
            return self.with_option(row.option, row.option, number), self._place
        if offer.army_group:
            raise InputError(Message("This is chosen once for the whole army, above the list."))
        if offer.is_fixed:
            raise InputError(Message("This always comes with it."))
        is_strict = self._army.rulings.catalogue_limits != "none"
        if number > row.number and row.refusal and is_strict:
            raise InputError(row.refusal)
        most = 1 if not row.is_counted else None if row.left is None else row.number + row.left
        if is_strict and most is not None and number > most:
            raise InputError(Message("At most {most} can be taken.", most=most))
        gone = offer if not number else None if row.number else _single_group(offer)
        taken = {key: n for key, n in self._taken.items() if gone not in key.line}
        taken |= {offer: number} if number else {}
        options = self._offered.written(taken) + self._others
        member = replace(
            self._member, options=self._offered.completed(options) if number else options
        )
        if member == self._member and not number:
            raise InputError(Message("This is compulsory, unless you pick another of its group."))
        is_scarce = number > row.number and row.left is not None and not row.is_counted
        if is_scarce and 0 < (row.left or 0) < member.count:
            unit, line = self._place
            members = self._army.units[unit].members
            members = replaced(members, line, replace(self._member, count=member.count - 1))
            members = inserted(members, line + 1, replace(member, count=1))
            return editing.with_members(self._army, unit, members), (unit, line + 1)
        return editing.with_member(self._army, *self._place, member), self._place
