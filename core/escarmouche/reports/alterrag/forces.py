"""A unit in a battle, in words: the same on screen and in the report."""

from escarmouche.alterrag.catalogue.cards import (
    equipment,
    figure_abilities,
    figure_values,
    mystic_values,
    options_summary,
)
from escarmouche.alterrag.lists.figures import attack_dice
from escarmouche.alterrag.play.narration import modifiers_text
from escarmouche.alterrag.play.state import Force, Melee, Rank, State
from escarmouche.alterrag.terms import ABILITIES, BATTLE_FLAGS, CARD_VALUES, FORMATIONS
from escarmouche.common.language import labelled, tr
from escarmouche.common.text import DASH, signed


def condition_text(force: Force, melee: Melee | None = None) -> str:
    if not force.is_present:
        return tr("destroyed").capitalize()
    words = (
        FORMATIONS[force.formation],
        tr("Melee {number}", number=melee.number) if melee else "",
        *(BATTLE_FLAGS[flag] for flag in ("routed", "chain", "implacable") if flag in force.flags),
        tr("Charge") if "charge" in force.flags else "",
        tr("Initiative") if force.over else "",
        tr("Has pushed") if force.pushes else "",
        *(f"{ABILITIES[f'{hold}-hold']} {points}" for hold, points in force.holds),
        labelled(tr("Command"), force.command_left) if force.command or force.command_left else "",
        modifiers_text(force.modifiers),
    )
    return " · ".join(filter(None, words))


def figures_text(force: Force) -> str:
    standing = sum(each.standing for each in force.ranks)
    return f"{standing} / {sum(each.figure.count for each in force.ranks)}"


def card_text(rank: Rank) -> str:
    figure = rank.figure
    values = [
        f"{CARD_VALUES[key]}\u00a0{value}"
        for key, value in figure_values(figure).items()
        if value != DASH
    ]
    values += [
        f"{tr('Dice')}\u00a0{attack_dice(figure).value}",
        f"{tr('Wounds')}\u00a0{rank.levels}",
    ]
    items = (*equipment(figure), options_summary(figure))
    spells = ", ".join(each.name for each in figure.texts if each.kind in ("spell", "miracle"))
    troubles = (
        labelled(ABILITIES["possessed"], rank.lingering) if rank.lingering else "",
        f"{CARD_VALUES['def']} {signed(rank.defence_malus)}" if rank.defence_malus else "",
    )
    lines = (
        (*values, *mystic_values(figure.card)),
        (*items, *figure_abilities(figure)),
        (spells and labelled(tr("Spells"), spells), *troubles),
    )
    return "\n".join(filter(None, (" · ".join(filter(None, line)) for line in lines)))


def melee_text(state: State, melee: Melee) -> str:
    sides = [
        ", ".join(state[at].label for at in melee.units if state[at].side == side)
        for side in (0, 1)
    ]
    mights = melee.outcome or state.mights(melee.units)
    text = tr(
        "{one} against {other}", one=f"{sides[0]} ({mights[0]})", other=f"{sides[1]} ({mights[1]})"
    )
    if melee.outcome:
        text += f" – {tr('settled')}"
    return labelled(tr("Melee {number}", number=melee.number), text)
