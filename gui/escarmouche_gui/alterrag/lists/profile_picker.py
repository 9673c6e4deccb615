"""The profiles that a list can add, by category, with the card of the selected one."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from escarmouche.alterrag.catalogue.cards import lone_figure, profile_category
from escarmouche.alterrag.catalogue.deduction import examined
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.choosing import profile_refusal
from escarmouche.alterrag.lists.supply import Supply
from escarmouche.alterrag.terms import ROLES, SIZES
from escarmouche.common.language import labelled, tr
from escarmouche_gui.alterrag.lists.card_view import CardView
from escarmouche_gui.editing.chooser import Chooser, Offer
from escarmouche_gui.widgets.basics import column, panel, scrolling, splitter, tip
from escarmouche_gui.widgets.controls import CheckBox

_ALLIES_RANK = 10


def _offer(profile: Profile, ally: str, refusal: str, remark: str) -> Offer:
    stored, profile = profile, examined(profile)
    size = "" if profile.size == "normal" else SIZES[profile.size]
    detail = " · ".join(filter(None, (refusal, ROLES[profile.role or ""], size, remark)))
    rank, group = profile_category(profile)
    return Offer(
        stored,
        profile.name,
        detail,
        "?" if "cost" in profile.assumed else str(profile.cost),
        rank=rank + _ALLIES_RANK if ally else rank,
        group=labelled(ally, group) if ally else group,
        is_barred=bool(refusal),
    )


class ProfilePicker(QWidget):
    def __init__(self, add: Callable[[Profile], object], changed: Callable[[], object]) -> None:
        super().__init__()
        self.chooser = Chooser(
            tr("Find a profile"),
            add,
            aside_width=38,
            advice=tr("No profile here. Pick a faction above, or import a catalogue."),
        )
        self.chooser.rows.drag_payload = lambda place: self.chooser.rows.value(place).value.id
        self.chooser.list.setDragEnabled(True)
        self.only_owned = CheckBox(tr("Only what I own"))
        self.only_owned.setToolTip(
            tip(tr("Here and in repairs. Count your models on the faction's Shelf page."))
        )
        self.card = CardView(compact=True)
        self._card_area = scrolling(panel(column(self.card, None)))
        self._army: Army | None = None
        self._shown: tuple[dict[str, Profile], Mapping[str, str], Supply] | None = None
        # What the list rules out is marked once edits pause, so that a held key stays quick.
        self._pause = QTimer(self, singleShot=True, interval=80)
        self._pause.timeout.connect(self._show_offers)
        self._carded: Profile | None = None
        panes = splitter((self.chooser, 300), (self._card_area, 110), grows=0, vertical=True)
        self.setLayout(column(self.only_owned, (panes, 1), spacing=4))
        self.only_owned.clicked.connect(changed)
        self.chooser.list.selected.connect(self._show_card)

    def owned(self, supply: Supply) -> dict[str, int] | None:
        """None, unless the choice is to be held to the shelf."""
        return (supply.owned or None) if self.only_owned.isChecked() else None

    def show_profiles(
        self, army: Army, supply: Supply, ally: str, remarks: Mapping[str, str]
    ) -> None:
        """The list's own copy of a profile is the one on offer. `remarks` are by profile id."""
        self.only_owned.setEnabled(bool(supply.owned))
        owned = self.owned(supply)
        offered = {
            each.id: each
            for each in (*supply.own, *supply.allies.get(ally, ()), *army.profiles)
            if owned is None or each.id in owned
        }
        is_new = (offered, remarks, supply) != self._shown
        self._army, self._shown = army, (offered, remarks, supply)
        if is_new:
            self._show_offers()
        elif any(each.rules for each in offered.values()):
            self._pause.start()

    def _show_offers(self) -> None:
        assert self._army is not None and self._shown is not None
        offered, remarks, supply = self._shown
        allies = {each.id: name for name, cards in supply.allies.items() for each in cards}
        offers = []
        for key, each in offered.items():
            refusal = str(profile_refusal(self._army, each) or "")
            offers.append(_offer(each, allies.get(key, ""), refusal, remarks.get(key, "")))
        self.chooser.offer(offers)
        self._show_card()

    def _show_card(self) -> None:
        offer = self.chooser.current
        self.card.setVisible(offer is not None)
        if offer and offer.value is not self._carded:
            self._carded = offer.value
            self.card.show_figure(lone_figure(offer.value))
