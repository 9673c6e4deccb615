"""The user's words for the keys and the ids that files hold."""

from functools import cache
from typing import Any

from escarmouche.common.rulings import rulings_of
from escarmouche.common.vocabulary import Term, Vocabulary, shipped_table

# The sections of a game's terms that name the ids, or the keys, which each field holds.
_SECTIONS = {
    "warhammer": {
        **dict.fromkeys(("profile", "advances", "scheme", "changes", "experience"), "score"),
        **{key: key for key in ("race", "sex", "hand", "size", "alignment", "parentage")},
        **{key: key for key in ("class", "psychology", "facing", "location", "defence")},
        "languages": "language",
        "state": "item_state",
    },
    "bloodlust": {
        "characteristics": "characteristic",
        "skills": "skill",
        "ticks": "skill",
        "other_skills": "other_skill",
        "desires": "desire",
    },
    "alterrag": {
        **{key: key for key in ("army_type", "role", "formation", "status", "size", "rank")},
        "arrival": "attendance",
        "tie_breaks": "criterion",
    },
}
_vocabulary = cache(Vocabulary)


def field_name(game: str, key: str) -> str:
    """Empty for an inner field that has no name of its own."""
    if row := shipped_table("fields.toml").get(key):
        return str(Term(**row))
    if ruling := rulings_of(game).get(key):
        return str(ruling.name)
    card_values = _vocabulary("alterrag", "card_value")
    return card_values[key] if game == "alterrag" and key in card_values else ""


def value_name(game: str, key: str, value: str) -> str:
    """Text that is no id stands for itself."""
    if (ruling := rulings_of(game).get(key)) and value in ruling.readings:
        return str(ruling.readings[value].name)
    if game == "warhammer" and key in ("skills", "traits"):
        from escarmouche.warhammer.character.skills import skill_name
        from escarmouche.warhammer.traits import trait_name

        return skill_name(value) if key == "skills" else trait_name(value)
    section = _SECTIONS.get(game, {}).get(key)
    return _vocabulary(game, section)[value] if section else value


def changed_scores(old: Any, new: Any) -> list[str]:
    """A Warhammer sheet stores advances, where its player thinks of "WS 37 → 47"."""
    if getattr(old, "advances", None) == getattr(new, "advances", None):
        return []
    from escarmouche.warhammer.character.sheet import derive

    before, after, names = derive(old), derive(new), _vocabulary("warhammer", "score")
    return [
        f"{names[key]} {before[key]} → {after[key]}"
        for key in after.scores
        if before[key] != after[key]
    ]
