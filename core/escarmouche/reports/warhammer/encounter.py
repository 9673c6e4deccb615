"""What follows from an encounter, and where a fight stands."""

from collections.abc import Iterator

from escarmouche.common.language import labelled, tr
from escarmouche.reports.plain import section
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.fight.record import Fight, chronicle_of
from escarmouche.warhammer.fight.state import opening_state


def order_of(encounter: Encounter) -> dict[int, list[str]]:
    """Who acts at each phase of the first round, from the highest down. Hidden fighters do not."""
    state = opening_state(encounter)
    order: dict[int, list[str]] = {}
    for fighter in state.fighters.values():
        for phase in fighter.phases(state.now) if fighter.is_fighting else ():
            order.setdefault(phase, []).append(fighter.label)
    return dict(sorted(order.items(), reverse=True))


def order_lines(encounter: Encounter) -> list[str]:
    return [labelled(phase, ", ".join(labels)) for phase, labels in order_of(encounter).items()]


def _engagements(encounter: Encounter) -> dict[str, dict[str, tuple[str, ...]]]:
    state = opening_state(encounter)
    found = {each.label: state.engagement(each.label) for each in state.standing}
    return {
        label: {"faces": each.faces, "unopposed": each.unopposed} for label, each in found.items()
    }


def encounter_facts(encounter: Encounter) -> dict[str, object]:
    order = [{"phase": phase, "fighters": labels} for phase, labels in order_of(encounter).items()]
    return {"order": order, "engagements": _engagements(encounter)}


def encounter_lines(encounter: Encounter) -> Iterator[str]:
    yield from section(tr("Order"), order_lines(encounter))
    titles = {"faces": tr("faces"), "unopposed": tr("struck unopposed by")}
    yield from section(
        tr("Engagements"),
        (
            labelled(f"{label}, {titles[key]}", ", ".join(foes))
            for label, lists in _engagements(encounter).items()
            for key, foes in lists.items()
            if foes
        ),
    )


def fight_facts(fight: Fight) -> dict[str, object]:
    chronicle = chronicle_of(fight)
    state = chronicle.state
    return {
        "round": state.round,
        "phase": state.phase,
        "acting": state.acting,
        "fighters": {
            label: {"wounds": each.wounds, "status": each.status}
            for label, each in state.fighters.items()
        },
        "log": [line.text for line in chronicle.log],
    }
