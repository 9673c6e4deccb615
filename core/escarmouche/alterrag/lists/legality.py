"""Judging an army list."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.breaches import core_notes, unit_notes
from escarmouche.alterrag.lists.catalogue_limits import catalogue_remarks
from escarmouche.alterrag.lists.findings import Finding, Question
from escarmouche.alterrag.lists.limits import Standing
from escarmouche.alterrag.lists.outfits import appraise
from escarmouche.alterrag.lists.unit_totals import MusteredUnit, muster
from escarmouche.alterrag.lists.weighing import unit_rule, weighed
from escarmouche.common.language import labelled, tr, tr_count


@dataclass(frozen=True, slots=True)
class Judgement:
    """The `violations` stand whatever the answers to the `questions`."""

    units: tuple[MusteredUnit, ...]
    standing: Standing
    violations: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    questions: tuple[Question, ...] = ()

    @property
    def total(self) -> int:
        return self.standing.points.value

    @property
    def status(self) -> Literal["legal", "illegal", "not-checked"]:
        return "illegal" if self.violations else "not-checked" if self.questions else "legal"

    @property
    def is_legal(self) -> bool:
        return self.status == "legal"

    @property
    def deciding_questions(self) -> list[Question]:
        """Those that the verdict or the total waits for."""
        return [each for each in self.questions if not self.violations or each.topic == "cost"]

    @property
    def headline(self) -> str:
        return headline(len(self.violations), len(self.questions))

    def describe(self, finding: Finding) -> str:
        """The finding's message, after the number and name of its unit."""
        if finding.unit is None:
            return str(finding.message)
        return labelled(f"{finding.unit + 1}. {self.units[finding.unit].name}", finding.message)


def headline(violations: int, questions: int) -> str:
    if violations:
        return tr_count("{count} problem", "{count} problems", violations)
    return tr("To confirm") if questions else tr("Legal list")


def in_order(violations: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(violations, key=lambda each: (each.unit is not None, each.unit, each.code)))


def judge(army: Army) -> Judgement:
    units, appraisal = muster(army), appraise(army)
    stands = Standing(army, units)
    found = weighed(army, units, appraisal, stands, (unit_rule(army, each) for each in units))
    warnings = [*core_notes(units, stands), *catalogue_remarks(appraisal), *found.advisory]
    warnings += (note for unit in units for note in unit_notes(army, unit))
    return Judgement(units, stands, in_order(found.violations), tuple(warnings), found.questions)
