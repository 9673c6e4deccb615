"""Reading catalogues and tables."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from escarmouche.exchange.reading import read_file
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


def figures(controller: AppController) -> Iterator[Figure]:
    folder = controller.store.library.path.parent
    (path := folder / "benchmark.cat").write_text(catalogue(120), encoding="utf-8")
    yield ratio(
        "A catalogue of 120 models, against a bare XML parse",
        partial(read_file, path),
        partial(ElementTree.parse, path),
        5,
        runs=15,
    )
    large, small = (partial(read_file, _table(folder, rows)) for rows in (10_000, 1_000))
    yield ratio("A table of 10,000 rows against 1,000, in time", large, small, 12)
    yield memory_ratio("A table of 10,000 rows against 1,000, in memory", large, small, 12)
