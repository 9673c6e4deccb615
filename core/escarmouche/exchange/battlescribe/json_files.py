"""New Recruit's JSON, which is a BattleScribe roster, catalogue or system in another notation."""

import re
from xml.etree.ElementTree import Element, SubElement

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.documents.codec import parsed_json
from escarmouche.exchange.limits import DEEPEST_NESTING, too_deep

_TEXTS = ("description", "comment", "customNotes")


def json_root(text: str, tag: str) -> Element:
    data = parsed_json(text)
    if not isinstance(data, dict) or not isinstance(data.get(tag), dict):
        raise InputError(Message("This file holds no roster and no catalogue."))
    return _filled(Element(tag), data[tag], DEEPEST_NESTING)


def _item_tag(plural: str) -> str:
    name = re.sub("^shared(.)", lambda found: found[1].lower(), plural)
    return re.sub("ies$", "y", name).removesuffix("s")


def _filled(element: Element, data: dict[str, object], depth: int) -> Element:
    if depth < 0:
        raise too_deep()
    for key, value in data.items():
        if isinstance(value, list):
            holder, tag = SubElement(element, key), _item_tag(key)
            for each in value:
                if isinstance(each, dict):
                    _filled(SubElement(holder, tag), each, depth - 2)
        elif key == "$text":
            element.text = None if value is None else str(value)
        elif key in _TEXTS and isinstance(value, str):
            SubElement(element, key).text = value
        elif isinstance(value, str | int | float):
            element.set(key, str(value).lower() if isinstance(value, bool) else str(value))
    return element
