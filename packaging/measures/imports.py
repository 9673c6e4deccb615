"""Reading catalogues, tables and typed texts."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from escarmouche.exchange.import_plan import plan
from escarmouche.exchange.reading import read_file
from escarmouche.exchange.recognition import sources_in_text
from escarmouche_gui.shell.application import AppController
from measures.timing import Figure, memory_ratio, ratio

_CARD = {
    **{"Mov": "12,5", "Ini": "3", "Atk-Str": "3-5", "Def-Res": "3-6", "Aim": "-", "Cou/Fea": "4 C"},
    **{"Dis": "3", "Pow": "", "Fervour": "", "Abilities": "Bravery; Leadership/10"},
}


def _entry(key: str, kind: str, inner: str = "") -> str:
    """With as many costs, constraints and conditions as the fan catalogues have."""
    tail = 'shared="true" includeChildSelections="true" includeChildForces="false"'
    costs = "".join(f'<cost name="{n}" typeId="{n}" value="12.0"/>' for n in ("POW", "FEDE", "pts"))
    limit = (
        f'<constraint id="max" type="max" field="selections" scope="roster" value="1.0" {tail}/>'
    )
    condition = f'<condition type="atLeast" field="limit::points" scope="roster" value="9" {tail}/>'
    return (
        f'<selectionEntry id="{key}" name="Entry {key}" hidden="false" type="{kind}">{inner}'
        f'<modifiers><modifier type="set" field="max" value="2"><conditions>{condition * 3}'
        f"</conditions></modifier></modifiers><constraints>{limit * 2}</constraints>"
        f"<costs>{costs}</costs></selectionEntry>\n"
    )


def catalogue(models: int) -> str:
    """Each model has two upgrades of its own, and a link to thirty shared ones."""
    cells = "".join(
        f'<characteristic name="{k}" typeId="{k}">{v}</characteristic>' for k, v in _CARD.items()
    )
    entries = "".join(
        _entry(
            f"m{n}",
            "model",
            f'<profiles><profile id="p{n}"><characteristics>{cells}</characteristics></profile>'
            '</profiles><entryLinks><entryLink id="l" targetId="kit"/></entryLinks>'
            f"<selectionEntries>{_entry(f'a{n}', 'upgrade')}{_entry(f'b{n}', 'upgrade')}"
            "</selectionEntries>",
        )
        for n in range(models)
    )
    shared = "".join(_entry(f"s{n}", "upgrade") for n in range(30))
    return (
        '<catalogue name="Benchmark" xmlns="http://www.battlescribe.net/schema/catalogueSchema">'
        f"<selectionEntries>{entries}</selectionEntries><sharedSelectionEntryGroups>"
        f'<selectionEntryGroup id="kit"><selectionEntries>{shared}</selectionEntries>'
        "</selectionEntryGroup></sharedSelectionEntryGroups></catalogue>"
    )


def _table(folder: Path, rows: int) -> Path:
    lines = (f"Troupe {n};{n % 90};12,5;3;3/5;3/6;4;3;Grande taille;Bravoure" for n in range(rows))
    heading = "Nom;PA;MOU;INI;ATT/FOR;DEF/RES;COU;DIS;Taille;Compétences"
    (path := folder / f"{rows}.csv").write_text("\n".join((heading, *lines)), encoding="utf-8")
    return path


def _stat_block(n: int) -> str:
    return (
        f"Guard {n}, Soldier\nM WS BS S T W I A Dex Ld Int Cl WP Fel\n"
        "4 41 25 3 3 6 30 1 29 29 29 29 29 29\nSkills: Disarm, Ride - Horse, Knitting\n"
        "Trappings: Hand weapon, 2 daggers, Mail Shirt (1 AP body), 5 GC\nHe limps.\n"
    )


def _new_recruit(units: int) -> str:
    costs = [{"name": "pts", "typeId": "pts", "value": 120}]
    models = [
        {"name": f"Guard {n}", "type": "model", "number": 12, "costs": costs} for n in range(units)
    ]
    return json.dumps({"roster": {"name": "Watch", "forces": [{"selections": models}]}})


def _repeated(part: Callable[[int], str], head: str = "") -> Callable[[int], str]:
    return lambda count: "\n".join((head, *map(part, range(count))))


# Each with a count of parts that is large enough for the fixed costs not to hide the growth.
_TEXTS: dict[str, tuple[int, Callable[[int], str]]] = {
    "A catalogue": (30, catalogue),
    "Stat blocks": (50, _repeated(_stat_block)),
    "An army book": (
        100,
        _repeated(lambda n: f"Garde {n}\n10 - 2 - 3/4 - 4/6 - 3/4\nBravoure. Régulier. 12 PA"),
    ),
    "A typed list": (50, _repeated(lambda n: f"12 x Guard {n}: 120 AP\nBanner [10]", "Watch")),
    "A text export": (
        50,
        _repeated(lambda n: f"12x Guard {n} [120pts]: Shield", "++ Army (Lions) ++\n+ Core +"),
    ),
    "A New Recruit roster": (50, _new_recruit),
    "A list in a spreadsheet": (50, _repeated(lambda n: f"Guard {n};12;120", "Name;Count;Cost")),
}


def _imported(text: str) -> None:
    (outcome,) = plan(sources_in_text(text), {})
    assert outcome.documents
    assert not outcome.faults


def figures(controller: AppController) -> Iterator[Figure]:
    folder = controller.store.library.path.parent
    large, small = (partial(read_file, _table(folder, rows)) for rows in (10_000, 1_000))
    yield ratio("A table of 10,000 rows against 1,000", large, small, 12)
    yield memory_ratio("The same, in memory", large, small, 12)
    for name, (count, text) in _TEXTS.items():
        large_text, usual = (partial(_imported, text(each)) for each in (10 * count, count))
        yield ratio(f"{name}, {10 * count} parts against {count}", large_text, usual, 12)
