"""What the program reads in a page's Markdown: its links, its pictures and its dice."""

import html
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

# A link is "escarmouche:" and a document's id, "GAME/TABLE/ID" for a table entry, or "name/NAME".
# The last kind is written [[Name]], as other notebooks do.
SCHEME = "escarmouche:"
BY_NAME = f"{SCHEME}name/"
DICE = re.compile(r"(?<!\w)(?:[1-9][0-9]?)?[dD][1-9][0-9]{0,2}(?:[+−-][0-9]{1,6})?(?!\w)")
# Stands between a mark of emphasis and a neighbour that would cancel it.
JOINT = "\u200b"

_REFERENCE = re.compile(
    r"""
    ^(?P<fence>```|~~~).*?(?:^(?P=fence)|\Z) | `[^`\n]++` | \\.
    | (?P<embeds>!?)\[\[(?P<name>[^\[\]\n|\\]++)(?:\\?\|(?P<alias>[^\[\]\n]*+))?\]\]
    | (?P<bang>!?)\[(?P<label>(?:\\.|[^\[\]\\])*+)\]
      \((?:<(?P<wide>[^<>\n]*+)>|(?P<address>(?:[^\s()]|\([^\s()]*+\))*+))(?:\ +"[^"\n]*+")?\)
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_FRONT_MATTER = re.compile(r"\A---\n(\w[^\n]*:.*?\n)---(?:\n|\Z)", re.DOTALL)
_FOOTNOTE = re.compile(r"^\[(?=\^)", re.MULTILINE)
_ASIDE = re.compile(
    r"\A```yaml\n.*?^```\n?|%%.*?(?:%%|\Z)|\\?<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE
)
_SPECIAL = re.compile(r"[\\`*_~\[\]<|]|&(?=#?\w+;)")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|(&#?\w+;)|[*`]|~~|(?<!\w)_+|_+(?!\w)")
_LINE_MARKS = re.compile(r"^(?:[ >]|#{1,6} |[-+*] (?:\[[ xX]\] )?|[0-9]{1,9}[.)] )*+")


class Reference(NamedTuple):
    """A link or a picture. Its `label` is Markdown."""

    label: str
    address: str
    is_picture: bool = False

    @property
    def name(self) -> str:
        """That of its target, if it goes by one."""
        return unquote(self.address[len(BY_NAME) :]) if self.address.startswith(BY_NAME) else ""

    def __str__(self) -> str:
        label = unescaped(self.label)
        if self.name and not self.is_picture and not re.search(r"[\[\]|\\]", self.name + label):
            return f"[[{self.name}]]" if label == self.name else f"[[{self.name}\\|{label}]]"
        return self.spelt_out

    @property
    def spelt_out(self) -> str:
        """As any reader of Markdown takes it."""
        address = re.sub(r"[\s()<>|\\]", lambda found: quote(found[0]), self.address)
        return f"{'!' * self.is_picture}[{self.label}]({address})"


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def unescaped(markdown: str) -> str:
    """The words of one line, without their marks."""
    words = _ESCAPE.sub(lambda found: found[1] or html.unescape(found[2] or ""), markdown)
    return words.replace(JOINT, "")


def named_link(name: str, label: str = "") -> Reference:
    return Reference(escaped(label or name), BY_NAME + quote(name, safe=""))


def _reference(found: re.Match[str]) -> Reference | None:
    if found["name"]:
        name = found["name"].strip()
        if found["embeds"] and re.search(r"\.(?!md$)\w{3,4}$", name):
            return Reference("", quote(name), True)
        return named_link(name, (found["alias"] or "").strip())
    if found["label"] is not None:
        return Reference(found["label"], found["wide"] or found["address"], bool(found["bang"]))
    return None


def references(text: str) -> Iterator[Reference]:
    return filter(None, map(_reference, _REFERENCE.finditer(text)))


def rewritten(text: str, rewrite: Callable[[Reference], object]) -> str:
    """`rewrite` gives a text or another reference. One that it gives back stays as it was typed."""

    def replacement(found: re.Match[str]) -> str:
        old = _reference(found)
        return found[0] if old is None or (new := rewrite(old)) == old else str(new)

    return _REFERENCE.sub(replacement, text)


def standard(text: str) -> str:
    """For a reader that knows no [[link]]. Nothing is left in a form that it would hide."""

    def spelt_out(each: Reference) -> str:
        if each.is_picture:  # Qt drops one with no label, and repeats it for each change of style
            each = each._replace(label=re.sub(r"[^\w .,'-]|_", "", each.label).strip() or "-")
        return each.spelt_out

    return rewritten(
        _FRONT_MATTER.sub(r"```yaml\n\1```\n", _FOOTNOTE.sub(r"\\\g<0>", text)), spelt_out
    )


def without_asides(text: str) -> str:
    """Other notebooks hide a file's front matter and its comments, so they may hold secrets."""
    return _ASIDE.sub("", _FRONT_MATTER.sub("", text))


def plain_lines(text: str) -> Iterator[str]:
    """Its words, for a search. A true parser would be ten times slower."""
    for line in rewritten(text, lambda each: "" if each.is_picture else each.label).splitlines():
        cells = re.sub(r"(?<!\\)\|", " ", _LINE_MARKS.sub("", line))
        if (words := " ".join(unescaped(cells).split())).strip("-:= "):
            yield words
