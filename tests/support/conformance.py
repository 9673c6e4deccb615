"""Plays a case of the BattleScribe conformance suite through our reader and our evaluator."""

from collections import Counter
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement, tostring

from escarmouche.alterrag.catalogue.counting import Pick
from escarmouche.alterrag.catalogue.entries import reached_from
from escarmouche.alterrag.catalogue.evaluator import Choice, Evaluation
from escarmouche.alterrag.catalogue.offers import Offer, exact
from escarmouche.exchange.battlescribe import markup
from escarmouche.exchange.battlescribe.entries import Entries
from escarmouche.exchange.battlescribe.offers import Offers


def _item_tag(plural):
    tag = plural.replace("sharedS", "s")
    return tag[:-3] + "y" if tag.endswith("ies") else tag[:-1]


def _filled(element, values):
    for key, value in values.items():
        if isinstance(value, list):
            holder = SubElement(element, key)
            for item in value:
                _filled(SubElement(holder, _item_tag(key)), item)
        else:
            element.set(key, str(value).lower() if isinstance(value, bool) else str(value))
    return element


def _as_a_file(tag, values):
    return markup.parse(tostring(_filled(Element(tag), values), encoding="unicode"))


@dataclass(eq=False)
class Selection:
    offer: Offer
    number: int = 1
    children: list = field(default_factory=list)

    def choice(self):
        return Choice(self.offer, self.number, tuple(each.choice() for each in self.children))


class Roster:
    """One force. `steps` keeps the selections that later steps refer to."""

    def __init__(self, setup):
        system = _as_a_file("gameSystem", setup["gameSystem"])
        (catalogue,) = (_as_a_file("catalogue", each) for each in setup["catalogues"])
        entries = Entries([catalogue, system], Offers(catalogue, [system]))
        self.currencies = entries.currencies
        self.offers = [
            Offer.of(reached_from(entries.of(each), entries.get))
            for each in markup.choices(catalogue)
        ]
        types = setup["gameSystem"].get("costTypes", [])
        self.limits = {each["id"]: exact(each.get("defaultCostLimit", -1)) for each in types}
        self.category_ids = {
            each.get("name"): each.get("id") for each in system.iter("categoryEntry")
        }
        self.selections, self.steps = [], {}

    def evaluation(self):
        prices = [most for key, most in self.limits.items() if self.currencies[key] == "points"]
        return Evaluation([each.choice() for each in self.selections], max(0, *prices, 0))

    def _named(self, reference):
        return self.steps[reference.removeprefix("${{ steps.").removesuffix(" }}")]

    def _add_force(self, step):
        for offer in self.offers:
            evaluation, pick = self.evaluation(), Pick(offer, None)
            for _ in range(evaluation.lacking(pick)):
                self.selections.append(Selection(offer))
                self.steps[f"{step.get('id')}.selections.{offer.source.id}"] = self.selections[-1]

    def _select(self, step, offers, siblings, *, is_counted):
        offer = next(each for each in offers if step["entryId"] in each.ids)
        same = next((each for each in siblings if each.offer is offer and is_counted), None)
        if same:
            same.number += 1
        else:
            siblings.append(same := Selection(offer))
        self.steps[f"{step.get('id')}.selectionId"] = same

    def _remove(self, selection, siblings):
        siblings[:] = [each for each in siblings if each is not selection]
        for each in siblings:
            self._remove(selection, each.children)

    def act(self, step):
        match step["action"]:
            case "addForce":
                self._add_force(step)
            case "selectEntry":
                self._select(step, self.offers, self.selections, is_counted=False)
            case "selectChildEntry":
                parent = self._named(step["selectionId"])
                self._select(step, parent.offer.choices, parent.children, is_counted=True)
            case "deselectSelection":
                self._remove(self._named(step["selectionId"]), self.selections)
            case "setSelectionCount":
                self._named(step["selectionId"]).number = step["count"]
            case "setCostLimit":
                self.limits[step["costTypeId"]] = exact(step["value"])
            case other:
                raise AssertionError(f"the action {other} is not played")

    def _cost(self, picks, type_id):
        return sum(each.total * each.costs.get(self.currencies[type_id], 0) for each in picks)

    def _check_costs(self, picks, expected):
        for cost in expected.get("costs", ()):
            assert self._cost(picks, cost["typeId"]) == exact(cost["value"]), cost

    def _check_picks(self, evaluation, picks, expected):
        """By name, as the order of a list is the user's own here."""
        assert len(picks) == len(expected)
        picks = sorted(picks, key=evaluation.name_of)
        expected = sorted(expected, key=lambda each: each["name"])
        for pick, wanted in zip(picks, expected, strict=True):
            seen = {
                "name": evaluation.name_of(pick),
                "number": pick.total,
                "hidden": evaluation.is_hidden(pick),
                "type": pick.offer.entry.kind,
            }
            for category in wanted.get("categories", ()):
                assert self.category_ids[category["name"]] in pick.offer.keys
            lists = ("costs", "children", "categories")
            plain = {key: each for key, each in wanted.items() if key not in lists}
            assert {key: seen[key] for key in plain} == plain
            self._check_costs([pick], wanted)
            if "children" in wanted:
                self._check_picks(evaluation, pick.children, wanted["children"])

    def _errors(self, evaluation):
        """Each by the entry or the link that holds the broken constraint, and by that one's id."""
        for breach in evaluation.breaches(self.offers):
            offer, broken = breach.pick.offer, breach.constraint
            # BattleScribe reports a link's limit under the name of its target's like one.
            alike = (
                each
                for each in offer.entry.constraints
                if broken and (each.type, each.field) == (broken.type, broken.field)
            )
            broken = (
                next(alike, None)
                if broken in offer.source.constraints and offer.source.target
                else broken
            )
            owner = offer.source if broken in offer.source.constraints else offer.entry
            yield f"{owner.id}/{broken.id if broken else 'hidden'}"
        for key, most in self.limits.items():
            if 0 <= most < self._cost(evaluation.all, key):
                yield f"costLimits/{key}"

    def check(self, expected):
        evaluation = self.evaluation()
        self._check_costs(evaluation.all, expected)
        for force in expected.get("forces", ()):
            assert len(evaluation.roots) == force.get("selectionCount", len(evaluation.roots))
            if "selections" in force:
                self._check_picks(evaluation, evaluation.roots, force["selections"])
        errors = Counter(self._errors(evaluation))
        assert Counter(each["from"] for each in expected.get("errorsContain", ())) <= errors
        if "errorCount" in expected:
            assert errors.total() == expected["errorCount"]
        elif "errorsContain" not in expected:
            assert errors == Counter(each["from"] for each in expected.get("errors", ()))


def play(case):
    roster = Roster(case["setup"])
    for step in case["steps"]:
        if "action" in step:
            roster.act(step)
        else:
            roster.check(step["expectedState"])
