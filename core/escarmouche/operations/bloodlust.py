"""Operations on a Bloodlust campaign, its party and the user's own tables."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from msgspec.structs import replace

from escarmouche.bloodlust.book_figures import completed_bearer, with_known_figures
from escarmouche.bloodlust.catalogue import PowerEntry, UserTables, entries
from escarmouche.bloodlust.character import Bearer, Campaign, Thrower
from escarmouche.bloodlust.events import Reread
from escarmouche.bloodlust.record import Fight, everyone_in, with_real_dice
from escarmouche.bloodlust.sheet_edits import on_a_new_day, rested, with_belonging, with_money
from escarmouche.bloodlust.state import State
from escarmouche.bloodlust.succession import armed_like
from escarmouche.common.campaigns import joined
from escarmouche.common.errors import InputError
from escarmouche.common.journal import days_later, tonight
from escarmouche.common.language import Message, tr
from escarmouche.common.values import Document, removed
from escarmouche.library.changes import Change
from escarmouche.library.contents import Contents
from escarmouche.library.glimpses import texts_at
from escarmouche.library.history import Step
from escarmouche.operations.documents import revise_own_pack
from escarmouche.operations.fights import sheet_id_of

_OWN_PACK = Message("Bloodlust tables")


def own_powers(contents: Contents) -> dict[str, PowerEntry]:
    return entries("powers", contents.packs(UserTables))


def keeping_entries(contents: Contents, new: Sequence[PowerEntry]) -> Change:
    """They go to the user's own pack."""
    ids = {each.id for each in new}

    def revise(pack: UserTables) -> UserTables:
        others = (each for each in pack.powers if each.id not in ids)
        return replace(pack, powers=(*others, *(replace(each, origin="user") for each in new)))

    return revise_own_pack(contents, UserTables, _OWN_PACK, revise)


def keep_figures(
    contents: Contents, answers: Sequence[PowerEntry], sheets: Iterable[str] = ()
) -> Step:
    """Every weapon that waited for them takes them. Those `sheets` also take all others known."""
    given = {each.id: each for each in answers}
    known, chosen = own_powers(contents) | given, set(sheets)
    revised: dict[str, Document] = {
        key: completed_bearer(each, known if key in chosen else given)
        for key, each in contents.documents_of(Bearer).items()
    }
    for key, each in contents.documents_of(Campaign).items():
        loose = tuple(with_known_figures(god, given) for god in each.loose_weapons)
        revised[key] = replace(each, loose_weapons=loose)
    kept = [keeping_entries(contents, answers)] if answers else []
    return Step(Message("Figures from your book"), [*kept, *contents.replaced(revised)])


def member_of(contents: Contents, bearer: Bearer, campaign: Campaign | None) -> Bearer:
    """A new bearer in that campaign, under the same moons as the others."""
    party = contents.documents_of(Bearer, campaign.key).values() if campaign else ()
    return replace(joined(bearer, campaign), moons=next((each.moons for each in party), 0))


def names_taken(contents: Contents) -> set[str]:
    loose = (name for each in contents.documents_of(Campaign).values() for name in each.heirlooms)
    carried = texts_at(contents.library, "bloodlust-character", "god_weapon.name").values()
    return {*(each.name for each in contents.entries_of(Bearer)), *loose, *carried}


def new_day(contents: Contents, campaign_id: str) -> Step:
    """Every god-weapon of the campaign has its uses again."""
    campaign = days_later(contents.loaded(Campaign, campaign_id), 1, tonight())
    campaign = replace(campaign, loose_weapons=tuple(map(rested, campaign.loose_weapons)))
    members = contents.revised(contents.documents_of(Bearer, campaign.key), on_a_new_day)
    return Step(Message("A new day"), [*contents.replaced({campaign_id: campaign}), *members])


def share_out(contents: Contents, campaign_id: str, members: Sequence[str]) -> Step:
    """What does not divide stays in the shared purse."""
    campaign = contents.loaded(Campaign, campaign_id)
    if not members or not (share := max(0, campaign.money) // len(members)):
        raise InputError(Message("There is nothing to share, or nobody to share it."))
    changes = [
        *contents.revised([campaign_id], lambda own: with_money(own, -share * len(members))),
        *contents.revised(members, lambda member: with_money(member, share)),
    ]
    told = tr("The shared purse is shared out: {amount} each.", amount=share)
    return Step(Message("Share it out"), contents.with_line(changes, campaign.key, told))


def hand_over(contents: Contents, giver_id: str, places: Sequence[int], taker_id: str) -> Step:
    giver = contents.loaded(Bearer, giver_id)
    given = [giver.gear[at] for at in places]
    changes = [
        *contents.replaced({giver_id: replace(giver, gear=removed(giver.gear, *places))}),
        *contents.revised([taker_id], lambda taker: reduce(with_belonging, given, taker)),
    ]
    return Step(Message("Hand over"), changes)


def set_real_dice(contents: Contents, campaign_id: str, throwers: Sequence[Thrower]) -> Step:
    """For its fights to come, and those under way."""
    campaign = replace(contents.loaded(Campaign, campaign_id), real_dice=tuple(throwers))
    fights = contents.documents_of(Fight, campaign.key).items()
    revised = {
        key: with_real_dice(each, everyone_in(each), throwers)
        for key, each in fights
        if not each.ended
    }
    return Step(
        Message("Edit “{field}”", field=tr("Real dice")),
        contents.replaced({campaign_id: campaign, **revised}),
    )


def sheets_to_read(contents: Contents, state: State) -> Iterator[Reread]:
    """Until the first round begins, each fighter follows his sheet and the user's figures."""
    powers = own_powers(contents)
    moved = {
        god.name
        for origin, god in state.god_weapons.items()
        if origin not in state.fighters or state[origin].has_changed_hands
    }
    for label, fighter in () if state.has_begun else state.fighters.items():
        came = fighter.entry.character
        sheet_id = fighter.entry.sheet and sheet_id_of(contents, fighter.entry)
        now = (contents.document(Bearer, sheet_id) if sheet_id else None) or came
        now = completed_bearer(replace(now, portrait=b""), powers)
        # A weapon that the fight has moved is where the fight has it, whatever the sheets say.
        if fighter.has_changed_hands or (now.god_weapon and now.god_weapon.name in moved):
            now = armed_like(now, came)
        if now != came:
            yield Reread(label, now)
