"""Which of a catalogue's own limits a list breaks, and which of those make it illegal."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil

from escarmouche.alterrag.catalogue.counting import Pick
from escarmouche.alterrag.catalogue.entries import FIGURE_SCOPES, POINTS, Constraint
from escarmouche.alterrag.catalogue.evaluator import Breach
from escarmouche.alterrag.catalogue.offers import Offer
from escarmouche.alterrag.catalogue.option_lists import option_list
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.catalogue.reasons import breach_text
from escarmouche.alterrag.catalogue.signs import is_outside_his_paths
from escarmouche.alterrag.lists.army import Rulings
from escarmouche.alterrag.lists.findings import Finding, Question
from escarmouche.alterrag.lists.outfits import Appraisal, Place, allowances
from escarmouche.common.language import Message

# Constructs that only change a name or a text.
_OF_WORDS = ("modifier rule", "modifier infoLink", "modifier infoGroup")


def _finding(code: str, message: Message, places: Iterable[Place], gap: int = 0) -> Finding:
    """It belongs to the last unit concerned."""
    lines = tuple(dict.fromkeys(places))
    units = tuple(dict.fromkeys(unit for unit, _ in lines))
    return Finding(code, message, units[-1], units, gap, lines)


def _is_compulsory(pick: Pick) -> bool:
    """Whether the figure always has it, or it is a free choice in a compulsory group."""
    offer = pick.offer
    is_one_of = any(each.minimums for each in offer.groups) and not offer.costs.get(POINTS)
    return offer.is_fixed or (is_one_of and not offer.army_group)


def _comes_with_its_figure(pick: Pick | None) -> bool:
    while pick and pick.parent and _is_compulsory(pick):
        pick = pick.parent
    return pick is not None and pick.parent is None


def _is_of_the_list(constraint: Constraint | None) -> bool:
    return constraint is not None and constraint.scope not in ("parent", *FIGURE_SCOPES)


def only_warns(limit: Breach, profile: Profile, rulings: Rulings) -> bool:
    """Whether a maximum on an option is only its troop's limit in the skirmish game."""
    is_shared = _is_of_the_list(limit.constraint) and limit.bound >= 1
    return is_shared and _comes_with_its_figure(limit.pick) and not binds(rulings, profile)


def binds(rulings: Rulings, profile: Profile) -> bool:
    """Whether a limit on the number of these figures makes a list illegal."""
    limits = rulings.catalogue_limits
    return limits == "all" or (limits != "none" and profile.status != "troop")


def _judged(appraisal: Appraisal, breach: Breach, rulings: Rulings) -> tuple[Finding, bool]:
    evaluation, pick, constraint = appraisal.evaluation, breach.pick, breach.constraint
    culprits = evaluation.culprits(breach)
    places = [appraisal.places[each.root] for each in culprits]
    text = breach_text(evaluation, breach)
    excess = breach.count - breach.bound
    gap = ceil(max(excess, -excess)) if constraint else pick.total
    # A limit on what every such figure has is a limit on the figure.
    is_of_figures = pick.parent is None or _is_of_the_list(constraint)
    if not (is_of_figures and all(map(_comes_with_its_figure, culprits))):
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


def _path_of(offer: Offer) -> Offer | None:
    """The path of a spell that only an import's own guess puts on offer."""
    groups = offer.groups
    return next((inner for outer, inner in pairwise(groups) if outer.entry.assumed), None)


def foreign_path(offer: Offer, profile: Profile) -> Message | None:
    path = _path_of(offer)
    if path and is_outside_his_paths(profile, path.name):
        return Message("His card does not give him this path ({path})", path=path.name)
    return None


def _magic_breaches(appraisal: Appraisal) -> Iterator[Finding]:
    for place, root in appraisal.picks.items():
        profile = appraisal.line(place)[1]
        if not option_list(profile).has_magic:
            continue
        for currency, (spent, has) in allowances(root).items():
            if spent > has:
                message = Message(
                    "{name} spends {spent} {currency}, but has {has}.",
                    name=profile.name,
                    spent=spent,
                    currency=currency,
                    has=has,
                )
                yield _finding("option-limit", message, [place], ceil(spent - has))
        for pick in root.walk():
            if reason := foreign_path(pick.offer, profile):
                text = Message(
                    "{name} cannot be taken. {reason}.", name=pick.offer.name, reason=reason
                )
                message = Message("{label}: {value}", label=profile.name, value=text)
                yield _finding("option-limit", message, [place], 1)


def _unshared(appraisal: Appraisal) -> Iterator[Finding]:
    """Collective options that only some of a unit's figures of one profile have."""
    fellows: dict[tuple[int, Offer], dict[Place, set[Offer]]] = {}
    for place, root in appraisal.picks.items():
        if root.offer.entry.collective:
            own = {each.offer for each in root.children if each.offer.entry.collective}
            fellows.setdefault((place[0], root.offer), {})[place] = own
    for (_, figure), lines in fellows.items():
        for offer in figure.choices:
            if 0 < sum(offer in own for own in lines.values()) < len(lines):
                message = Message(
                    "{option} is for every {name} of the unit, or for none.",
                    option=offer.name,
                    name=figure.name,
                )
                yield _finding("option-limit", message, lines, 1)


def catalogue_breaches(
    appraisal: Appraisal, rulings: Rulings
) -> tuple[list[Finding], list[Finding]]:
    """The violations, and those that only warn."""
    judged = [_judged(appraisal, each, rulings) for each in appraisal.evaluation.breaches()]
    others = (*_strays(appraisal), *_magic_breaches(appraisal), *_unshared(appraisal))
    judged += [(each, rulings.catalogue_limits != "none") for each in others]
    binding = [each for each, is_binding in judged if is_binding]
    return binding, [each for each, is_binding in judged if not is_binding]


def _bearing(offer: Offer, *, is_taken: bool) -> list[str]:
    """Those of its unread constructs that could change a verdict."""
    unread = [each for each in offer.entry.unread if not each.startswith(_OF_WORDS)]
    if offer.above is not None:  # only the figure's own card is judged
        unread = [each for each in unread if each != "modifier profile"]
    may_be_compulsory = any(each.type == "min" for each in offer.entry.constraints) or any(
        each.startswith("constraint min") for each in unread
    )
    return unread if is_taken or may_be_compulsory else []


def unevaluated(appraisal: Appraisal) -> Iterator[tuple[Question, bool]]:
    """A question for each rule that is not evaluated, and whether that rule could end a breach."""
    found: dict[str, tuple[Profile, dict[str, list[str]], dict[int, None]]] = {}
    for place, root in appraisal.picks.items():
        profile = appraisal.line(place)[1]
        for pick in root.walk() if option_list(profile).has_unread else ():
            taken = (pick.offer, *pick.offer.groups)
            for offer in (*taken, *pick.offer.inner):
                if unread := _bearing(offer, is_taken=offer in taken):
                    _, offers, units = found.setdefault(profile.id, (profile, {}, {}))
                    offers[offer.name], units[place[0]] = unread, None
    for profile, offers, units in found.values():
        constructs = dict.fromkeys(each for own in offers.values() for each in own)
        message = Message(
            "{name} has a rule that is not evaluated ({constructs}). Check it by hand.",
            name=", ".join(offers),
            constructs=", ".join(constructs),
        )
        may_mend = not all(each.startswith("constraint") for each in constructs)
        yield Question(profile, "rules", message, tuple(units)), may_mend
    if circle := appraisal.evaluation.circle:
        message = Message(
            "The prices of {names} depend on each other. They are worked out from the base prices.",
            names=", ".join(dict.fromkeys(each.offer.name for each in circle)),
        )
        places = [appraisal.places[each.root] for each in circle]
        involved = tuple(dict.fromkeys(unit for unit, _ in places))
        yield Question(appraisal.line(places[0])[1], "rules", message, involved), True


def _doubts(pick: Pick, profile: Profile) -> Iterator[tuple[str, Message]]:
    offer = pick.offer
    if offer.has_cut_links:
        message = Message(
            "Some options of {name} lead in a circle or nowhere, and are left out.", name=offer.name
        )
        yield "catalogue-circle", message
    for group in (each for each in offer.groups if each.entry.assumed):
        if (path := _path_of(offer)) is None or is_outside_his_paths(profile, path.name) is None:
            message = Message(
                "The catalogue does not say what {name} may take among “{group}”. Check the card.",
                group=group.name,
                name=pick.root.offer.name,
            )
            yield "option-assumed", message


def catalogue_remarks(appraisal: Appraisal) -> Iterator[Finding]:
    """What the catalogue itself leaves unsaid."""
    said: dict[tuple[str, str], tuple[Message, list[Place]]] = {}
    for place, root in appraisal.picks.items():
        profile = appraisal.line(place)[1]
        for code, message in (doubt for pick in root.walk() for doubt in _doubts(pick, profile)):
            said.setdefault((code, repr(message)), (message, []))[1].append(place)
    for (code, _), (message, places) in said.items():
        yield Finding(code, message, involved=tuple(dict.fromkeys(unit for unit, _ in places)))
