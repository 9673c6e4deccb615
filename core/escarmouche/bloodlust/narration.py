"""Each event in words, with every modifier named."""

from collections.abc import Iterator

from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust import ladder, rolls
from escarmouche.bloodlust.declaration import cautions, power_at
from escarmouche.bloodlust.sheet import part_name, parts_text, resists_pain
from escarmouche.bloodlust.state import Combatant, State
from escarmouche.bloodlust.terms import (
    CHARGES,
    FLAGS,
    LOCATIONS,
    MOVES,
    OUTCOMES,
    PARTS,
    PHASES,
    PURPOSES,
    SKILLS,
    TABLES,
)
from escarmouche.bloodlust.using_powers import targets_of_power
from escarmouche.bloodlust.wording import condition_text, modifier_words, passing_text
from escarmouche.common.chronicle import LogLine
from escarmouche.common.language import labelled, tr
from escarmouche.common.sums import Parts, total
from escarmouche.common.text import signed, with_minus

LONGER_THAN_A_FIGHT = 100


def column_text(parts: Parts) -> str:
    """ "F + 1 (brutal) = G". A column off the table shows by how much."""
    shifts = "".join(
        f" {signed(amount)[0]} {abs(amount)}\u00a0({part_name(code)})" for code, amount in parts[1:]
    )
    raw, column = total(parts), rolls.column_at(total(parts))
    beyond = raw - rolls.COLUMNS.index(column)
    result = f"{column} {signed(beyond)}" if beyond else column
    return f"{rolls.column_at(parts[0][1])}{shifts} = {result}" if shifts else result


def counted(count: int, name: str) -> str:
    return f"{count} × {name}" if count > 1 else name


def _power_text(state: State, label: str) -> str:
    if (power := state[label].power) is None:
        return ""
    targets = targets_of_power(state, label)
    return power.name if targets in ((), (label,)) else f"{power.name} › {', '.join(targets)}"


def declaration_text(state: State, fighter: Combatant) -> str:
    said, weapon = fighter.said, fighter.weapon
    attack = counted(said.attacks, SKILLS[said.tactic or ""].lower())
    targets = ", ".join(state.targets_of(fighter.label)) or tr("no target")
    parts = (
        said.tactic and weapon and f"{attack} ({weapon.name}) › {targets}",
        said.parries and counted(said.parries, SKILLS["parry"].lower()),
        said.dodges and counted(said.dodges, SKILLS["dodge"].lower()),
        _power_text(state, fighter.label),
        said.shot and f"{SKILLS['shooting'].lower()} › {said.shot}",
        MOVES[said.move or ""].lower(),
        CHARGES[said.charge or ""].lower(),
        *(
            PARTS[name]
            for name in ("combination", "drawing", "assault", "impaling", "sweep", "preparation")
            if getattr(said, name)
        ),
    )
    return ", ".join(str(part) for part in parts if part) or tr("nothing")


def troubles(state: State, fighter: Combatant) -> list[str]:
    """All that sets him apart from his sheet for now."""
    words = (
        *(FLAGS[flag].lower() for flag in (["dead"] if fighter.is_dead else sorted(fighter.flags))),
        *(PARTS[name] for (name, amount), _ in state.handicaps(fighter.label) if amount),
        fighter.carried and f"IN\u00a0{signed(fighter.carried)}",
        fighter.said.is_rider and tr("mounted"),
        fighter.away and void_text("out-of-contact"),
        state.is_reloading(fighter.label) and void_text("reloading"),
        *dict.fromkeys(each.effect.name for each in fighter.effects),
    )
    return [each for each in words if isinstance(each, str)]


def step_text(state: State, key: ev.StepKey, target: str = "") -> str:
    label, kind, number = key
    if label not in state.fighters:
        return label
    said = state[label].said
    if kind in ("defensive", "power"):
        return labelled(label, _power_text(state, label))
    if kind in ("move", "break-off"):
        return labelled(label, MOVES[kind].lower())
    if kind == "sweep":
        what, target = PARTS["sweep"], target or ladder.later_targets(state, label)[number][2]
    elif kind == "shot":
        what, target = SKILLS["shooting"].lower(), target or said.shot
    else:
        what = SKILLS[said.tactic or ""].lower() + (
            f"\u00a0{number + 1}" if said.attacks > 1 else ""
        )
        target = target or ladder.target_of(state, label, number)
    return labelled(label, f"{what} › {target}" if target else what)


def void_text(void: str | None) -> str:
    return {
        "late": tr("too slow, and lost"),
        "fumbled": tr("lost to a fumble"),
        "out-of-reach": tr("the rider is out of reach"),
        "no-target": tr("no target"),
        "out-of-contact": tr("out of contact"),
        "reloading": tr("reloading"),
    }.get(void or "", "")


def narrate(state: State, event: ev.Event) -> Iterator[LogLine]:
    match event:
        case ev.Joined():
            yield LogLine(
                tr(
                    "{name} joins the fight ({side}).",
                    name=event.fighter.label,
                    side=event.fighter.side,
                ),
                "action",
            )
        case ev.Returned():
            yield LogLine(tr("{name} comes back into the fight.", name=event.fighter), "action")
        case ev.Left():
            yield LogLine(tr("{name} leaves the fight.", name=event.fighter), "action")
        case ev.RoundBegan():
            yield LogLine(tr("Round {number}", number=state.round), "round")
            for fighter in (each for each in state.fighters.values() if each.can_fight):
                yield LogLine(
                    tr(
                        "{name} declares: {declaration}.",
                        name=fighter.label,
                        declaration=declaration_text(state, fighter),
                    )
                )
                yield from (LogLine(str(caution), "secret") for caution in cautions(fighter.said))
        case ev.RankReached():
            rank = f", {tr('rank {rank}', rank=with_minus(event.rank))}" if event.phase > 1 else ""
            yield LogLine(f"{event.phase}. {PHASES[str(event.phase)]}{rank}", "phase")
        case ev.StepTaken():
            lost = (
                f" ({tr('rank {rank}', rank=with_minus(event.rank))}, {void_text(event.void)})"
                if event.void
                else ""
            )
            yield LogLine(f"{step_text(state, event.step, event.target)}{lost}.", "action")
            if event.step[1] == "attack":
                parts = ladder.attack_rank(state, state[event.step[0]], event.step[2])
                if total(parts) == event.rank:
                    yield LogLine(labelled(tr("Rank"), f"{parts_text(parts)}."))
        case ev.Died() if event.dead:
            yield LogLine(tr("{name} is dead.", name=event.fighter), "grave")
        case ev.Died():
            text = tr("{name} is alive.", name=event.fighter)
            yield LogLine(f"{tr('Override by the game master:')} {text}", "override")
        case ev.WeaponPassed():
            yield LogLine(passing_text(state.god_weapons[event.brought_by], event.to), "grave")
        case ev.SheetRead():
            yield LogLine(tr("The sheet of {name} is read again.", name=event.fighter), "action")
        case ev.Tested():
            yield from _tested(event)
        case ev.PowerSwitched():
            yield LogLine(labelled(event.fighter, _switch_text(state[event.fighter], event)))
        case ev.LifeChanged():
            left = with_minus(state[event.fighter].life + event.amount)
            text = tr(
                "{name}, {power}: {change} life, {left} left.",
                name=event.fighter,
                power=event.power,
                change=signed(event.amount),
                left=left,
            )
            yield LogLine(text, "grave")
        case ev.PowerUsed():
            yield from _power_used(state[event.fighter], event)
        case ev.Affected():
            yield from _affected(state, event)
        case ev.EffectEnded():
            yield LogLine(
                tr(
                    "{name} is no longer affected: {condition}.",
                    name=event.fighter,
                    condition=event.name,
                )
            )
        case ev.Rolled():
            yield from _rolled(event)
        case ev.Hurt():
            yield from _hurt(state[event.fighter], event)
        case ev.RidersDie():
            verdict = tr("at or under the RU") if event.roll <= event.units else tr("above the RU")
            die = f"{labelled(PURPOSES['rider'], event.roll)}, {verdict} ({event.units})."
            yield LogLine(f"{die} {tr('Its effect is yours to rule.')}", "secret")
        case ev.LifeSet():
            fighter = state[event.fighter]
            text = labelled(
                tr("Life of {name}", name=fighter.label), fighter.life + fighter.lost - event.lost
            )
            yield LogLine(f"{tr('Override by the game master:')} {text}.", "override")
        case ev.FlagSet():
            flag = FLAGS[event.flag].lower()
            text = (
                f"{event.fighter} – {flag}."
                if event.present
                else tr(
                    "{name} is no longer affected: {condition}.", name=event.fighter, condition=flag
                )
            )
            yield (
                LogLine(f"{tr('Override by the game master:')} {text}", "override")
                if event.overruled
                else LogLine(text, "grave")
            )
        case ev.ContactChanged(away=True):
            yield LogLine(tr("{name} is out of contact.", name=event.fighter))
        case ev.ContactChanged():
            yield LogLine(tr("{name} is in contact again.", name=event.fighter))
        case ev.Reloading():
            yield LogLine(
                tr(
                    "{name} reloads, and can shoot in round {number}.",
                    name=event.fighter,
                    number=event.until,
                )
            )
        case ev.RoundEnded():
            yield LogLine(tr("The round is over."), "phase")
            for label, ranks in event.carried:
                yield LogLine(
                    tr(
                        "{name} starts the next round at {ranks} initiative.",
                        name=label,
                        ranks=signed(ranks),
                    )
                )
        case ev.Fumbled() | ev.Shaken() | ev.Haemorrhaged():
            yield LogLine(f"{event.fighter} – {_handicap(state[event.fighter], event)}", "grave")


def _power_used(fighter: Combatant, event: ev.PowerUsed) -> Iterator[LogLine]:
    if (power := power_at(fighter.character, event.power)) is None:
        return
    if event.result:
        yield LogLine(labelled(power.name, f"{OUTCOMES[event.result]}."), "grave")
    if power.uses:
        yield LogLine(labelled(tr("Uses left today"), f"{power.uses - power.used - 1}."))
    if power.condition:
        yield LogLine(f"{condition_text(power.condition)}.", "secret")
    if power.note:
        yield LogLine(power.note, "secret")


def _affected(state: State, event: ev.Affected) -> Iterator[LogLine]:
    figures = ", ".join(modifier_words(event.effect))
    effect = f"{event.effect.name} ({figures})" if figures else event.effect.name
    yield LogLine(f"{event.fighter} – {effect}, {duration_text(state, event)}.", "grave")
    if not figures:
        yield LogLine(tr("Its effect is yours to rule."), "secret")


def duration_text(state: State, event: ev.Affected) -> str:
    if event.until is None or event.until - state.round >= LONGER_THAN_A_FIGHT:
        return tr("for the whole fight")
    return tr("through round {number}", number=event.until)


def _handicap(fighter: Combatant, event: ev.Event) -> str:
    if isinstance(event, ev.Fumbled):
        return tr("a fumble in a combination: −10 initiative and −50 % for the rest of the round.")
    if not isinstance(event, ev.Haemorrhaged):
        return tr("shaken: −25 % and −5 initiative for one round.")
    if resists_pain(fighter.character):
        return tr("a haemorrhage, with no penalty thanks to pain resistance.")
    if event.halved:
        return tr("a haemorrhage: −25 % and −5 initiative.")
    return tr(
        "a haemorrhage: −50 % and −10 initiative. Whether he stays conscious is yours to rule."
    )


def _rolled(event: ev.Rolled) -> Iterator[LogLine]:
    raw, result = total(event.chance), event.outcome
    chance = parts_text(event.chance) + (
        f", {tr('raised to {least}', least=rolls.LEAST_CHANCE)}" if raw < rolls.LEAST_CHANCE else ""
    )
    yield LogLine(
        tr(
            "{purpose} ({name}): {chance}. Rolled {roll}: {result}.",
            purpose=PURPOSES[event.skill],
            name=event.fighter,
            chance=chance,
            roll=event.roll,
            result=OUTCOMES[result],
        )
    )
    if result == "fumble" and event.skill not in ("dodge", "stun", "haemorrhage"):
        yield LogLine(tr("Its effect is yours to rule."), "secret")


def _hurt(fighter: Combatant, event: ev.Hurt) -> Iterator[LogLine]:
    figures = [labelled(tr("Location"), LOCATIONS[event.location])] if event.location else []
    figures.append(labelled(tr("Column"), column_text(event.column)))
    if event.units:
        figures += [
            labelled("RU", parts_text(event.units)),
            labelled(TABLES["damage"], parts_text(event.damage)),
        ]
    yield LogLine(". ".join(figures) + ".")
    if event.lost:
        left = with_minus(fighter.life - event.lost)
        yield LogLine(
            tr(
                "{name} loses {count} life, and has {left} left.",
                name=fighter.label,
                count=event.lost,
                left=left,
            ),
            "grave",
        )
    else:
        yield LogLine(tr("{name} is unhurt.", name=fighter.label))


def _tested(event: ev.Tested) -> Iterator[LogLine]:
    result = rolls.outcome(event.roll, event.chance)
    if event.power:
        result = "success" if event.roll <= event.chance else "failure"
    text = tr(
        "{purpose} ({name}): {chance}. Rolled {roll}: {result}.",
        purpose=event.power or PURPOSES["control"],
        name=event.fighter,
        chance=event.chance,
        roll=event.roll,
        result=OUTCOMES[result],
    )
    yield LogLine(text, "detail" if event.power else "action")
    if not event.power and result in ("failure", "fumble"):
        yield LogLine(tr("Its effect is yours to rule."), "secret")


def _switch_text(fighter: Combatant, event: ev.PowerSwitched) -> str:
    name = fighter.character.powers[event.power].name
    if event.until is not None:
        return tr("“{name}” will work from round {number}.", name=name, number=event.until)
    return (
        tr("“{name}” works.", name=name) if event.on else tr("“{name}” is switched off.", name=name)
    )
