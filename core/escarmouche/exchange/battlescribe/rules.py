"""An element's constraints and modifiers, in any format version."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.entries import (
    ANY,
    BUDGET,
    FIGURE_SCOPES,
    NO_LIMIT,
    POINTS,
    SELECTIONS,
    Condition,
    Constraint,
    Modifier,
    Repeat,
)
from escarmouche.common.text import bare
from escarmouche.exchange.battlescribe import markup
from escarmouche.exchange.battlescribe.offers import Offers

Attributes = Mapping[str, str]
_CONDITIONS: dict[str, Any] = {
    bare(name): name
    for name in (
        *("at-least", "at-most", "greater-than", "less-than", "equal-to", "not-equal-to"),
        *("instance-of", "not-instance-of", "and", "or"),
    )
}
_SCOPES = {"self", "parent", "ancestor", "primary-category", "force", "roster", *FIGURE_SCOPES}
# A list is one force, from one catalogue.
_SAME_SCOPES = {
    "direct parent": "parent",
    "category": "primary-category",
    "force type": "force",
    "primary-catalogue": "force",
}
_ALWAYS = Condition(type="and")
_NEVER = Condition(type="less-than", field=BUDGET, scope="roster")
_NOTHING = "(nothing)"
_OLD_FIELDS = {"total selections": SELECTIONS, "points limit": BUDGET, "points": POINTS}
# Version 1.15 writes its constraints as attributes: each with its field and its scope.
_OLD_LIMITS = {
    "Selections": (SELECTIONS, "parent"),
    "InForce": (SELECTIONS, "force"),
    "InRoster": (SELECTIONS, "roster"),
    "Points": (POINTS, "parent"),
}
_WITHOUT_EFFECT = ("page", "book", "publicationId", "comment")


@lru_cache(maxsize=1_024)
def amount(text: str | None) -> int | float | None:
    if (number := markup.decimal(text)) is None:
        return None
    return int(number) if number == int(number) else float(number)


class _UnreadError(Exception):
    """Names a construct that is not evaluated."""


class Rules:
    """`currencies` gives the key of each cost type, and `forces` the ids of the force entries."""

    def __init__(self, currencies: Mapping[str, str], forces: set[str], offers: Offers) -> None:
        self._currencies, self._forces = currencies, forces
        self._offers, self._named = offers, offers.named
        self._fields = {SELECTIONS: SELECTIONS, **_OLD_FIELDS, **currencies}
        self._fields |= {
            f"limit::{key}": BUDGET for key, name in self._fields.items() if name == POINTS
        }
        # Catalogues repeat the same few constraints and conditions by the hundred.
        self._known: dict[tuple[str, ...], Any] = {}

    def _tally(self, given: Attributes) -> dict[str, Any]:
        field, scope = given.get("field", SELECTIONS), given.get("scope") or given.get("parentId")
        is_old = "parentId" in given
        scope = _SAME_SCOPES.get(scope or "", scope) or "parent"
        of = {"no child": ANY}.get(of := given.get("childId", ""), of)
        if field not in self._fields:
            raise _UnreadError(f"field={field}")
        # An id that leads nowhere counts nothing, but a word is a scope that we do not know.
        is_a_word = re.fullmatch("[A-Za-z-]+", scope) and re.search("[g-zG-Z]", scope)
        if is_a_word and not (scope in _SCOPES or scope in self._forces or self._named(scope)):
            raise _UnreadError(f"scope={scope}")
        if (value := amount(given.get("value", "0"))) is None:
            raise _UnreadError(f"value={given['value']}")
        return {
            "field": self._fields[field],
            "scope": "force" if scope in self._forces else scope[:200],
            "of": of[:200],
            "deep": given.get("includeChildSelections") == "true"
            or (is_old and scope != "parent" and field != "total selections"),
            "percent": given.get("percentValue") == "true",
            "value": value,
        }

    def _once(self, element: Element, read: Callable[[Attributes], Any]) -> Any:
        given = element.attrib
        key = (element.tag, *given, *given.values())
        if (known := self._known.get(key)) is None:
            known = self._known[key] = read(given)
        return known

    def _constraint(self, given: Attributes) -> Constraint:
        if (kind := given.get("type")) not in ("min", "max"):
            raise _UnreadError("type")
        return Constraint(
            type="min" if kind == "min" else "max",
            id=given.get("id", "")[:200],
            shared=given.get("shared") == "true",
            **self._tally({**given, "childId": ""}),
        )

    def _condition(self, given: Attributes) -> Condition:
        if (kind := _CONDITIONS.get(bare(given.get("type", "")))) is None:
            raise _UnreadError(f"condition type={given.get('type')}")
        tally = self._tally(given)
        if "instance" not in kind:
            if self._lacks_its_subject(given, tally):
                return _NEVER
            return Condition(type=kind, name=self._named(tally["of"]), **self._own(given, tally))
        if given.get("scope") == "primary-catalogue":
            is_ours = tally["of"] == self._offers.catalogue_id
            return _ALWAYS if is_ours == (kind == "instance-of") else _NEVER
        if tally["of"] in self._forces:
            raise _UnreadError("instanceOf forceEntry")
        return Condition(type=kind, scope=tally["scope"], of=tally["of"])

    @staticmethod
    def _lacks_its_subject(given: Attributes, tally: dict[str, Any]) -> bool:
        """In BattleScribe, a count of selections that names no child has no value, not even 0."""
        return not tally["of"] and tally["field"] == SELECTIONS and "parentId" not in given

    def _own(self, given: Attributes, tally: dict[str, Any]) -> dict[str, Any]:
        """Unless it is `shared`, a count never finds an entry that links lead to."""
        is_lost = given.get("shared") == "false" and tally["of"] in self._offers.shared_ids
        return tally | {"of": _NOTHING} if is_lost else tally

    def _repeat(self, given: Attributes) -> Repeat:
        tally = self._own(given, self._tally(given))
        if self._lacks_its_subject(given, tally):
            tally["of"] = _NOTHING
        return Repeat(
            times=min(9_999, max(0, int(amount(given.get("repeats", "1")) or 0))),
            round_up=given.get("roundUp") == "true",
            name=self._named(tally["of"]),
            **tally,
        )

    def _conditions(self, element: Element) -> Iterator[Condition]:
        for part in element[:]:
            if part.tag == "conditions":
                yield from [self._once(each, self._condition) for each in part[:]]
            elif part.tag == "conditionGroups":
                for group in part:
                    if (kind := group.get("type")) not in ("and", "or"):
                        raise _UnreadError(f"conditionGroup type={kind}")
                    yield Condition(
                        type=_CONDITIONS[kind], conditions=tuple(self._conditions(group))
                    )
            elif part.tag == "localConditionGroups" and len(part):
                raise _UnreadError("localConditionGroup")

    def _repeats(self, element: Element) -> tuple[Repeat, ...]:
        if element.get("repeat") == "true":
            old = {"parentId": "ParentId", "childId": "ChildId", "field": "Field", "value": "Value"}
            given = {key: element.get(f"increment{name}", "") for key, name in old.items()}
            return (self._repeat(given | {"repeats": element.get("numRepeats", "1")}),)
        return tuple(self._once(each, self._repeat) for each in markup.within(element, "repeats"))

    def _change(self, element: Element, limits: set[str]) -> Modifier | None:
        kind: Any = element.get("type")
        field, text = element.get("field", ""), element.get("value", "")
        if kind in ("hide", "show") or (kind, field) == ("set", "hidden"):
            return Modifier(type="set", field="hidden", value=int(kind == "hide" or text == "true"))
        if field == "name" and kind in ("set", "append"):
            return Modifier(type=kind, field=field, text=markup.name_of(element, "value"))
        if field in _WITHOUT_EFFECT:
            return None
        target = field if field in limits else self._currencies.get(field)
        value = amount(text)
        if kind not in ("set", "increment", "decrement") or value is None or element.get("affects"):
            raise _UnreadError(f"modifier {kind} {field}")
        # BattleScribe too ignores a modifier whose constraint is gone.
        return Modifier(type=kind, field=target, value=value) if target else None

    def _modifiers(
        self, element: Element, limits: set[str], unread: list[str], outer: tuple[Element, ...] = ()
    ) -> Iterator[Modifier]:
        """A group's conditions and repeats go to each of its modifiers."""
        for each in markup.within(element, "modifiers"):
            try:
                if change := self._change(each, limits):
                    repeats = [found for part in (*outer, each) if (found := self._repeats(part))]
                    if len(repeats) > 1:
                        raise _UnreadError("repeats within repeats")
                    conditions = (one for part in (*outer, each) for one in self._conditions(part))
                    yield replace(
                        change, conditions=tuple(conditions), repeats=next(iter(repeats), ())
                    )
            except _UnreadError as error:
                unread.append(str(error)[:200])
        for group in markup.within(element, "modifierGroups"):
            yield from self._modifiers(group, limits, unread, (*outer, group))

    def constraints(self, element: Element, unread: list[str]) -> list[Constraint]:
        found = []
        for each in markup.within(element, "constraints"):
            try:
                found.append(self._once(each, self._constraint))
            except _UnreadError as error:
                unread.append(f"constraint {each.get('type')} {error}"[:200])
        for name, (field, scope) in (
            _OLD_LIMITS.items() if "maxSelections" in element.attrib else ()
        ):
            kinds: tuple[Any, ...] = ("min", "max")
            found += [
                Constraint(
                    type=kind,
                    id=kind + name,
                    field=field,
                    scope=scope,
                    value=value,
                    deep=name != "Selections",
                    shared=scope != "parent",
                )
                for kind in kinds
                if (value := amount(element.get(kind + name))) is not None
            ]
        return found

    def read(
        self, element: Element, target: Element | None, unread: list[str]
    ) -> tuple[tuple[Constraint, ...], tuple[Modifier, ...]]:
        """A link's modifiers may change the constraints of its target."""
        own = self.constraints(element, unread)
        others = [] if target is None else self.constraints(target, [])
        limits = {each.id for each in (*own, *others)}
        return tuple(own), tuple(self._modifiers(element, limits, unread))


def is_neutral(constraint: Constraint) -> bool:
    return constraint.value == NO_LIMIT or (constraint.type, constraint.value) == ("min", 0)
