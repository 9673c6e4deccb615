"""Weapons in a fight: taking them in hand, loading them, and picking up what was thrown."""

from escarmouche.common.chronicle import Flow
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.warhammer.character.ammunition import in_pieces, leaves_the_hand, supplies
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.board.grid import Square, steps_between
from escarmouche.warhammer.fight.combat.attack_plan import slot_to_spend
from escarmouche.warhammer.fight.combatant import Combatant
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.gear.hands import fits_the_off_hand
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.missiles import after_loading


def wieldable(fighter: Combatant, *, off_hand: bool = False) -> dict[int, Item]:
    """What he could take in that hand, dropped or not, by its place in the gear."""

    def fits(item: Item) -> bool:
        if not off_hand:
            return item.is_arm
        return fits_the_off_hand(item) and not (item.missile or item.is_two_handed)

    gear = enumerate(fighter.character.gear)
    return {at: item for at, item in gear if item.is_at_hand and fits(item)}


def ready(flow: Flow[State], action: do.Ready) -> None:
    fighter, place = flow.state[action.fighter], action.item
    for off_hand in (action.off_hand, True):  # a shield goes to the off hand by itself
        if place is None or place in wieldable(fighter, off_hand=off_hand):
            flow.emit(ev.Readied(fighter.label, place, off_hand))
            return
    raise InputError(Message("{name} has no such weapon at hand.", name=fighter.label))


def reload(flow: Flow[State], label: str) -> None:
    fighter, slot = flow.state[label], slot_to_spend(flow.state, label)
    missile = fighter.item and fighter.item.missile
    if not missile or fighter.weapon is None or fighter.loadings[fighter.weapon].armed:
        raise InputError(Message("{name} holds no unloaded weapon.", name=label))
    if fighter.shots_left(fighter.weapon) == 0:
        raise InputError(Message("{name} has no ammunition left.", name=label))
    loading = after_loading(missile, fighter.loadings[fighter.weapon], fighter.sheet["a"])
    flow.emit(ev.Spent(label, (slot,), "reload"))
    flow.emit(ev.LoadingChanged(label, fighter.weapon, loading))


def spend_missile(flow: Flow[State], label: str, weapon: int, target: Square) -> None:
    """A thrown weapon lands at its target's feet. A bundle is opened for its first piece."""
    gear = flow.state.fighters[label].character.gear
    if leaves_the_hand(gear[weapon]):
        can_be_found = gear[weapon].source != "bomb"
        flow.emit(ev.Used(label, weapon, target if can_be_found else None))
    for places in supplies(gear, gear[weapon]):
        place = next(at for at in places if gear[at].is_at_hand)
        if (pieces := in_pieces(gear[place])) != gear[place]:
            flow.emit(ev.Amended(label, place, item=pieces))
        flow.emit(ev.Used(label, place))


def within_reach(state: State, fighter: Combatant) -> list[tuple[int, Square]]:
    """The weapons that he threw and could pick up. Once the fight is won, he fetches them all."""
    own = fighter.stance

    def is_near(square: Square) -> bool:
        there = own.at(*square)._replace(size="normal")
        return steps_between(own, there) <= 1 and not state.barriers.separate(own, there)

    return [each for each in fighter.thrown if state.is_decided or is_near(each[1])]


def gather(flow: Flow[State], action: do.Gather) -> None:
    fighter = flow.state[action.fighter]
    if not fighter.thrown:
        raise InputError(Message("{name} has thrown nothing.", name=fighter.label))
    if not fighter.can_act(flow.state.now):
        do.forbid(action, Message("{name} is in no state to move.", name=fighter.label))
    if not (near := within_reach(flow.state, fighter)):
        message = Message("{name} must first stand beside what he threw.", name=fighter.label)
        do.forbid(action, message)
    for place, square in near or fighter.thrown:
        flow.emit(ev.Gathered(fighter.label, place, square))
