"""Adding fighters: from the library's sheets, the bestiary, or any people at any level."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from msgspec import Meta
from PySide6.QtWidgets import QWidget

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import UserTables, entries
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.opponents import animal, quick_fighter
from escarmouche.bloodlust.terms import TABLES
from escarmouche.common.language import Message, labelled, tr
from escarmouche.common.sums import total
from escarmouche.common.text import free_label, sort_key
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.editing.fields import setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Choice, Number
from escarmouche_gui.editing.store import Store
from escarmouche_gui.widgets.basics import button, card
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.dialogs import Dialog

HowMany = Annotated[int, Meta(ge=1, le=50)]


@dataclass(frozen=True, slots=True)
class _Recruit:
    """`make` takes the id of the weapon chosen, which only a quick fighter heeds."""

    make: Callable[[str], Bearer]
    sheet_id: str = ""
    is_foe: bool = True
    takes_weapon: bool = False


@dataclass(frozen=True, slots=True)
class _Choices:
    count: int = 1
    # Until one is picked, it follows from the fighter.
    side: str | None = None
    weapon: str | None = None


def _figures(bearer: Bearer) -> str:
    weapons = () if bearer.animal else (each.name for each in bearer.weapons)
    return " · ".join(
        (
            labelled(tr("Life"), sheet.life(bearer)),
            labelled(tr("Armour"), total(sheet.protection(bearer))),
            *weapons,
        )
    )


def _offers(store: Store) -> Iterator[Offer]:
    def fixed(bearer: Bearer) -> Callable[[str], Bearer]:
        return lambda _: bearer

    own = store.packs(UserTables)
    for key, bearer in (each for each in store.documents_of(Bearer).items() if not each[1].dead):
        yield Offer(
            _Recruit(fixed(bearer), key, bearer.npc),
            bearer.name,
            _figures(bearer),
            group=tr("Sheets"),
        )
    for bearer in map(animal, entries("animals", own).values()):
        yield Offer(
            _Recruit(fixed(bearer)), bearer.name, _figures(bearer), rank=2, group=TABLES["animals"]
        )
    for people in entries("peoples", own).values():
        for level in entries("levels", own).values():
            make = partial(quick_fighter, people, level, own)
            bearer = make("")
            yield Offer(
                _Recruit(make, takes_weapon=True),
                bearer.name,
                _figures(bearer),
                rank=1,
                group=TABLES["levels"],
            )


class RecruitDialog(Dialog):
    """`enlist` takes a bearer, the id of his sheet if any, his side, and how many."""

    def __init__(
        self,
        parent: QWidget,
        store: Store,
        sides: Sequence[str],
        enlist: Callable[[Bearer, str, str, int], object],
    ) -> None:
        super().__init__(parent, tr("Add fighters"))
        self._store, self._enlist, self._chosen = store, enlist, _Choices()
        named = [*dict.fromkeys((*sides, tr("Heroes"), tr("Foes")))]
        self._heroes = tr("Heroes") if tr("Heroes") in sides or not sides else sides[0]
        self._foes = next(each for each in named if each != self._heroes)
        named.append(free_label(tr("Side"), [*named, tr("Side"), f"{tr('Side')} 2"], numbered=True))
        weapons = sorted(
            entries("weapons", store.packs(UserTables)).values(),
            key=lambda each: sort_key(str(each.name)),
        )
        self.chooser = Chooser(tr("Character"), self._add)
        self._form = Form(
            self._choose,
            [
                setting("count", tr("How many"), Number(HowMany), width=70),
                replace(
                    setting("side", tr("Side"), Choice(options={each: each for each in named})),
                    get=self._side,
                ),
                setting(
                    "weapon",
                    tr("Weapon"),
                    Choice(
                        options={"": tr("The usual")}
                        | {each.id: str(each.name) for each in weapons}
                    ),
                    applies=lambda _: bool(self._current and self._current.takes_weapon),
                ),
            ],
        )
        self.chooser.list.selected.connect(self._show)
        self._keep = button(tr("Keep as a sheet"), self._keep_sheet)
        self.chooser.offer(list(_offers(store)))
        add = button(tr("Add"), self.chooser.choose_current, "plus", primary=True)
        self.lay_out(
            (card((self.chooser, 1)), 1),
            self._form,
            buttons=(self._keep, None, self.cancel_button(), add),
        )
        self.fit(480, 600)
        self._show()

    @property
    def _current(self) -> _Recruit | None:
        return self.chooser.current.value if self.chooser.current else None

    def _side(self, chosen: _Choices) -> str:
        is_foe = self._current is None or self._current.is_foe or chosen.count > 1
        return chosen.side or (self._foes if is_foe else self._heroes)

    def _choose(self, chosen: _Choices, _: str) -> None:
        self._chosen = chosen
        self._show()

    def _show(self) -> None:
        self._form.show_value(self._chosen)
        self._keep.setEnabled(bool(self._current and not self._current.sheet_id))

    def _add(self, recruit: _Recruit) -> None:
        chosen = self._chosen
        self._enlist(
            recruit.make(chosen.weapon or ""), recruit.sheet_id, self._side(chosen), chosen.count
        )
        self.accept()

    def _keep_sheet(self) -> None:
        if recruit := self._current:
            with refusing(self._keep):
                self._store.add_and_open(
                    Message("New Bloodlust character"), recruit.make(self._chosen.weapon or "")
                )
                self.accept()
