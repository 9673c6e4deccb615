"""The verdict on a submission. The desk and the `check` command both ask here."""

from dataclasses import dataclass
from dataclasses import replace as replace_fields
from functools import cached_property
from typing import Literal, get_args

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import ArmyType, Faction, Profile
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.drafting import Draft, drafted, likeliest_faction
from escarmouche.alterrag.lists.findings import Finding, Question
from escarmouche.alterrag.lists.fingerprint import fingerprint
from escarmouche.alterrag.lists.grouping import may_come_from_grouping
from escarmouche.alterrag.lists.legality import Judgement, judge
from escarmouche.alterrag.lists.written import WrittenList
from escarmouche.alterrag.tournament.checking import (
    OFFICIAL_CODES,
    doubtful_option,
    judge_at,
    under_terms,
)
from escarmouche.alterrag.tournament.event import Event, OfficialFaction, Player, Submission, Waiver
from escarmouche.common.caching import cached_by_identity
from escarmouche.common.language import Message, some_of, tr
from escarmouche.common.text import bare

Status = Literal["legal", "illegal", "not-checked", "excepted", "missing", "checking"]
STATUSES: dict[Status, Message] = {
    "legal": Message("Legal"),
    "excepted": Message("Accepted by exception"),
    "illegal": Message("Illegal"),
    "not-checked": Message("To confirm"),
    "missing": Message("No list yet"),
    "checking": Message("Checking…"),
}
_WORTH_A_LOOK = ("option-unlisted", "option-assumed", "catalogue-circle")


@dataclass(frozen=True, eq=False)
class Verdict:
    """`army` is the list as it was handed in. With a `doubt`, nothing is said of its legality.

    `code` is its fingerprint.
    """

    army: Army | None = None
    judgement: Judgement | None = None
    doubt: str = ""
    notes: tuple[str, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    is_missing: bool = False
    is_awaited: bool = False
    code: str = ""

    def waiver_for(self, finding: Finding | None) -> Waiver | None:
        wanted = waiver(finding, "?")
        for each in self.waivers:
            if replace(each, reason="?", gap=wanted.gap) == wanted and each.gap >= wanted.gap:
                return each
        return None

    @property
    def breaches(self) -> list[Finding]:
        """The violations that no exception covers."""
        found = self.judgement.violations if self.judgement else ()
        return [each for each in found if not self.waiver_for(each)]

    @cached_property
    def status(self) -> Status:
        if self.is_missing or self.is_awaited:
            return "missing" if self.is_missing else "checking"
        if self.breaches:
            return "illegal"
        if self.judgement is None or self.judgement.questions:
            return "excepted" if self.waiver_for(None) else "not-checked"
        return "legal" if self.judgement.is_legal else "excepted"

    @property
    def questions(self) -> list[Question]:
        """Those that the verdict or the total waits for."""
        asked = self.judgement.questions if self.judgement else ()
        return [each for each in asked if not self.breaches or each.topic == "cost"]

    @property
    def exceptions(self) -> list[str]:
        found = (*(self.judgement.violations if self.judgement else ()), None)
        return list(dict.fromkeys(each.reason for each in map(self.waiver_for, found) if each))

    @property
    def reason(self) -> str:
        if self.status == "excepted":
            return self.exceptions[0]
        if self.judgement and self.breaches:
            # A wrong profile is often the cause of the other breaches.
            first = min(self.breaches, key=lambda each: each.code not in OFFICIAL_CODES)
            return self.judgement.describe(first)
        if self.questions:
            return str(self.questions[0].message)
        if self.judgement:
            remarks = (each for each in self.judgement.warnings if each.code in _WORTH_A_LOOK)
            return next(map(self.judgement.describe, remarks), "")
        return self.doubt


def waiver(finding: Finding | None, reason: str) -> Waiver:
    """Make an exception for a breach. A finding of None accepts an unchecked list."""
    if finding is None:
        return Waiver(code="not-checked", reason=reason)
    return Waiver(
        code=finding.code,
        unit=finding.unit,
        involved=finding.involved,
        gap=finding.gap,
        reason=reason,
    )


def faction_for(written: WrittenList, event: Event) -> Faction | None:
    """The list's likeliest faction, followed by the profiles that only the others have."""
    factions = event.as_factions()
    if not factions:
        return None
    own = factions.get(likeliest_faction(written, factions)) if len(factions) > 1 else None
    own = own or (next(iter(factions.values())) if len(factions) == 1 else Faction(name=event.name))
    return replace(own, profiles=_own_first(own.profiles, event.profiles))


@cached_by_identity(32)
def _own_first(own: tuple[Profile, ...], official: tuple[Profile, ...]) -> tuple[Profile, ...]:
    names = {bare(card.name) for card in own}
    return own + tuple(card for card in official if bare(card.name) not in names)


def draft_at(event: Event | None, written: WrittenList) -> Draft:
    """Where nothing gives the army's type, it is the one under which the list does best."""
    if event is None:
        return drafted(written, None)
    faction = faction_for(written, event)
    is_official = faction is not None and any(each.name == faction.name for each in event.factions)
    types = (written.army_type,) if written.army_type or is_official else get_args(ArmyType)
    written = replace(written, budget=written.budget or event.budget)
    drafts = [
        drafted(replace(written, army_type=each), faction, as_stated=True, rulings=event.rulings)
        for each in types
    ]
    best = drafts[0]
    if len(drafts) > 1:
        best = min(drafts, key=lambda each: len(judge(under_terms(each.army, event)).violations))
    best.army = best.army if is_official else replace(best.army, faction=written.faction)
    return best


def _doubt(written: WrittenList, draft: Draft, event: Event | None) -> str:
    """All that could not be read, so that one reply mends it."""
    doubts = []
    if written.unread:
        doubts.append(
            tr("Lines that were not understood: {lines}.", lines=some_of(written.unread, 100))
        )
    doubts += (
        tr("“{name}” may mean {names}.", name=name, names=some_of([card.name for card in near]))
        for name, near in draft.unmatched.items()
        if near
    )
    doubts += map(str, (*draft.faults[:100], *draft.doubts))
    cards = draft.army.fielded_profiles
    blank = [card.name for card in cards if card.resilience is None and card.assumed]
    if blank and not doubts and not (event and event.profiles):
        doubts.append(tr("No official profile gives the values of: {names}.", names=some_of(blank)))
    return " ".join(doubts)


def _other_total(written: WrittenList, judgement: Judgement) -> str:
    """A line may have been lost or misread, unless the list is illegal with either total."""
    stated, budget = written.total, judgement.standing.points.most or 0
    if stated in (None, judgement.total) or any(
        each.topic == "cost" for each in judgement.questions
    ):
        return ""
    codes = {each.code for each in judgement.violations}
    is_over = "over-budget" in codes and (stated or 0) > budget
    if (
        is_over
        or codes & {*OFFICIAL_CODES}
        or (codes - {"over-budget"} and (stated or 0) < judgement.total)
    ):
        return ""
    return tr(
        "The source's total is {stated} AP, and its lines come to {cost}.",
        stated=stated,
        cost=judgement.total,
    )


def _other_units(draft: Draft, judgement: Judgement) -> str:
    """A list is never illegal for units that this program made up."""
    found = judgement.violations
    if not (found and may_come_from_grouping(found, draft.undeclared)):
        return ""
    return tr(
        "The list does not say which unit each figure is in, and its verdict depends on that. "
        "As they are grouped here: {problem}",
        problem=judgement.describe(found[0]),
    )


def verdict_on(submission: Submission | None, event: Event | None) -> Verdict:
    if submission is None:
        return Verdict(is_missing=True)
    verdict, army = Verdict(waivers=submission.waivers), submission.army
    if submission.unread:
        doubt = tr("Keys that were not understood: {names}.", names=some_of(submission.unread))
        verdict = replace_fields(verdict, doubt=doubt)
    if written := submission.written:
        draft = draft_at(event, written)
        army = draft.army
        verdict = replace_fields(
            verdict, doubt=_doubt(written, draft, event), notes=tuple(draft.warnings)
        )
    if army is None:
        return replace_fields(verdict, doubt=str(submission.problem or tr("Not checked")))
    verdict = replace_fields(verdict, army=army, code=fingerprint(army))
    if unclear := verdict.doubt or (event and doubtful_option(army, event)):
        return replace_fields(verdict, doubt=str(unclear))
    judgement = judge_at(event, army) if event else judge(army)
    if written and (doubt := _other_total(written, judgement) or _other_units(draft, judgement)):
        return replace_fields(verdict, doubt=doubt)
    return replace_fields(verdict, judgement=judgement)


class Verdicts:
    """Remembers each verdict for as long as the terms and the submission stay the same."""

    def __init__(self) -> None:
        self._terms: Event | None = None
        self._known: dict[int, tuple[Submission | None, Verdict]] = {}

    def use(self, event: Event) -> None:
        if event.terms != self._terms:
            self._terms, self._known = event.terms, {}

    def learn(self, other: "Verdicts") -> None:
        """Take those that were worked out on another thread."""
        if other._terms == self._terms:
            self._known |= other._known

    def knows(self, submission: Submission | None) -> bool:
        return submission is None or id(submission) in self._known

    def on(self, submission: Submission | None) -> Verdict:
        if id(submission) not in self._known:
            self._known[id(submission)] = submission, verdict_on(submission, self._terms)
        return self._known[id(submission)][1]


@cached_by_identity(1_024)
def _written_faction(
    written: WrittenList, profiles: tuple[Profile, ...], factions: tuple[OfficialFaction, ...]
) -> str:
    terms = Event(name="?", budget=1, profiles=profiles, factions=factions)
    found = likeliest_faction(written, terms.as_factions()) if factions else ""
    return found if any(each.name == found for each in factions) else written.faction


def fielded_faction(event: Event, player: Player) -> str:
    """That of his list as the desk reads it, or else the one announced."""
    submission, name = player.submission, ""
    if submission and submission.written:
        name = _written_faction(submission.written, event.profiles, event.factions)
    elif submission and submission.army:
        name = submission.army.faction
    return name or player.faction


def faction_name(player: Player, verdict: Verdict) -> str:
    return (verdict.army.faction if verdict.army else "") or player.faction
