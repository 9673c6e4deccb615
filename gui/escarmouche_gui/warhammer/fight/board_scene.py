"""A fight's state, as tokens, overlays and beats."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from escarmouche.common.audience import players_copy
from escarmouche.common.distances import distance_text
from escarmouche.common.language import labelled, tr
from escarmouche.common.text import with_minus
from escarmouche.warhammer.character.movement import movement_rates
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.board.battle_map import Caption
from escarmouche.warhammer.fight.board.facing import zones_around
from escarmouche.warhammer.fight.board.grid import Square, Stance, distance
from escarmouche.warhammer.fight.board.map_edits import map_of
from escarmouche.warhammer.fight.combatant import Combatant, Slot
from escarmouche.warhammer.fight.encounter import Scene
from escarmouche.warhammer.fight.log.players_view import is_private, names_in_sight
from escarmouche.warhammer.fight.log.spell_narration import influence_name, time_left
from escarmouche.warhammer.fight.magic.influences import stupors
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.terms import CONDITIONS, PACES, STATUSES
from escarmouche_gui.board.ground import Ground
from escarmouche_gui.board.overlay import Overlay
from escarmouche_gui.board.timeline import Beat, Stage
from escarmouche_gui.board.tokens import Token

_STATUS_GLYPHS = {"out": "sleep", "dying": "heart-broken", "dead": "skull"}
_CONDITION_GLYPHS = {
    "prone": "arrow-collapse-down",
    "down": "arrow-down-bold",
    "idle": "star-four-points",
    "parry_only": "shield-alert",
    "slowed": "snail",
    "right-arm": "hand-back-right-off",
    "left-arm": "hand-back-left-off",
}

_INFLUENCE_GLYPHS = {
    "fear": "emoticon-frown",
    "terror": "emoticon-dead",
    "frenzy": "emoticon-angry",
    "hatred": "heart-off",
    "animosity": "emoticon-angry-outline",
    "stupidity": "head-question",
    "casting": "auto-fix",
    "fleeing": "run-fast",
    "burning": "fire",
    "surprised": "alert-decagram",
    "stunned": "sleep",
    "held": "link-variant",
    "holding": "link-variant",
    "drowsy": "bottle-tonic-skull",
    "paralysed": "bottle-tonic-skull",
}


def ground_of(scene: Scene, state: State) -> Ground:
    captions = (*scene.captions, *_weapons_thrown(state))
    return Ground(state.obstacles, scene.backdrop, state.walls, captions, state.fog)


def _weapons_thrown(state: State) -> Iterator[Caption]:
    """A label at the foot of each square where some lie."""
    lying: dict[Square, Counter[str]] = {}
    for fighter in state.fighters.values():
        for place, square in fighter.thrown:
            lying.setdefault(square, Counter())[item_name(fighter.character.gear[place])] += 1
    for (x, y), names in lying.items():
        text = ", ".join(f"{n} × {name}" if n > 1 else name for name, n in names.items())
        yield Caption(x + 0.5, y + 1.15, text)


def players_ground(scene: Scene, state: State) -> Ground:
    """The picture stays whole under an opaque fog, as painting it over would be slow."""
    seen = players_copy(replace(map_of(scene, state), backdrop=None, fighters=()))
    return Ground(
        frozenset(seen.obstacles), scene.backdrop, seen.walls, seen.captions, state.fog, True
    )


def public_name_text(state: State, names: Mapping[str, str], label: str) -> str:
    """What the players see of one who is no hero. `names` are those in their sight."""
    if label not in names:
        return tr("The players do not see him.")
    if state[label].character.is_for_players and names[label] == label:
        return ""
    return labelled(tr("The players see"), names[label])


def side_numbers(state: State) -> dict[str, int]:
    """The heroes come first, then those in sight, so that both boards have the same colours."""
    fighters = sorted(
        state.fighters.values(),
        key=lambda each: (not state.is_in_sight(each), not each.character.is_for_players),
    )
    return {
        side: number
        for number, side in enumerate(dict.fromkeys(each.stance.side for each in fighters))
    }


def state_words(state: State, fighter: Combatant) -> list[str]:
    suffers = fighter.suffers(state.now)
    words = [STATUSES[fighter.status]] if fighter.status != "fighting" else []
    words += [CONDITIONS[kind] for kind in _CONDITION_GLYPHS if kind in suffers]
    for each in fighter.influences.values():
        time = time_left(state, each)
        words.append(influence_name(each) + (f" ({time})" if time else ""))
    if fighter.bleeding:
        words.append(tr("Bleeding"))
    if fighter.hidden:
        words.append(tr("Hidden"))
    if fighter.unmet:
        words.append(tr("Not met yet"))
    if fighter.entry.light:
        words.append(labelled(tr("Light carried"), distance_text(fighter.entry.light)))
    return words


def tokens_of(state: State, *, for_players: bool = False) -> list[Token]:
    """`for_players` is for their state. They get no figure of a side without one of them."""
    sides, acting = side_numbers(state), state.acting
    shown = [each for each in state.fighters.values() if each.status != "fled"]
    names = {} if for_players else names_in_sight(state)
    tokens = []
    for fighter in shown:
        is_known = not for_players or fighter.character.is_for_players
        public = [] if for_players else [public_name_text(state, names, fighter.label)]
        suffers, full = fighter.suffers(state.now), fighter.sheet["w"]
        glyphs = [glyph for kind, glyph in _CONDITION_GLYPHS.items() if kind in suffers]
        keys = (key.partition(": ")[0] for key in fighter.influences if key not in stupors())
        glyphs += dict.fromkeys(_INFLUENCE_GLYPHS.get(key, "creation") for key in keys)
        widest = max((each.area for each in fighter.influences.values()), default=0)
        glyphs = [_STATUS_GLYPHS[fighter.status]] if fighter.status in _STATUS_GLYPHS else glyphs
        if fighter.bleeding:
            glyphs.append("water")
        if fighter.hidden:
            glyphs.append("eye-off")
        if fighter.entry.light and state.dark:
            glyphs.append("torch")
        wounds = [labelled(tr("Wounds"), f"{fighter.wounds} / {full}")] if is_known else []
        tokens.append(
            Token(
                fighter.stance,
                sides[fighter.stance.side],
                health=max(0, fighter.wounds) / max(1, full) if is_known else None,
                glyphs=tuple(glyphs),
                is_fallen=fighter.status != "fighting" and fighter.label not in acting,
                is_hidden=fighter.hidden,
                portrait=fighter.character.portrait,
                area=widest / 2 / state.scale,
                is_acting=fighter.label in acting,
                public_name=name if (name := names.get(fighter.label, "")) != fighter.label else "",
                tip="\n".join(
                    (
                        f"{fighter.label} ({fighter.stance.side})",
                        *filter(None, public),
                        *wounds,
                        *state_words(state, fighter),
                    )
                ),
            )
        )
    return tokens


def overlay_of(state: State, stance: Stance) -> Overlay:
    """For the fighter standing so, which during a drag is not yet where the state has him."""
    fighter = state[stance.label]
    if state.is_exploring or (fighter.status != "fighting" and stance.label not in state.tied):
        return Overlay()
    others = [stance, *(each for each in state.standing if each.label != stance.label)]
    own = state.engagement(stance.label, others, stance)
    reaches = {}
    for pace, rate in movement_rates(fighter.score("m", state.now)).items():
        if (yards := rate.yards_per_round - fighter.squares_moved * state.scale) > 0:
            reaches[f"{PACES[pace]} {distance_text(round(yards, 1))}"] = yards / state.scale
    return Overlay(
        zones=zones_around(stance),
        faced=own.faces,
        unopposed=own.unopposed,
        flanked=tuple(
            foe for foe in own.faces if stance.label in state.engagement(foe, others).unopposed
        ),
        origin=fighter.stance.centre,
        reaches=reaches,
    )


def duellists(state: State, selected: str) -> dict[str, Character]:
    """Everyone as he now stands: the selected fighter, then his nearest foes, then the rest."""
    own = state.fighters.get(selected) or next(iter(state.fighters.values()), None)

    def order(each: Combatant) -> tuple[bool, bool, float]:
        assert own is not None
        return (
            each is not own,
            each.stance.side == own.stance.side,
            distance(own.stance, each.stance),
        )

    return {
        each.label: replace(each.character, wounds_lost=min(9_999, each.lost))
        for each in sorted(state.fighters.values(), key=order)
    }


def _stage(state: State, fighter: Combatant, slot: Slot) -> Stage:
    if slot.use != "open":
        return "done" if slot.use == "used" else "defended" if slot.use == "defended" else "lost"
    if slot.phase == state.phase and fighter.label in state.tied:
        return "now"
    is_later = state.phase is not None and slot.phase < state.phase
    return "coming" if is_later and fighter.can_act((state.round, -slot.phase)) else "lost"


def beats_of(state: State, *, for_players: bool = False) -> list[Beat]:
    """Players see the order, but not the phases, which would give away initiative."""
    sides = side_numbers(state)
    beats = [
        Beat(
            -slot.phase,
            "" if for_players else with_minus(slot.phase),
            each.label,
            sides[each.stance.side],
            _stage(state, each, slot),
        )
        for each in state.fighters.values()
        for slot in each.slots
    ]
    return sorted(beats, key=lambda beat: beat.order)


def outcomes_of(
    events: Sequence[ev.Event], *, for_players: bool = False
) -> dict[str, tuple[str, bool]]:
    """What an action did to each fighter in a word or two, and whether it hurt."""
    found: dict[str, tuple[str, bool]] = {}
    lost: Counter[str] = Counter()
    for event in events:
        match event:
            case ev.Attacked():
                found.setdefault(event.target, (tr("Missed"), False))
            case ev.Spent(on="dodge"):
                found[event.fighter] = tr("Dodged"), False
            case ev.Damaged() | ev.Harmed():
                lost[event.fighter] += event.wounds
                text = tr("Wounded") if for_players else f"−{lost[event.fighter]}"
                found[event.fighter] = (
                    (text, True) if lost[event.fighter] else (tr("No wound"), False)
                )
            case ev.CriticalTaken() if not for_players:
                found[event.fighter] = f"−{lost[event.fighter]} · {tr('Critical')}", True
            case ev.Healed() if not for_players:
                found[event.fighter] = f"+{event.wounds}", False
            case ev.SpellEnded(outcome="failed"):
                found[event.fighter] = tr("The spell fails"), False
            case ev.Influenced() if for_players and is_private(event.influence):
                pass
            case ev.Dropped(broken=False) if event.fighter in found and not lost[event.fighter]:
                found[event.fighter] = tr("Disarmed"), True
            case ev.Tested(purpose="stun" | "disarm"):
                found |= {
                    e.target: (tr("Resisted"), False) for e in events if isinstance(e, ev.Attacked)
                }
            case ev.Influenced() if event.fighter not in found or not lost[event.fighter]:
                found[event.fighter] = str(event.influence.name), False
    return found
