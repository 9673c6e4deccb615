"""How a career's lists are typed, in a table or in a spreadsheet."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from escarmouche.common.text import fold
from escarmouche.warhammer.character.career_gifts import skill_namer, trapping_name
from escarmouche.warhammer.character.skills import identify_skill, skill_id
from escarmouche.warhammer.content.catalogue import Tables, entry_name, reference_to
from escarmouche.warhammer.content.grants import CROWNS, stored_form, typed_form

Subject = Literal["skills", "gear", "careers"]
_CROWNS = ("crowns", "crown", "gc", "couronnes", "couronne", "co")


def _identify(tables: Tables, subject: Subject, text: str) -> str:
    if subject == "skills":
        skill = identify_skill(text, tables.skills)
        entry = tables.skills.get(skill_id(skill))
        return skill if entry and entry.origin != "user" else text
    if subject == "gear" and fold(text) in _CROWNS:
        return CROWNS
    return reference_to(tables.gear if subject == "gear" else tables.career_entries, text)


def line_shown(tables: Tables, subject: Subject, line: str) -> str:
    names: dict[Subject, Callable[[str], str]] = {
        "skills": skill_namer(tables),
        "gear": partial(trapping_name, tables),
        "careers": partial(entry_name, tables.careers),
    }
    return typed_form(line, names[subject])


def line_read(tables: Tables, subject: Subject, typed: str) -> str:
    return stored_form(typed, partial(_identify, tables, subject))
