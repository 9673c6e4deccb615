"""A career's lists in words, and what no table knows of them."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from escarmouche.common.language import Message, labelled, tr
from escarmouche.warhammer.character.career_gifts import career_skills, skill_namer, trapping_name
from escarmouche.warhammer.character.skills import skill_id
from escarmouche.warhammer.content.catalogue import Tables, entry_name
from escarmouche.warhammer.content.entries import Career
from escarmouche.warhammer.content.grants import grant_of, grant_text
from escarmouche.warhammer.terms import CLASSES


def career_kind(career: Career) -> str:
    name = CLASSES[career.career_class or ""]
    name = tr("{text} (assumed)", text=name) if "career_class" in career.assumed else name
    return " · ".join(filter(None, (name, tr("advanced") if career.advanced else "")))


def career_lists(career: Career, tables: Tables) -> Iterator[tuple[str, str]]:
    """A title and a text for each list that is not empty."""

    def listed(lines: Iterable[str], name: Callable[[str], str]) -> str:
        return ", ".join(grant_text(line, name) for line in lines)

    lists = {
        "skills": (tr("Skills"), listed(career.skills, skill_namer(tables))),
        "trappings": (tr("Trappings"), listed(career.trappings, partial(trapping_name, tables))),
        "magic_points": (tr("Magic points"), career.magic_points),
        "exits": (tr("Career exits"), listed(career.exits, partial(entry_name, tables.careers))),
        "note": (tr("Note"), str(career.note)),
    }
    for key, (title, text) in lists.items():
        if text:
            yield tr("{text} (assumed)", text=title) if key in career.assumed else title, text


def career_text(career: Career, tables: Tables) -> str:
    return "\n".join(labelled(*each) for each in career_lists(career, tables)) or tr(
        "No skills, trappings or exits are recorded. Fill them in under Tables."
    )


def career_doubts(career: Career, tables: Tables) -> Iterator[Message]:
    for skill in career_skills(career, tables):
        if skill_id(skill) not in tables.skills:
            yield Message("No table has the skill “{name}”. It is kept as text.", name=skill)
    for line in (*career.exits, *career.entered_from):
        for ref in grant_of(line).refs:
            if tables.career(ref) is None:
                yield Message("No table has the career “{name}”. It is kept as text.", name=ref)


def pack_doubts(careers: Iterable[Career], tables: Tables) -> Iterator[str]:
    return (labelled(each.name, doubt) for each in careers for doubt in career_doubts(each, tables))
