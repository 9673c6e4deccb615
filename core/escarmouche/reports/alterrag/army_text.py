"""A list as text for a forum or a message: plain, Markdown or BBCode."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from escarmouche.alterrag.catalogue.cards import line_name, options_text, unit_facts
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.figures import Figure
from escarmouche.alterrag.lists.legality import judge
from escarmouche.alterrag.lists.opponent import opponents_breaches
from escarmouche.alterrag.lists.unit_totals import MusteredUnit
from escarmouche.alterrag.terms import ARMY_TYPES
from escarmouche.common.audience import as_shown
from escarmouche.common.language import labelled, tr

Markup = Literal["text", "markdown", "bbcode"]


@dataclass(frozen=True, slots=True)
class _Style:
    escape: Callable[[str], str]
    title: str
    section: Callable[[str, list[str]], str]


def _markdown(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]<>#|~&!])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^([0-9]*)([-+=.)])", r"\1\\\2", text)  # or it would start a list


_STYLES: dict[Markup, _Style] = {
    "text": _Style(str, "{}", lambda head, items: "\n  ".join((head, *items))),
    "markdown": _Style(
        _markdown, "# {}", lambda head, items: "\n- ".join((f"**{head}**\n", *items)).strip()
    ),
    # BBCode has no escape: a zero-width space keeps a bracket from opening a tag.
    "bbcode": _Style(
        lambda text: text.replace("[", "[\u200b"),
        "[b][u]{}[/u][/b]",
        lambda head, items: "\n[*]".join((f"[b]{head}[/b]\n[list]", *items)) + "\n[/list]",
    ),
}


def figure_line(figure: Figure, *, opponent: bool = False) -> str:
    name = f"{figure.count} × {line_name(figure)}"
    if opponent:
        return name
    name += f", {options_text(figure)}" if figure.own_options else ""
    return labelled(name, tr("{cost} AP", cost=figure.count * figure.cost))


def army_text(
    army: Army, markup: Markup = "text", *, opponent: bool = False, secrets: bool = False
) -> str:
    """The opponent's copy has no options, no costs that would betray them, and no notes."""
    army = as_shown(army, secrets=secrets and not opponent)
    style, judgement = _STYLES[markup], judge(army)
    points = tr("{total} / {budget} AP", total=judgement.total, budget=army.budget)
    facts = (army.player, army.faction, ARMY_TYPES[army.army_type], points)
    blocks = [
        style.title.format(style.escape(army.name)),
        style.escape(" · ".join(filter(None, facts))),
    ]

    figures = (figure for unit in judgement.units for figure in unit.figures)
    allied = ", ".join(dict.fromkeys(each.profile.faction for each in figures if each.is_ally))
    if allied or army.allies is not None:
        head = (
            tr("Allies")
            if army.allies is None
            else tr("Allies (max. {share} %)", share=army.allies)
        )
        blocks.append(style.escape(labelled(head, allied) if allied else head))

    for name in () if opponent else army.choices:
        blocks.append(style.escape(labelled(tr("Army choice"), name)))

    def section(head: str, items: list[str]) -> None:
        blocks.append(style.section(style.escape(head), list(map(style.escape, items))))

    for unit in judgement.units:
        summary = unit_facts(unit, priced=not opponent)
        section(
            f"{unit.index + 1}. {unit.name} ({', '.join(summary)})",
            [figure_line(figure, opponent=opponent) for figure in unit.figures],
        )
    described = list(map(judgement.describe, judgement.violations))
    if breaches := opponents_breaches(judgement) if opponent else described:
        section(tr("Breaches"), breaches)
    if judgement.deciding_questions and not opponent:
        section(tr("To confirm"), [str(each.message) for each in judgement.deciding_questions])
    if army.notes.strip():
        section(tr("Notes"), [line for line in army.notes.splitlines() if line.strip()])
    return "\n\n".join(blocks) + "\n"


def unit_text(unit: MusteredUnit) -> tuple[str, str]:
    facts = unit_facts(unit, priced=False)
    lines = (" · ".join(facts), *map(figure_line, unit.figures))
    return labelled(unit.name, tr("{cost} AP", cost=unit.cost)), "\n".join(lines)
