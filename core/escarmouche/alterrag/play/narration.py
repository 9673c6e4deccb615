"""Each event of a battle in words."""

from collections.abc import Iterator, Mapping, Sequence

from escarmouche.alterrag.catalogue.cards import line_name
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.applying import apply
from escarmouche.alterrag.play.state import State
from escarmouche.alterrag.terms import (
    ABILITIES,
    ABILITY_RULES,
    BATTLE_FLAGS,
    CARD_VALUES,
    FORMATION_RULES,
    FORMATIONS,
    PHASES,
    PURPOSES,
)
from escarmouche.common.chronicle import LogLine, Weight
from escarmouche.common.language import Message, labelled, number_text, tr, tr_count
from escarmouche.common.text import read_number, signed

_SENTENCES: dict[str, tuple[Weight, Message]] = {
    "forming": ("action", Message("{unit} tries the formation “{formation}”.")),
    "trying": ("action", Message("{unit}: {purpose}.")),
    "chain": ("detail", Message("Chain of command: 2 easier.")),
    "test": ("detail", Message("{purpose}: {score} + D6 against {difficulty}.")),
    "passed": ("detail", Message("Rolled {faces}, for {total}: passed.")),
    "failed": ("grave", Message("Rolled {faces}, for {total}: failed.")),
    "result": ("detail", Message("Rolled {faces}, for {total}.")),
    "shifting": (
        "secret",
        Message(
            "This replaces its move. Figures may shift 2.5 cm, and the unit goes no further than "
            "its MOV."
        ),
    ),
    "move-spent": ("secret", Message("Its formation stays, and its move is spent.")),
    "half-march": ("secret", Message("Being compact, it may march half its MOV: {distance} cm.")),
    "disengaged": (
        "secret",
        Message(
            "Fighters engaged on 3 sides or more are slain. The others may march, but not back "
            "into the unit that they left."
        ),
    ),
    "tactics": ("action", Message("{unit} makes the tactical roll: {score} + D6, or 0 on a 1.")),
    "hold-unused": (
        "secret",
        Message(
            "This unit has no construct for light, or no undead for darkness: only a relay can "
            "use it."
        ),
    ),
    "allocating": (
        "action",
        Message("{unit}: wounds received {wounds}, levels in contact {contact}, taken {taken}."),
    ),
    "excess": (
        "secret",
        Message(
            "Excess wounds reach only a dispersed unit's figures of the same type, within 2.5 cm "
            "of the attackers."
        ),
    ),
    "shooting": (
        "action",
        Message("{unit} shoots at {target}: {shots} × ({score} + D6) against {difficulty}."),
    ),
    "two-ranks": ("secret", Message("Only its first two ranks may shoot.")),
    "partly-visible": (
        "secret",
        Message(
            "Any fighter of a dispersed unit may be aimed at, but it counts as partly visible: "
            "add your rulebook's modifier."
        ),
    ),
    "sharing": (
        "detail",
        Message(
            "Into a melee of Might {friends} against {enemies}: {own} on friends, {other} on the "
            "enemy."
        ),
    ),
    "hits": ("detail", Message("Rolled {faces}. Hits: {count}.")),
    "friendly-hits": ("grave", Message("Rolled {faces}. Hits on friends: {count}.")),
    "attack-dice": (
        "action",
        Message(
            "{unit}, {line}, attacks {target}, {target_line}: {dice}D6, ATT − DEF = {difference}."
        ),
    ),
    "wound-dice": (
        "action",
        Message(
            "{unit}, {line}, rolls to wound {target}, {target_line}: {dice}D6, STR − RES = "
            "{difference}."
        ),
    ),
    "needed": (
        "detail",
        Message("Needs {needed}+, and {again}+ on a reroll. No die is rerolled twice."),
    ),
    "needed-no-reroll": (
        "detail",
        Message("Needs {needed}+. At this difference, 6s are not rerolled."),
    ),
    "successes": ("detail", Message("Rolled {faces}. Successes: {count}.")),
    "rerolls": ("detail", Message("Rerolled {faces}. Successful rerolls: {count}.")),
    "no-answer": ("detail", Message("{unit} has nobody left in contact to strike back.")),
    "counted": ("detail", Message("Real dice. Successes: {count}.")),
    "reported": ("detail", Message("{unit}: {dice} real dice. Wounds: {count}.")),
    "shot-at": ("action", Message("{unit} shoots at {target}.")),
    "own-test": ("detail", Message("{purpose}: {score} + D6, against your rulebook's difficulty.")),
    "given-passed": ("detail", Message("Passed.")),
    "given-failed": ("grave", Message("Failed.")),
    "still-routed": ("action", Message("{unit} does not rally.")),
    "automatic": ("detail", Message("Rerolls won by the sacred weapon: {count}.")),
    "balance": ("action", Message("Outcome of the melee: Might {first} against {second}.")),
    "might": ("detail", Message("{unit}: Might {might}.")),
    "doubled": ("detail", Message("{unit}: Might {might} × 2 = {total}, compact in a charge.")),
    "stays-dispersed": (
        "secret",
        Message("The unit stays dispersed. To cancel a mistake, undo it."),
    ),
    "possessed-removed": ("detail", Message("{unit}: slain possessed now removed, {count}.")),
    "tie": ("detail", Message("A tie: no morale roll.")),
    "loser": ("detail", Message("{unit} must roll for morale.")),
    "no-morale": ("secret", Message("{unit} has no score for morale: yours to rule.")),
    "ability": ("secret", Message("{ability}")),
}


def _place(value: int | str) -> int:
    if isinstance(value, str):
        raise LookupError(value)
    return value


def _told(state: State, event: ev.Told) -> LogLine:
    weight, sentence = _SENTENCES[event.sentence]
    force = state[event.unit]
    values: dict[str, object] = {"unit": force.label}
    for name, value in event.values.items():
        match name, value:
            case "target", int():
                value = state[value].label
            case "line", int():
                value = line_name(force.rank(value).figure)
            case "target_line", int():
                value = line_name(state[_place(event.values["target"])].rank(value).figure)
            case "difference", int():
                value = signed(value)
            case "formation", str():
                value = FORMATIONS[value]
            case "purpose", str():
                value = PURPOSES[value]
            case "ability", str():
                value = labelled(ABILITIES[value], ABILITY_RULES[value])
            case "distance", str() if (number := read_number(value)) is not None:
                value = number_text(number)
        values[name] = value
    text = tr(sentence.template, **values)
    for unit, line in (("unit", "line"), ("target", "target_line")):
        text = _named_once(text, values.get(unit), values.get(line))
    return LogLine(text, weight)


def _named_once(text: str, label: object, name: object) -> str:
    """For a unit that bears the name of its figures."""
    if not str(label).endswith(f". {name}"):
        return text
    return text.replace(f"{label}, {name},", str(label)).replace(f"{label}, {name}", str(label))


def modifier_name(key: str) -> str:
    return {"dice": tr("Dice"), "shot": tr("Shot STR")}.get(key) or CARD_VALUES[key]


def modifiers_text(values: Mapping[ev.Modifiable, int]) -> str:
    return ", ".join(f"{modifier_name(key)}\u00a0{signed(each)}" for key, each in values.items())


def _loss_text(state: State, loss: ev.Loss) -> str:
    fates = {"dispersed": tr("disperses"), "routed": tr("routs"), "destroyed": tr("destroyed")}
    parts = (
        tr_count("{count} figure lost", "{count} figures lost", loss.figures)
        if loss.figures
        else "",
        tr_count("{count} wound level lost", "{count} wound levels lost", loss.levels)
        if loss.levels
        else "",
        *(
            tr("{name} slain", name=line_name(state[loss.unit].rank(at).figure))
            for at in loss.slain
        ),
        fates.get(loss.fate or "", ""),
    )
    return labelled(state[loss.unit].label, ", ".join(filter(None, parts)) or tr("no loss")) + "."


def _summed(state: State, event: ev.Summed) -> str:
    texts = [_loss_text(state, each) for each in event.losses]
    if event.testing:
        units = ", ".join(state[at].label.partition(".")[0] for at in event.testing)
        texts.append(tr("As things stand, morale is tested by {units}.", units=units))
    elif event.testing is not None:
        texts.append(tr("As things stand, nobody tests morale."))
    return " ".join(texts)


def without_working(lines: Sequence[LogLine]) -> Sequence[LogLine]:
    """Of one action."""
    if lines and lines[-1].weight == "result":
        return [each for each in lines if each.weight in ("result", "override")]
    return [each for each in lines if each.weight != "secret"] or lines


def narrate(state: State, event: ev.Event) -> Iterator[LogLine]:
    match event:
        case ev.Told():
            yield _told(state, event)
        case ev.TurnBegan():
            yield LogLine(tr("Turn {number}", number=state.turn + 1), "round")
        case ev.Marked(flag="routed", present=False):
            yield LogLine(tr("{unit} rallies.", unit=state[event.unit].label), "action")
        case ev.Marked(flag="routed" | "charge" | "chain" | "implacable"):
            flag = BATTLE_FLAGS[event.flag].lower()
            said = flag if event.present else tr("no longer “{condition}”", condition=flag)
            yield LogLine(labelled(state[event.unit].label, f"{said}."), "action")
        case ev.Harmed():
            force = apply(state, event)[event.unit]
            rank = force.rank(event.line)
            text = tr(
                "{unit}, {line}: {after} standing. Wound levels {change}. Might {might}.",
                unit=force.label,
                line=line_name(rank.figure),
                after=rank.standing,
                change=signed(state[event.unit].rank(event.line).levels_lost - event.levels),
                might=force.might,
            )
            yield LogLine(_named_once(text, force.label, line_name(rank.figure)), "grave")
        case ev.Formed():
            label = state[event.unit].label
            if event.forced:
                yield LogLine(tr("{unit} is under Might 5, and disperses.", unit=label), "grave")
            else:
                yield LogLine(labelled(label, f"{FORMATIONS[event.formation]}."))
            yield LogLine(FORMATION_RULES[event.formation], "secret")
        case ev.Answered():
            force, ability = state[event.unit], "counter-attack" if event.malus else "ambidextrous"
            name = line_name(force.rank(event.line).figure)
            yield LogLine(labelled(f"{force.label}, {name}", f"{ABILITIES[ability]}."), "action")
            yield LogLine(ABILITY_RULES[ability], "secret")
        case ev.PhaseBegan():
            yield LogLine(PHASES[event.phase], "phase")
        case ev.Engaged():
            names = {"unit": state[event.unit].label, "target": state[event.target].label}
            text = (
                tr("{unit} charges {target}.", **names)
                if event.charge
                else tr("{unit} engages {target}.", **names)
            )
            yield LogLine(text, "action")
        case ev.LeftMelee():
            yield LogLine(tr("{unit} leaves the melee.", unit=state[event.unit].label))
        case ev.Summed():
            yield LogLine(_summed(state, event), "result")
        case ev.Modified():
            text = modifiers_text(event.values) or tr("no modifier")
            yield LogLine(labelled(state[event.unit].label, f"{text}."), "action")
        case ev.InitiativeTaken():
            yield LogLine(
                tr(
                    "{unit} has the initiative over {target}.",
                    unit=state[event.unit].label,
                    target=state[event.target].label,
                )
            )
        case ev.Pushed(fights_again=True):
            yield LogLine(
                tr("{unit} pushes, and fights again.", unit=state[event.unit].label), "action"
            )
        case ev.Pushed():
            yield LogLine(tr("{unit} pushes.", unit=state[event.unit].label), "action")
        case ev.Commanded():
            left = apply(state, event)[event.unit].command_left
            yield LogLine(
                tr(
                    "{unit}: command points left, {count}.",
                    unit=state[event.unit].label,
                    count=left,
                )
            )
        case ev.Relayed():
            names = {"unit": state[event.unit].label, "target": state[event.target].label}
            yield LogLine(
                tr(
                    "{unit} relays 1 point to {target} ({hold}).",
                    hold=ABILITIES[f"{event.hold}-hold"],
                    **names,
                ),
                "action",
            )
        case ev.GemsSet():
            name = line_name(state[event.unit].rank(event.line).figure)
            yield LogLine(labelled(tr("Gems of {name}", name=name), f"{event.gems}."))
        case ev.Held():
            points = f"{ABILITIES[f'{event.hold}-hold']} +{event.points}."
            yield LogLine(labelled(state[event.unit].label, points), "action")
