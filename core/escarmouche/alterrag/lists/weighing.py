"""A list judged under each plausible answer to its open values.

Each rule looks at few of them: a unit's rules at its own figures', the army's at statuses and at
the kinds of the types that it repeats. So each is tried alone with all the answers that it could
get. The list is legal if none can fail, and illegal if no set of answers satisfies them all.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import prod

from escarmouche.alterrag.catalogue.open_values import (
    Topic,
    choices_for,
    open_topics,
    question_on,
    settled,
    values_of,
)
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.breaches import (
    army_violations,
    repeated_characters,
    unit_violations,
)
from escarmouche.alterrag.lists.catalogue_limits import binds, catalogue_breaches, unevaluated
from escarmouche.alterrag.lists.findings import Finding, Question
from escarmouche.alterrag.lists.limits import ARMY_LIMITS, IN_POINTS, Standing, most_of_one_type
from escarmouche.alterrag.lists.outfits import Appraisal
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.common.caching import cached_by_identity
from escarmouche.common.text import fold

# A profile's id, and what is open in it.
_Unknown = tuple[str, Topic]
_Answers = Mapping[_Unknown, str]
_Units = tuple[MusteredUnit, ...]

# Beyond these, a rule counts as undecided, and all its questions are asked.
_MOST_COMBINATIONS = 250
_MOST_STEPS = 20_000
# No answer mends these, since an open value only ever adds to a cost.
_NEVER_MENDED = (
    *(each.code for each in ARMY_LIMITS if not each.an_answer_may_mend),
    "formation-not-allowed",
)
_OF_THE_CATALOGUE = ("catalogue-limit", "option-limit")


@dataclass(frozen=True, slots=True)
class Weighed:
    violations: list[Finding]
    questions: tuple[Question, ...]
    advisory: list[Finding]


@cached_by_identity(1_024)
def _variant(card: Profile, topic: Topic, answer: str) -> Profile:
    """The card under one answer. "Mounted" does not set the size, which is tried separately."""
    values = values_of(card, topic, answer)
    return settled(
        card, {key: each for key, each in values.items() if key != "size" or topic == key}
    )


def _under(unit: MusteredUnit, answers: _Answers) -> MusteredUnit:
    figures = list(unit.figures)
    for (key, topic), answer in answers.items():
        for at, figure in enumerate(figures):
            if figure.profile.id == key:
                figures[at] = replace(figure, profile=_variant(figure.profile, topic, answer))
    is_same = all(new is old for new, old in zip(figures, unit.figures, strict=True))
    return unit if is_same else MusteredUnit(unit.index, unit.unit, tuple(figures))


def _same(one: Finding, other: Finding) -> bool:
    return (one.code, one.unit, one.lines) == (other.code, other.unit, other.lines)


class Rule:
    """`found` is what it gives as the cards stand. `outcomes` is empty if it is undecided."""

    def __init__(
        self,
        found: list[Finding],
        domains: Mapping[_Unknown, Sequence[str]],
        judge: Callable[[_Answers], list[Finding]],
    ) -> None:
        self.found, self.domains = found, domains
        self.outcomes: dict[tuple[str, ...], list[Finding]] = {}
        if not domains:
            self.outcomes[()] = found
        elif prod(map(len, domains.values())) <= _MOST_COMBINATIONS:
            for answers in product(*domains.values()):
                self.outcomes[answers] = judge(dict(zip(domains, answers, strict=True)))

    @cached_property
    def certain(self) -> list[Finding]:
        if not self.domains:
            return self.found
        if not self.outcomes:
            return [each for each in self.found if each.code in _NEVER_MENDED]
        return [
            each
            for each in self.found
            if all(any(_same(each, one) for one in others) for others in self.outcomes.values())
        ]

    @cached_property
    def deciding(self) -> list[_Unknown]:
        """The unknowns that change by themselves what it finds."""
        deciding = []
        for at, unknown in enumerate(self.domains):
            seen: dict[tuple[str, ...], set[frozenset[str]]] = {}
            for answers, found in self.outcomes.items():
                rest = answers[:at] + answers[at + 1 :]
                seen.setdefault(rest, set()).add(frozenset(each.code for each in found))
            if not self.outcomes or any(len(each) > 1 for each in seen.values()):
                deciding.append(unknown)
        return deciding


def _can_all_hold(rules: Sequence[Rule]) -> bool:
    """Whether one set of answers satisfies every rule. True if the search takes too long."""
    tables = [
        [
            dict(zip(rule.domains, key, strict=True))
            for key, found in rule.outcomes.items()
            if not found
        ]
        for rule in rules
        if rule.domains and rule.outcomes and any(rule.outcomes.values())
    ]
    tables.sort(key=len)
    waiting: list[tuple[int, _Answers]] = [(0, {})]
    for _ in range(_MOST_STEPS):
        if not waiting:
            return False
        depth, given = waiting.pop()
        if depth == len(tables):
            break
        waiting += (
            (depth + 1, {**given, **row})
            for row in tables[depth]
            if all(given.get(key, answer) == answer for key, answer in row.items())
        )
    return True


def _domains(wanted: Iterable[tuple[Profile, Topic]]) -> dict[_Unknown, list[str]]:
    """Small and normal figures count alike."""
    return {
        (card.id, topic): [each for each in choices_for(card, topic) if each != "small"]
        for card, topic in wanted
        if topic in open_topics(card)
    }


def unit_rule(army: Army, unit: MusteredUnit) -> Rule:
    if not any(line.profile.assumed for line in unit.figures):
        return Rule(unit_violations(army, unit), {}, lambda _: [])
    cards = (line.profile for line in unit.figures)
    known = _known_rules(unit.unit, army.rulings, army.army_type, army.choices, *cards)
    if unit.index not in known:
        known[unit.index] = _open_unit_rule(army, unit)
    return known[unit.index]


@cached_by_identity(256)
def _known_rules(*_: object) -> dict[int, Rule]:
    """By a unit's place in its list. An edit leaves most units as they were."""
    return {}


def _open_unit_rule(army: Army, unit: MusteredUnit) -> Rule:
    wanted: list[tuple[Profile, Topic]] = []
    for line in unit.figures:
        wanted.append((line.profile, "status"))
        wanted += [(line.profile, "kind")] if line.member.leader else []
        wanted += [(line.profile, "size")] if line.profile.might is None else []
    return Rule(
        unit_violations(army, unit),
        _domains(wanted),
        lambda answers: unit_violations(army, _under(unit, answers)),
    )


def _is_crowded(army: Army, units: _Units, card: Profile) -> bool:
    """Whether its type would be in too many units if it counted as cavalry."""
    name = fold(card.type_name)
    held = (any(fold(each.profile.type_name) == name for each in unit.figures) for unit in units)
    return sum(held) > most_of_one_type(army.budget, cavalry=True)


def _army_rule(
    army: Army, units: _Units, cards: list[Profile], stands: Standing, advisory: list[Finding]
) -> Rule:
    """A catalogue's limit on a troop binds if the troop turns out to be an independent."""

    def found(units: _Units, stands: Standing) -> list[Finding]:
        return [*army_violations(stands), *repeated_characters(army, units)]

    def judge(answers: _Answers) -> list[Finding]:
        tried = tuple(_under(unit, answers) for unit in units)
        binding = (
            each
            for each in advisory
            if each.code == "catalogue-limit"
            and any(binds(army.rulings, tried[at].figures[line].profile) for at, line in each.lines)
        )
        return [*found(tried, Standing(army, tried)), *binding]

    wanted: list[tuple[Profile, Topic]] = [(card, "status") for card in cards]
    for card in cards:
        if "kind" in open_topics(card) and _is_crowded(army, units, card):
            wanted.append((card, "kind"))
    return Rule(found(units, stands), _domains(wanted), judge)


def _questions(units: _Units, cards: list[Profile], deciding: set[_Unknown]) -> Iterator[Question]:
    """One at a time for each profile, as an answer may make the next question needless."""
    for card in cards:
        topics = (
            each for each in open_topics(card) if each == "cost" or (card.id, each) in deciding
        )
        if topic := next(topics, None):
            users = (
                unit for unit in units if any(line.profile.id == card.id for line in unit.figures)
            )
            yield Question(
                card, topic, question_on(card, topic), tuple(each.index for each in users)
            )


def weighed(
    army: Army, units: _Units, appraisal: Appraisal, stands: Standing, unit_rules: Iterable[Rule]
) -> Weighed:
    binding, advisory = catalogue_breaches(appraisal, army.rulings)
    profiles = (line.profile for unit in units for line in unit.figures)
    cards = list({each.id: each for each in profiles if each.assumed}.values())
    rules = [*unit_rules, _army_rule(army, units, cards, stands, advisory)]
    certain = [*binding, *(each for rule in rules for each in rule.certain)]
    if not certain and not _can_all_hold(rules):
        certain = [each for rule in rules for each in rule.found]
    questions = list(_questions(units, cards, {each for rule in rules for each in rule.deciding}))
    doubted: set[str] = set()
    if any(each.topic == "cost" for each in questions):
        doubted |= {"core-share", *_OF_THE_CATALOGUE}
        doubted |= {"independents-share"} if army.rulings.percent_base == "spent" else set()
    for question, may_mend in unevaluated(appraisal):
        questions.append(question)
        doubted |= {*IN_POINTS, *_OF_THE_CATALOGUE} if may_mend else set()
    return Weighed(
        [each for each in certain if each.code not in doubted], tuple(questions), advisory
    )
