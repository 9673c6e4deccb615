"""Each event in words, with every sum written out."""

from collections.abc import Iterator

from escarmouche.common.chronicle import LogLine
from escarmouche.common.distances import distance_text
from escarmouche.common.language import labelled, tr, tr_count
from escarmouche.common.sums import Part, sum_of, total
from escarmouche.common.text import sum_text
from escarmouche.warhammer.character.entry_wording import injury_details
from escarmouche.warhammer.character.movement import movement_rates
from escarmouche.warhammer.character.score_tests import passes
from escarmouche.warhammer.character.wording import marks_text
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.board.battle_map import MapChange
from escarmouche.warhammer.fight.board.grid import distance
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.log.exploring_narration import exploring_lines
from escarmouche.warhammer.fight.log.spell_narration import magic_lines
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.gear.missiles import Loading
from escarmouche.warhammer.terms import (
    BANDS,
    CONDITIONS,
    DEFENCES,
    FACINGS,
    LOCATIONS,
    PACES,
    PARTS,
    PURPOSES,
    RACES,
    SCORES,
    STATUSES,
    TRAIT_DETAILS,
)


def parts_text(parts: tuple[Part, ...]) -> str:
    return sum_text(
        [(SCORES[code] if code in SCORES else PARTS[code], amount) for code, amount in parts]
    )


def held_name(fighter: Combatant, item: int | None) -> str:
    return tr("bare hands") if item is None else item_name(fighter.character.gear[item])


def loading_text(loading: Loading) -> str:
    parts = (
        ""
        if loading.armed
        else tr("loading, {count} done", count=loading.work)
        if loading.work
        else tr("not loaded"),
        labelled(tr("magazine"), loading.magazine) if loading.magazine else "",
        "" if loading.ammunition is None else labelled(tr("ammunition"), loading.ammunition),
    )
    return ", ".join(filter(None, parts))


def map_change_text(change: MapChange) -> str:
    if change.new_picture:
        return tr("The map changes.")
    if change.covered or change.revealed:
        return tr("Part of the map is revealed.") if change.revealed else tr("Fog is laid.")
    doors = [[each.door for each in walls] for walls in (change.removed, change.built)]
    if doors == [["closed"], ["closed"]] and change.removed[0].secret > change.built[0].secret:
        return tr("A secret door is found.")
    if doors == [["closed"], ["open"]]:
        return tr("A door opens.")
    return tr("A door closes.") if doors == [["open"], ["closed"]] else tr("The walls change.")


def narrate(state: State, event: ev.Event) -> Iterator[LogLine]:
    """`state` is the one before the event."""
    match event:
        case ev.RoundBegan():
            yield LogLine(tr("Round {number}", number=event.number), "round")
        case ev.PhaseReached(phase=None):
            yield LogLine(tr("The round is over."), "phase")
        case ev.PhaseReached():
            yield LogLine(
                labelled(tr("Phase {phase}", phase=event.phase), ", ".join(event.fighters)), "phase"
            )
        case ev.Joined():
            yield LogLine(
                tr(
                    "{name} joins the fight ({side}).",
                    name=event.fighter.label,
                    side=event.fighter.side,
                ),
                "action",
            )
        case ev.Overruled():
            yield LogLine(tr("Override by the game master:"), "override")
        case ev.ObstaclesSet():
            yield LogLine(
                tr("An obstacle is placed.") if event.present else tr("An obstacle is removed."),
                "action",
            )
        case ev.Remapped():
            yield LogLine(map_change_text(event.change), "action")
        case ev.Regrouped() | ev.Walked() | ev.Seen() | ev.Darkened() | ev.Lit():
            yield from exploring_lines(state, event)
        case ev.Revealed() if state.is_exploring:
            yield LogLine(tr("{name} appears.", name=event.fighter), "action")
        case ev.Tested():
            yield _tested(event)
        case ev.Damaged():
            yield from _damaged(state, event)
        case ev.Harmed():
            yield from _harmed(state, event)
        case _:
            fighter = state[event.fighter]
            yield from magic_lines(state, fighter, event)
            yield from (LogLine(text, "action") for text in _deeds(state, fighter, event))
            yield from (LogLine(text) for text in _costs(fighter, event))
            yield from (LogLine(text, "grave") for text in _harms(fighter, event))


def _tested(event: ev.Tested) -> LogLine:
    values = {
        "purpose": PURPOSES[event.purpose],
        "name": event.fighter,
        "chance": parts_text(event.parts),
        "roll": event.roll,
    }
    if passes(event.roll, total(event.parts)):
        text = tr("{purpose} ({name}): {chance}. Rolled {roll}: success.", **values)
    else:
        text = tr("{purpose} ({name}): {chance}. Rolled {roll}: failure.", **values)
    return LogLine(text, "secret" if event.purpose == "extra" else "detail")


def _damaged(state: State, event: ev.Damaged) -> Iterator[LogLine]:
    place = LOCATIONS[event.location] + (
        "" if event.location_roll is None else f" ({event.location_roll})"
    )
    yield LogLine(
        tr("Hit on: {location}. Damage: {sum}.", location=place, sum=parts_text(event.parts))
    )
    gross, doubles_gross = (
        total(event.parts),
        event.doubled and state.rulings.double_damage == "gross",
    )
    if event.stopped:
        reasons = {
            "plate": tr("Plate stops the missile."),
            "parry": tr("The parry blocks the blow."),
            "immunity": tr("Only a magic weapon would do harm."),
        }
        yield LogLine(reasons[event.stopped])
    else:
        start = ("", 2 * gross if doubles_gross else gross)
        net = sum_text([start, (SCORES["t"], -event.toughness), (PARTS["armour"], -event.armour)])
        if doubles_gross:
            net = tr("Doubled: {sum}", sum=net)
        elif event.doubled:
            net = tr("{sum}, doubled", sum=net)
        yield LogLine(f"{net}.")
    fighter = state[event.fighter]
    yield LogLine(wounds_lost_text(fighter, event.wounds), "grave" if event.wounds else "detail")


def _harmed(state: State, event: ev.Harmed) -> Iterator[LogLine]:
    place = f", {LOCATIONS[event.location].lower()}" if event.location else ""
    parts = sum_of(*event.parts, ("t", -event.toughness), ("armour", -event.armour))
    net = tr("{sum}, halved", sum=parts_text(parts)) if event.halved else parts_text(parts)
    yield LogLine(labelled(f"{event.cause} ({event.fighter}{place})", f"{net}."))
    yield LogLine(
        wounds_lost_text(state[event.fighter], event.wounds), "grave" if event.wounds else "detail"
    )


def wounds_lost_text(fighter: Combatant, wounds: int) -> str:
    if not wounds:
        return tr("{name} is unhurt.", name=fighter.label)
    left = marks_text([fighter.wounds - wounds])
    return tr_count(
        "{name} loses {count} wound, and has {left} left.",
        "{name} loses {count} wounds, and has {left} left.",
        wounds,
        name=fighter.label,
        left=left,
    )


def _attacked(fighter: Combatant, event: ev.Attacked) -> str:
    remarks = (
        held_name(fighter, event.item),
        event.aim and labelled(tr("aimed"), LOCATIONS[event.aim].lower()),
        event.band and BANDS[event.band].lower(),
        event.doubled == "unopposed" and tr("unopposed"),
        event.doubled == "prone" and tr("prone target, hit without a roll"),
        event.free and tr("free attack"),
    )
    values = {
        "name": fighter.label,
        "target": event.target,
        "remarks": ", ".join(str(each) for each in remarks if each),
    }
    if event.manoeuvre:
        return {
            "stun": tr("{name} strikes to stun {target} ({remarks}).", **values),
            "disarm": tr("{name} tries to disarm {target} ({remarks}).", **values),
            "grapple": tr("{name} tries to grapple {target} ({remarks}).", **values),
        }[event.manoeuvre]
    if event.band:
        return tr("{name} shoots at {target} ({remarks}).", **values)
    return tr("{name} strikes {target} ({remarks}).", **values)


def _moved(state: State, fighter: Combatant, event: ev.Moved) -> str:
    squares = event.detour or distance(fighter.stance, fighter.stance.at(event.x, event.y))
    if not squares:
        return tr("{name} turns to the {facing}.", name=fighter.label, facing=FACINGS[event.facing])
    so_far = (fighter.squares_moved + squares) * state.scale
    rates = movement_rates(fighter.score("m", state.now)).items()
    pace = next(
        (PACES[pace].lower() for pace, rate in rates if so_far <= rate.yards_per_round),
        tr("beyond a run"),
    )
    return tr(
        "{name} moves {distance} ({total} this round: {pace}).",
        name=fighter.label,
        distance=distance_text(round(squares * state.scale, 1)),
        total=round(so_far, 1),
        pace=pace,
    )


def _deeds(state: State, fighter: Combatant, event: ev.Event) -> Iterator[str]:
    name = fighter.label
    match event:
        case ev.Attacked():
            yield _attacked(fighter, event)
        case ev.Moved():
            yield _moved(state, fighter, event)
        case ev.Spent(on="nothing"):
            phases = [fighter.slots[at].phase for at in event.slots]
            if phases != [state.phase]:
                yield tr("{name} will not act at {phases}.", name=name, phases=marks_text(phases))
            elif not (fighter.influences and "act" in fighter.forbidden(state.now)):
                yield tr("{name} does nothing.", name=name)
        case ev.Spent(on="reload"):
            yield tr("{name} reloads.", name=name)
        case ev.Waited():
            yield tr("{name} waits until phase {phase}.", name=name, phase=event.until)
        case ev.Readied(off_hand=True, item=None):
            yield tr("{name} frees his off hand.", name=name)
        case ev.Gathered():
            yield tr("{name} picks up: {item}.", name=name, item=held_name(fighter, event.item))
        case ev.Tending(item=None):
            yield tr("{name} tends {patient}.", name=name, patient=event.patient)
        case ev.Tending():
            potion = held_name(fighter, event.item)
            yield tr(
                "{name} uses {item} on {patient}.", name=name, item=potion, patient=event.patient
            )
        case ev.Faced():
            causes = ", ".join(TRAIT_DETAILS[RACES[each]] for each in event.causes)
            yield tr("{name} is faced with: {causes}.", name=name, causes=causes)
        case ev.Readied() if event.item in fighter.routine:
            yield tr(
                "{name} attacks next with: {item}.", name=name, item=held_name(fighter, event.item)
            )
        case ev.Readied():
            yield tr("{name} now holds: {item}.", name=name, item=held_name(fighter, event.item))
        case ev.Revealed():
            yield tr("{name} joins the fight ({side}).", name=name, side=fighter.stance.side)
        case ev.Named(name=""):
            yield tr("The players no longer have a name for {name}.", name=name)
        case ev.Named():
            yield tr("The players know {name} as “{public}”.", name=name, public=event.name)
        case ev.Left():
            yield tr("{name} is taken off the board.", name=name)
        case ev.Treated():
            yield tr("{name} is tended, and does not bleed.", name=name)
        case ev.FateSpent():
            yield tr("{name} spends a fate point to survive.", name=name)
        case ev.DefenceSet():
            yield labelled(tr("Defence of {name}", name=name), DEFENCES[event.policy])
        case ev.WoundsSet():
            yield tr(
                "{name} has {left} wounds left.", name=name, left=fighter.sheet["w"] - event.lost
            )


def _is_news(fighter: Combatant, event: ev.LoadingChanged) -> bool:
    """Not for a broken weapon, nor for one that stays ready and whose count was just told."""
    is_told = event.loading == Loading() and fighter.shots_left(event.item) is not None
    return bool(fighter.character.gear[event.item].count) and not is_told


def _costs(fighter: Combatant, event: ev.Event) -> Iterator[str]:
    name = fighter.label
    match event:
        case ev.Spent(on="parry" | "shield" | "dodge"):
            values = {"name": name, "defence": DEFENCES[event.on].lower()}
            if phases := [fighter.slots[at].phase for at in event.slots]:
                yield tr(
                    "{name} defends ({defence}), and gives up acting at {phases}.",
                    **values,
                    phases=marks_text(phases),
                )
            else:
                yield tr(
                    "{name} defends ({defence}), and borrows an attack from the next round.",
                    **values,
                )
        case ev.Defenceless() if all(slot.use != "open" for slot in fighter.slots):
            yield tr("{name} has no attack left to defend with.", name=name)
        case ev.Defenceless():
            yield tr("{name} has no defence open to him.", name=name)
        case ev.Used():
            left = fighter.character.gear[event.item].count - 1
            yield labelled(
                held_name(fighter, event.item), tr_count("{count} left", "{count} left", left)
            )
        case ev.LoadingChanged() if _is_news(fighter, event):
            yield labelled(
                held_name(fighter, event.item), loading_text(event.loading) or tr("ready")
            )
        case ev.Afflicted(present=False):
            yield tr(
                "{name} is no longer affected: {condition}.",
                name=name,
                condition=CONDITIONS[event.kind].lower(),
            )


def _harms(fighter: Combatant, event: ev.Event) -> Iterator[str]:
    name = fighter.label
    match event:
        case ev.CriticalTaken():
            text = tr(
                "Critical {number}, {location}: {name}. Rolled {sum}.",
                number=event.number,
                sum=parts_text(event.parts),
                location=LOCATIONS[event.location].lower(),
                name=event.name,
            )
            yield f"{text} {event.note}".strip()
        case ev.Injured():
            yield from (labelled(tr("Injury"), injury_details(each)) for each in event.injuries)
        case ev.Afflicted(present=True):
            time = (
                ""
                if event.rounds is None
                else tr_count(", for {count} round", ", for {count} rounds", event.rounds)
            )
            yield labelled(name, f"{CONDITIONS[event.kind].lower()}{time}.")
        case ev.BleedingBegan():
            yield labelled(name, tr("bleeds {dice} a round", dice=event.dice) + ".")
        case ev.Bled():
            yield labelled(tr("Bleeding"), wounds_lost_text(fighter, event.wounds))
        case ev.StatusChanged():
            yield labelled(name, f"{STATUSES[event.status].lower()}.")
        case ev.Maddened():
            yield tr_count(
                "{name} gains {count} insanity point.",
                "{name} gains {count} insanity points.",
                event.points,
                name=name,
            )
        case ev.Dropped(broken=True):
            yield tr("{item} breaks.", item=held_name(fighter, event.item))
        case ev.Dropped():
            yield tr("{name} drops: {item}.", name=name, item=held_name(fighter, event.item))
