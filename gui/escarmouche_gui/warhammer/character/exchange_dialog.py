"""Handing gear and money over: a gift, or the loot of a fight."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from typing import Any, NamedTuple

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.values import Count, Document
from escarmouche.operations.warhammer import hand_over, owner_of
from escarmouche.warhammer import trading
from escarmouche.warhammer.campaign import Campaign
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.wording import gear_summary, item_title
from escarmouche.warhammer.fight.loot import hoards
from escarmouche.warhammer.fight.record import Fight
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import Price, money_text
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Flag, Number
from escarmouche_gui.editing.model import Place, RowsModel
from escarmouche_gui.editing.views import Table
from escarmouche_gui.warhammer.notations import MONEY
from escarmouche_gui.widgets.basics import button, card, label
from escarmouche_gui.widgets.callout import dismiss, refusing
from escarmouche_gui.widgets.dialogs import Dialog


@dataclass(frozen=True, slots=True)
class Exchange:
    """The two sides are documents' ids. A fight's may be followed by a hoard's place."""

    giver: str
    receiver: str
    money: int = 0


class Line(NamedTuple):
    place: int
    item: Item
    taken: int


def _columns() -> list[Field[Line]]:
    return [
        Field(
            tr("Take"),
            lambda line: line.taken > 0,
            lambda line, on: line.item.count * on,
            Flag(),
            width=64,
        ),
        Field(
            tr("Item"),
            lambda line: item_title(line.item),
            detail=lambda line: gear_summary(line.item),
        ),
        Field(tr("Count"), lambda line: line.taken, _at_most, Number(Count), width=64),
    ]


def _at_most(line: Line, count: int) -> int:
    return min(count, line.item.count)


class ExchangeDialog(Dialog):
    """Among the campaign's members, its shared purse, and those who fell in its fights."""

    manual_page = "warhammer-campaigns"

    def __init__(
        self, editor: Editor[Any], *, giver: str = "", receiver: str = "", place: int | None = None
    ) -> None:
        super().__init__(
            editor, tr("Give") if giver and not isinstance(editor.document, Fight) else tr("Loot")
        )
        self._editor, self._store = editor, editor.store
        self._givers, self._receivers = (
            dict(self._owners(fights=True)),
            dict(self._owners(fights=False)),
        )
        self._lot: dict[int, int] = {}
        self.form = Form(
            lambda exchange, _: self._show(exchange),
            [
                (setting("giver", tr("From"), Choice(options=self._givers)), 2),
                (setting("receiver", tr("To"), Choice(options=self._receivers)), 2),
                setting("money", tr("Money"), replace(MONEY, kind=Price)),
            ],
        )
        rows = RowsModel(None, _columns(), self._set_count, identity=lambda line: line.place)
        self.table = Table(rows, tr("Gear"), tr("There is no gear to take here."))
        self.purse = label("", "muted", wrap=True)
        everything = button(tr("Tick all"), self._take_all, "check-all")
        confirm = self.main_button(tr("Hand over"), self._hand_over)
        self.lay_out(
            self.form,
            (card((self.table, 1)), 1),
            self.purse,
            buttons=(everything, None, self.cancel_button(), confirm),
        )
        self.fit(680, 540)
        giver = giver or next((key for key in reversed(self._givers) if key != receiver), receiver)
        receiver = receiver or next((key for key in self._receivers if key != giver), giver)
        self.exchange, self._source = Exchange(giver, receiver), self._load(giver)
        if place is not None:
            self._lot[place] = self._gear[place].count
        self._show(self.exchange)

    def _owners(self, *, fights: bool) -> Iterator[tuple[str, str]]:
        key = self._editor.document.campaign_key
        kinds: list[type[Document]] = [Character, Campaign, Fight]
        for kind in kinds if fights else kinds[:2]:
            for entry in sorted(self._store.entries_of(kind), key=lambda each: each.npc):
                if entry.campaign == key or (kind is not Campaign and not key):
                    fallen = tr("The fallen of “{name}”", name=entry.name)
                    names = {Character: entry.name, Campaign: tr("Shared purse"), Fight: fallen}
                    yield entry.id, names[kind]
        own = self._editor.document  # which can be open while it is in the bin
        if not isinstance(own, Fight):
            yield (
                self._editor.document_id,
                tr("Shared purse") if isinstance(own, Campaign) else own.name,
            )
        elif fights:
            yield from ((f"{self._editor.document_id}\n{each}", each) for each in hoards(own))

    def _load(self, giver: str) -> Any:
        document_id, _, place = giver.partition("\n")
        stored = self._store.find(document_id)
        return owner_of(stored.document, place) if stored else Campaign(name=self._givers[giver])

    @property
    def _gear(self) -> tuple[Item, ...]:
        return self._source.gear if isinstance(self._source, Character) else ()

    def _show(self, exchange: Exchange) -> None:
        if exchange.giver != self.exchange.giver:
            self._source, self._lot = self._load(exchange.giver), {}
        self.exchange = exchange
        dismiss(self)
        self.form.show_value(exchange)
        lines = (Line(at, item, self._lot.get(at, 0)) for at, item in enumerate(self._gear))
        self.table.rows.set_rows([each for each in lines if trading.can_be_taken(each.item)])
        self.purse.setText(labelled(tr("Purse"), money_text(self._source.purse.total)))

    def _set_count(self, place: Place, count: int, _: str) -> None:
        self._lot[self.table.rows.value(place).place] = count
        self._show(self.exchange)

    def _take_all(self) -> None:
        gear = enumerate(self._gear)
        self._lot = {at: item.count for at, item in gear if trading.can_be_taken(item)}
        self._show(replace(self.exchange, money=max(0, self._source.purse.total)))

    def _hand_over(self) -> None:
        with refusing(self.form):
            if self.exchange.receiver not in self._receivers:
                raise InputError(Message("Choose two different owners."))
            gesture = Message("Hand over to {name}", name=self._receivers[self.exchange.receiver])
            giver, receiver, money = astuple(self.exchange)
            giver, _, place = giver.partition("\n")
            changes = hand_over(self._store, giver, receiver, self._lot, money, place)
            self._store.apply(gesture, changes, owner=self._editor.document_id)
            self.accept()
