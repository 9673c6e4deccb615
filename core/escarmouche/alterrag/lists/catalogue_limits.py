"""Which of a catalogue's own limits a list breaks, and which of those make it illegal."""

from collections.abc import Iterable, Iterator
from math import ceil

from escarmouche.alterrag.catalogue.counting import Pick
from escarmouche.alterrag.catalogue.evaluator import Breach
from escarmouche.alterrag.catalogue.option_lists import option_list
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.catalogue.reasons import breach_text
from escarmouche.alterrag.lists.army import Rulings
from escarmouche.alterrag.lists.findings import Finding
from escarmouche.alterrag.lists.outfits import Appraisal, Place, allowances
from escarmouche.common.language import Message


def _finding(code: str, message: Message, places: Iterable[Place], gap: int = 0) -> Finding:
    """It belongs to the last unit concerned."""
    lines = tuple(dict.fromkeys(places))
    units = tuple(dict.fromkeys(unit for unit, _ in lines))
    return Finding(code, message, units[-1], units, gap, lines)


def _comes_with_its_figure(pick: Pick | None) -> bool:
    while pick and pick.parent and pick.offer.is_fixed:
        pick = pick.parent
    return pick is not None and pick.parent is None


def binds(rulings: Rulings, profile: Profile) -> bool:
    """Whether a limit on the number of these figures makes a list illegal."""
    limits = rulings.catalogue_limits
    return limits == "all" or (limits != "none" and profile.status != "troop")


def _judged(appraisal: Appraisal, breach: Breach, rulings: Rulings) -> tuple[Finding, bool]:
    evaluation, pick, constraint = appraisal.evaluation, breach.pick, breach.constraint
    culprits = evaluation.culprits(breach)
    places = [appraisal.places[each.root] for each in culprits]
    text = breach_text(evaluation, breach)
    gap = (
        ceil(max(breach.count - breach.bound, breach.bound - breach.count))
        if constraint
        else pick.total
    )
    # A limit on what every such figure has is a limit on the figure.
    is_of_figures = all(map(_comes_with_its_figure, culprits)) and (
        pick.parent is None or (constraint is not None and constraint.scope != "parent")
    )
    if not is_of_figures:
        name = appraisal.line(places[-1])[1].name
        text = Message("{label}: {value}", label=name, value=text) if len(places) == 1 else text
        return _finding("option-limit", text, places, gap), rulings.catalogue_limits != "none"
    found = _finding("catalogue-limit", text, places, gap)
    if constraint is None or (constraint.type == "max" and breach.bound < 1):
        return found, rulings.catalogue_limits != "none"
    is_binding = any(binds(rulings, appraisal.line(each)[1]) for each in places)
    return Finding(found.code, text, None, found.involved, gap, found.lines), is_binding


def _strays(appraisal: Appraisal) -> Iterator[Finding]:
    """Options that a profile does not offer, where its rules say what it offers."""
    for place in appraisal.picks:
        member, profile = appraisal.line(place)
        if member.options and (offered := option_list(profile)).root.entry.children:
            known = {each.name for each in offered.plain}
            for name in dict.fromkeys(each.name for each in offered.read(member.options)[1]):
                if name not in known:
                    message = Message(
                        "{profile} has no option “{name}”.", profile=profile.name, name=name
                    )
                    yield _finding("option-limit", message, [place], 1)


def catalogue_breaches(
    appraisal: Appraisal, rulings: Rulings
) -> tuple[list[Finding], list[Finding]]:
    """The violations, and those that only warn."""
    judged = [_judged(appraisal, each, rulings) for each in appraisal.evaluation.breaches()]
    judged += [(each, rulings.catalogue_limits != "none") for each in _strays(appraisal)]
    return [each for each, is_binding in judged if is_binding], [
        each for each, is_binding in judged if not is_binding
    ]


def _doubts(pick: Pick) -> Iterator[tuple[str, Message]]:
    offer = pick.offer
    for each in (offer, *offer.groups, *offer.required):
        if each.entry.unread:
            message = Message(
                "{name} has a rule that is not evaluated ({constructs}). Check it by hand.",
                name=each.name,
                constructs=", ".join(each.entry.unread),
            )
            yield "catalogue-unread", message
    if offer.has_cut_links:
        message = Message(
            "Some options of {name} lead in a circle or nowhere, and are left out.", name=offer.name
        )
        yield "catalogue-circle", message
    for group in (each for each in offer.groups if each.entry.assumed):
        message = Message(
            "The catalogue does not say what {name} may take among “{group}”. Check the card.",
            group=group.name,
            name=pick.root.offer.name,
        )
        yield "option-assumed", message


def catalogue_remarks(appraisal: Appraisal) -> Iterator[Finding]:
    """What the verdict cannot vouch for."""
    said: dict[tuple[str, str], tuple[Message, list[Place]]] = {}
    for place, root in appraisal.picks.items():
        profile = appraisal.line(place)[1]
        remarks = [doubt for pick in root.walk() for doubt in _doubts(pick)]
        for currency, (spent, has) in allowances(root).items():
            if spent > has:
                message = Message(
                    "{name} spends {spent} {currency}, but has {has}.",
                    name=profile.name,
                    spent=spent,
                    currency=currency,
                    has=has,
                )
                remarks.append(("allowance-exceeded", message))
        if profile.rules and not profile.cost:
            message = Message("{name} costs 0 AP. Enter its real cost.", name=profile.name)
            remarks.append(("profile-free", message))
        for code, message in remarks:
            said.setdefault((code, repr(message)), (message, []))[1].append(place)
    for (code, _), (message, places) in said.items():
        yield Finding(code, message, involved=tuple(dict.fromkeys(unit for unit, _ in places)))
    if circle := appraisal.evaluation.circle:
        message = Message(
            "The prices of {names} depend on each other. They are worked out from the base prices.",
            names=", ".join(dict.fromkeys(each.offer.name for each in circle)),
        )
        units = dict.fromkeys(appraisal.places[each.root][0] for each in circle)
        yield Finding("catalogue-circle", message, involved=tuple(units))
