"""The table of kinds as it was released, which names its code in strings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from escarmouche.common.language import Message
from escarmouche.common.values import Document
from escarmouche.documents import kinds
from escarmouche.printing.printers import printer_for

if TYPE_CHECKING:
    from escarmouche.common.chronicle import LogLine


@cache
def _named(name: str) -> Any:
    return resolve_name(f"escarmouche.{name}")


@dataclass(frozen=True, slots=True)
class Kind:
    """`report` starts the names of its `facts` and `lines` functions in `escarmouche.reports`.
    `printer` is a module of `escarmouche.printing`. `chronicle` replays a fight's turns,
    and `logger` words them if its log is not enough.
    """

    id: str
    label: Message
    struct: str
    report: str
    printer: str
    vetter: str = ""
    chronicle: str = ""
    speller: str = ""
    logger: str = ""
    version: int = 1

    @property
    def type(self) -> type[Document]:
        found: type[Document] = _named(self.struct)
        return found

    @property
    def facts(self) -> Callable[[Any], dict[str, object]]:
        found: Callable[[Any], dict[str, object]] = _named(f"reports.{self.report}facts")
        return found

    @property
    def lines(self) -> Callable[[Any], Iterable[str]]:
        found: Callable[[Any], Iterable[str]] = _named(f"reports.{self.report}lines")
        return found

    def log(self, document: Document) -> Iterable["LogLine"]:
        if self.logger:
            return list(_named(self.logger)(document))
        return _named(self.chronicle)(document).log if self.chronicle else ()

    def respelt(self, document: Document) -> Document:
        """With the ids in a user's file spelt as the program does."""
        return _named(self.speller)(document) if self.speller else document

    def vetted(self, document: Document) -> Document:
        """After the checks of a user's file that are too slow to make at each edit."""
        if self.chronicle:
            from escarmouche.common.chronicle import replayable

            document = replayable(document, _named(self.chronicle))
        return _named(self.vetter)(document) if self.vetter else document


def _name(code: Any) -> str:
    return f"{code.__module__.removeprefix('escarmouche.')}:{code.__name__}" if code else ""


def _as_released(kind: kinds.Kind) -> Kind:
    code, printer = kind.code, _name(printer_for(kind.type)).partition(":")[0]
    report = _name(code.facts).removeprefix("reports.").removesuffix("facts")
    return Kind(
        kind.id,
        kind.label,
        _name(code.type),
        report,
        printer.removeprefix("printing."),
        _name(code.vet),
        _name(code.chronicle),
        _name(code.respell),
        _name(code.log),
        kind.version,
    )


KINDS = {key: _as_released(kind) for key, kind in kinds.KINDS.items()}


def kind_of(document: Document) -> Kind:
    return KINDS[str(document.__struct_config__.tag)]
