"""Why a catalogue refuses something, in words."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from escarmouche.alterrag.catalogue.counting import Pick
from escarmouche.alterrag.catalogue.entries import BUDGET, POINTS, SELECTIONS, Condition, Tally
from escarmouche.alterrag.catalogue.evaluator import Breach, Evaluation
from escarmouche.common.language import Message


def _deciding(
    evaluation: Evaluation, conditions: Iterable[Condition], pick: Pick, *, truth: bool
) -> Iterator[Tally]:
    """The conditions that count picks and evaluate to `truth`.

    A group of conditions is skipped when the profile alone settles it.
    """
    for each in conditions:
        if evaluation.holds(each, pick) != truth:
            continue
        is_settled = (each.type, truth) in (("and", False), ("or", True)) and any(
            "instance" in part.type and evaluation.holds(part, pick) == truth
            for part in each.conditions
        )
        if each.type in ("and", "or") and not is_settled:
            yield from _deciding(evaluation, each.conditions, pick, truth=truth)
        elif each.name:
            yield each


def cause(evaluation: Evaluation, pick: Pick, field: str) -> Message | None:
    """The picks whose presence or absence hides this one, or sets a limit of it to 0."""
    tallies: list[Tally] = []
    for each in pick.offer.modifiers.get(field, ()):
        forbids = bool(each.value) if field == "hidden" else (each.type, each.value) == ("set", 0)
        if forbids == bool(evaluation.times(each, pick)):
            whole = Condition(type="and", conditions=each.conditions)
            tallies += _deciding(evaluation, [whole], pick, truth=forbids)
            tallies += [repeat for repeat in each.repeats if repeat.name]
    there = dict.fromkeys(each.name for each in tallies if evaluation.measure(each, pick))
    if there:
        return Message("Not with {names}", names=", ".join(there))
    needed = " / ".join(dict.fromkeys(each.name for each in tallies))
    return Message("Only with {names}", names=needed) if needed else None


def why_hidden(evaluation: Evaluation, pick: Pick) -> Message | None:
    """None if it is on offer, or if no change to the list would put it on offer."""
    hider = evaluation.hider(pick)
    return cause(evaluation, hider, "hidden") if hider else None


def why_full(evaluation: Evaluation, limit: Breach) -> Message:
    assert limit.constraint is not None
    if limit.bound < 1:
        return cause(evaluation, limit.pick, limit.constraint.id) or Message("Not on offer")
    if limit.constraint.scope == "parent" and limit.pick.parent:
        return Message("At most {most}, already taken", most=limit.bound)
    return Message("At most {most} in the list, already taken", most=limit.bound)


def refusal(evaluation: Evaluation, pick: Pick) -> Message | None:
    """Why none at all can be taken."""
    if evaluation.is_hidden(pick):
        return why_hidden(evaluation, pick) or Message("Not on offer")
    closed = (each for each in evaluation.maximums(pick) if each.bound < 1)
    return next((why_full(evaluation, each) for each in closed), None)


def breach_text(evaluation: Evaluation, breach: Breach) -> Message:
    pick, constraint = breach.pick, breach.constraint
    name = evaluation.name_of(pick)
    if constraint is None or (
        constraint.type == "max" and constraint.field == SELECTIONS and breach.bound < 1
    ):
        reason = refusal(evaluation, pick) or Message("Not on offer")
        return Message("{name} cannot be taken. {reason}.", name=name, reason=reason)
    count = round(Fraction(breach.count), 1)
    currency = Message("AP") if constraint.field in (POINTS, BUDGET) else constraint.field
    unit = "%" if constraint.percent else currency
    amount: object = count
    if constraint.percent or constraint.field != SELECTIONS:
        amount = Message("{amount} {unit}", amount=count, unit=unit)
    values = {"name": name, "count": amount, "bound": breach.bound}
    if constraint.type == "min":
        return Message(
            "{name}: {count} taken, but the catalogue asks for at least {bound}.", **values
        )
    if constraint.scope == "parent" and pick.parent:
        return Message("{name}: {count} taken, but the catalogue allows at most {bound}.", **values)
    return Message(
        "{name}: {count} in the list, but the catalogue allows at most {bound}.", **values
    )
