"""Operations that change several Warhammer documents at once."""

import dataclasses
import datetime
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from escarmouche.common.chronicle import Chronicle
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.text import free_label
from escarmouche.common.turns import Attempt, take_turn
from escarmouche.common.values import Document
from escarmouche.library.changes import Change
from escarmouche.library.contents import Contents
from escarmouche.library.history import Step
from escarmouche.operations.fights import WriteBack, sheet_id_of, write_backs
from escarmouche.warhammer import trading
from escarmouche.warhammer.campaign import Campaign, Journey, after_rest, days_of
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.resting import Rest, day_of_care, rested
from escarmouche.warhammer.content.catalogue import Tables, UserTables, item_name
from escarmouche.warhammer.fight.actions import Regroup
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.log.exploring_narration import outcome_of
from escarmouche.warhammer.fight.loot import hoard, looted, spoils, with_hoard
from escarmouche.warhammer.fight.record import (
    Fight,
    begun,
    chronicle_of,
    explored,
    states_since_regrouping,
)
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.fight.write_back import differences, written_back
from escarmouche.warhammer.gear.money import money_text
from escarmouche.warhammer.trading import with_money


@dataclasses.dataclass(frozen=True, slots=True)
class Deal:
    goods: str
    count: int
    gain: int
    is_shared: bool
    is_sale: bool = False


def _held(contents: Contents, document_id: str) -> Any:
    return contents.library.load(document_id).document


def pass_days(
    contents: Contents,
    campaign_id: str,
    rest: Rest,
    today: datetime.date,
    random: Random,
    journey: Journey | None = None,
) -> Step:
    """A journey sets the number of days."""
    campaign = _held(contents, campaign_id)
    members = contents.documents_of(Character, campaign.key)
    if journey:
        rest = dataclasses.replace(rest, days=days_of(journey, members.values()))
    after = {
        key: rested(each, rest, day_of_care(each, rest, random)) for key, each in members.items()
    }
    later = after_rest(
        campaign, zip(members.values(), after.values(), strict=True), rest, today, journey
    )
    return Step(Message("Pass days"), contents.replaced({campaign_id: later, **after}))


def share_out(contents: Contents, campaign_id: str, members: Sequence[str]) -> Step:
    """The pennies that do not divide stay in the shared purse."""
    held = max(0, _held(contents, campaign_id).purse.total)
    if not members or not (share := held // len(members)):
        raise InputError(Message("There is nothing to share, or nobody to share it."))
    changes = [
        *contents.revised([campaign_id], lambda own: with_money(own, -share * len(members))),
        *contents.revised(members, lambda member: with_money(member, share)),
    ]
    told = tr("The shared purse is shared out: {amount} each.", amount=money_text(share))
    key = _held(contents, campaign_id).key
    return Step(Message("Share it out"), contents.with_line(changes, key, told))


def _lot_text(goods: Iterable[tuple[str, int]], money: int = 0) -> str:
    names = [f"{count} × {name}" if count > 1 else name for name, count in goods]
    return ", ".join([*names, *([money_text(money)] if money else [])])


def trade(contents: Contents, character_id: str, character: Character, deal: Deal) -> list[Change]:
    """The character as given, with the deal's gain in his own purse or in his campaign's."""
    if deal.is_shared:
        campaign = list(contents.documents_of(Campaign, character.campaign))[:1]
        purse = contents.revised(campaign, lambda each: with_money(each, deal.gain))
        changes = [*contents.replaced({character_id: character}), *purse]
    else:
        changes = contents.replaced({character_id: with_money(character, deal.gain)})
    if not character.is_for_players:
        return changes
    facts = {
        "name": character.name,
        "goods": _lot_text([(deal.goods, deal.count)]),
        "amount": money_text(abs(deal.gain)),
    }
    if deal.is_sale:
        told = tr("{name} sells {goods} for {amount}.", **facts)
    else:
        told = tr("{name} buys {goods} for {amount}.", **facts)
    return contents.with_line(changes, character.campaign, told)


def owner_of(document: Any, place: str = "") -> Any:
    """A fight stands for all that its fallen had, or for its hoard in that `place`."""
    if place:
        return hoard(document, place)
    return spoils(document) if isinstance(document, Fight) else document


def hand_over(
    contents: Contents,
    giver_id: str,
    receiver_id: str,
    lot: trading.Lot,
    money: int,
    place: str = "",
) -> list[Change]:
    lot = {place: count for place, count in lot.items() if count}
    if giver_id == receiver_id:
        raise InputError(Message("Choose two different owners."))
    if not lot and not money:
        raise InputError(Message("Tick some gear, or type a sum."))
    giver = _held(contents, giver_id)
    owner = owner_of(giver, place)
    left, got = trading.exchanged(owner, _held(contents, receiver_id), lot, money)
    kept: Document = left
    if isinstance(giver, Fight) and isinstance(left, Character):
        kept = with_hoard(giver, place, left) if place else looted(giver, lot, money)
    changes = contents.replaced({receiver_id: got, giver_id: kept})
    if giver.is_for_players or not got.is_for_players:
        return changes
    # The giver goes unnamed, as the players may not know who he is.
    goods = _lot_text(((item_name(owner.gear[at]), count) for at, count in lot.items()), money)
    taker = tr("The shared purse") if isinstance(got, Campaign) else got.name
    told = tr("{name} gets {goods}.", name=taker, goods=goods)
    return contents.with_line(changes, got.campaign_key, told)


def from_its_sheet(contents: Contents, fighter: Fighter) -> Fighter:
    sheet = fighter.sheet and contents.document(Character, sheet_id_of(contents, fighter) or "")
    return replace(fighter, character=sheet) if sheet else fighter


def from_the_sheets(contents: Contents, encounter: Encounter) -> Encounter:
    fighters = (from_its_sheet(contents, each) for each in encounter.fighters)
    return replace(encounter, fighters=tuple(fighters))


def fight_for(contents: Contents, encounter: Encounter, *, explores: bool = False) -> Fight:
    """Heroes come in as their sheets now stand."""
    if explores and not any(each.character.is_for_players for each in encounter.fighters):
        raise InputError(Message("Put the heroes on the map first, where they come in."))
    if not explores and len({each.side for each in encounter.fighters}) < 2:
        raise InputError(Message("A fight needs fighters on at least two sides."))
    criticals = Tables(contents.packs(UserTables)).criticals_to_copy
    fight = (explored if explores else begun)(from_the_sheets(contents, encounter), criticals)
    name = (
        tr("{name} (explored)", name=fight.name)
        if explores
        else tr("{name} (fight)", name=fight.name)
    )
    taken = [entry.name for entry in contents.entries]
    return replace(fight, name=free_label(name, taken, numbered=False))


def settle_explored_maps(contents: Contents, campaign: str) -> Iterator[Step]:
    """Before days pass, the sheets take what befell the heroes on the maps that they explore."""
    for key, fight in contents.documents_of(Fight, campaign).items():
        if fight.ended or not any(isinstance(each.action, Regroup) for each in fight.turns):
            continue
        chronicle = chronicle_of(fight)
        states = states_since_regrouping(chronicle, fight)
        offers = write_backs(contents, states, written_back, differences)
        if chronicle.state.is_exploring and any(each.wanted for each in offers):
            yield regroup(contents, key, chronicle, offers)


def regroup(
    contents: Contents, fight_id: str, chronicle: Chronicle[State], offers: Sequence[WriteBack]
) -> Step:
    """The fight is written back and noted, and all walk on with their sheets as they then are.

    Between two fights, it has no change if the sheets and the map already agree.
    """
    fight, state = _held(contents, fight_id), chronicle.state
    changes = [each.change for each in offers if each.wanted]
    written = {each.id: each.after.document for each in changes if each.after}
    fresh = []
    for fighter in state.fighters.values():
        entry, key = fighter.entry, sheet_id_of(contents, fighter.entry)
        sheet = key and (written.get(key) or contents.document(Character, key))
        if (
            now := sheet or written_back(entry.character, fighter)
        ) != entry.character or key in written:
            fresh.append(replace(entry, character=now))
    if state.is_exploring and not (changes or fresh):
        return Step(Message("Update from the sheets"), [])
    attempt = Attempt(Regroup(tuple(fresh)), len(fight.turns))
    changes[:0] = contents.replaced({fight_id: take_turn(fight, chronicle, attempt, Random())})
    told = outcome_of(states_since_regrouping(chronicle, fight))
    label = Message("Update from the sheets") if state.is_exploring else Message("End the fight")
    return Step(label, contents.with_line(changes, fight.campaign, told))
