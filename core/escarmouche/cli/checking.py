"""The `check` command: the desk's verdicts, as a table or as JSON."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass

from escarmouche.alterrag.tournament.event import Event
from escarmouche.alterrag.tournament.verdicts import Verdict, verdict_on
from escarmouche.cli.answers import answer, read_as, shown
from escarmouche.cli.status import DONE, FAILED, ILLEGAL, complain
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.text import DASH
from escarmouche.exchange.submissions import files_under, submissions_in
from escarmouche.reports.alterrag.army import verdict_facts
from escarmouche.reports.alterrag.event import figures_of
from escarmouche.reports.plain import aligned, section

_OUTCOMES = {
    "legal": (DONE, Message("legal")),
    "illegal": (ILLEGAL, Message("illegal")),
    "not-checked": (FAILED, Message("to confirm")),
}


@dataclass(frozen=True, slots=True)
class _Checked:
    file: str
    verdict: Verdict
    warnings: list[str]

    @property
    def facts(self) -> dict[str, object]:
        verdict, army = self.verdict, self.verdict.army
        if verdict.judgement is None or army is None:
            facts: dict[str, object] = {
                "verdict": "not-checked",
                "total": None,
                "violations": [],
                "questions": [],
            }
            more = {"error": labelled(self.file, verdict.doubt)}
        else:
            facts = verdict_facts(verdict.judgement)
            more = {"player": army.player, "faction": army.faction, "fingerprint": verdict.code}
            if verdict.status == "not-checked":
                facts["total"] = None
                more["error"] = labelled(
                    self.file, " ".join(str(each.message) for each in verdict.questions)
                )
        return {"file": self.file, **facts, "warnings": self.warnings, **more}

    @property
    def row(self) -> list[object]:
        army = self.verdict.army
        return [
            self.file,
            *((army.player, army.faction) if army else ("", "")),
            _OUTCOMES[self.verdict.status][1],
            *(DASH if figure is None else figure for figure in figures_of(self.verdict)),
            self.verdict.code,
        ]

    def details(self) -> Iterator[str]:
        if judgement := self.verdict.judgement:
            yield from (
                f"[{each.code}] {judgement.describe(each)}" for each in judgement.violations
            )
        yield from (labelled(tr("Question"), each.message) for each in self.verdict.questions)
        yield from (labelled(tr("Warning"), warning) for warning in self.warnings)


def _checked(options: Namespace, event: Event | None) -> Iterator[_Checked]:
    for path, name in files_under(options.paths):
        if event and path not in options.paths and path.samefile(options.event):
            continue
        for submission, warnings in submissions_in(path, name):
            verdict = verdict_on(submission, event)
            found = (
                map(verdict.judgement.describe, verdict.judgement.warnings)
                if verdict.judgement
                else ()
            )
            inner = submission.file.partition(" › ")[2] if " › " not in name else ""
            file = " › ".join(filter(None, (shown(path), inner)))
            if verdict.doubt:
                complain(labelled(file, verdict.doubt))
            yield _Checked(file, verdict, [*warnings, *verdict.notes, *found])


def _lines(results: list[_Checked]) -> Iterator[str]:
    headings = [
        tr("File"),
        tr("Player"),
        tr("Faction"),
        tr("Verdict"),
        tr("Total"),
        tr("Core"),
        tr("Independents"),
        tr("Fingerprint"),
    ]
    yield from aligned([headings, *(each.row for each in results)], align="<<<<")
    for each in results:
        yield from section(each.file, each.details())


def check(options: Namespace) -> int:
    results = list(_checked(options, read_as(Event, options.event) if options.event else None))
    if not results:
        raise InputError(Message("This folder holds no file."), str(options.paths[0]))
    answer(options, [each.facts for each in results], _lines(results))
    return max(_OUTCOMES[each.verdict.status][0] for each in results)
