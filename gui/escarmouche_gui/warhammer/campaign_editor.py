"""A campaign: its party, its rulings and its notes."""

from functools import partial

from PySide6.QtWidgets import QWidget

from escarmouche.common.language import Message, tr, tr_count
from escarmouche.library.storage import Change, Stored
from escarmouche.warhammer.campaign import Campaign, joined
from escarmouche.warhammer.character import Character
from escarmouche.warhammer.rulings import Rulings
from escarmouche_gui.warhammer.party_page import PartyPage
from escarmouche_gui.widgets.basics import button, card, column, label, panel, row, scrolling
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.editor import Editor, ruling_fields
from escarmouche_gui.widgets.pages import Pages
from escarmouche_gui.widgets.store import Store

# A fight is played to its end under the rulings that it began with.
_KEEP_THEIR_RULINGS = ("warhammer-campaign", "warhammer-fight")


class CampaignEditor(Editor[Campaign]):
    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__(store, document_id)
        self.pages = Pages(
            {
                tr("Party"): lambda: PartyPage(self),
                tr("Rulings"): self._rulings_page,
                tr("Notes"): self.notes,
            }
        )
        self.align = button("", self._align, "update")
        header = row(
            (self.title(), 1),
            self.align,
            button(tr("Print the rules…"), self._preview_rules, "printer"),
        )
        self.setLayout(column(header, (card(self.pages, margin=8), 1), margin=10))
        self.watch_kind(Character, self._show_strays)

    def _rulings_page(self) -> QWidget:
        fields = ruling_fields("warhammer", Rulings)
        form = self.form(*zip(fields[::2], fields[1::2], strict=True))
        if layout := form.layout():
            layout.setSpacing(22)
        advice = label(
            tr(
                "The house text can be read in several ways here. Your choices apply to every "
                "member."
            ),
            "muted",
            wrap=True,
        )
        return scrolling(panel(column(advice, form, None, spacing=16, margin=6)))

    def _aligned(self, campaign: Campaign) -> list[Change]:
        """The changes that put every member under the campaign's rulings."""
        ids = [
            each.id
            for each in self.store.entries
            if each.campaign == campaign.key and each.kind not in _KEEP_THEIR_RULINGS
        ]
        changes = self.store.revised(
            filter(self.store.find, ids), lambda member: joined(member, campaign)
        )
        return [change for change in changes if change.before != change.after]

    def edit(self, label: Message, document: Campaign, burst: object = None) -> None:
        if document.rulings == self.document.rulings:
            super().edit(label, document, burst)
        else:
            own = Change(self.document_id, self.stored, Stored(document))
            self.store.apply(label, [own, *self._aligned(document)])

    def _show_strays(self) -> None:
        """An imported member keeps the rulings of its file until the user says otherwise."""
        strays = len(self._aligned(self.document))
        self.align.setText(
            tr_count(
                "Apply the rulings to {count} member",
                "Apply the rulings to {count} members",
                strays,
            )
        )
        self.align.setVisible(strays > 0)

    def _align(self) -> None:
        with refusing(self.align):
            self.store.apply(
                Message("Apply the rulings"), self._aligned(self.document), owner=self.document_id
            )

    def _preview_rules(self) -> None:
        from escarmouche_gui.widgets.preview import preview_documents

        preview_documents(self, [self.document])

    def preview(self) -> bool:
        from escarmouche.printing import party
        from escarmouche.printing.pdf import Part, document_part
        from escarmouche_gui.widgets.preview import preview_parts

        campaign, members = (
            self.document,
            list(self.store.documents_of(Character, self.document.key).values()),
        )

        def parts(ticked: set[str]) -> list[Part]:
            shown = [each for each in members if "npcs" in ticked or not each.npc]
            summary = Part(campaign.name, partial(party.blocks, campaign, shown))
            return [summary, *map(document_part, shown if "sheets" in ticked else ())]

        preview_parts(
            self, parts, {"npcs": tr("Non-players too"), "sheets": tr("With their sheets")}
        )
        return True


editor = CampaignEditor


def create(store: Store, _: QWidget) -> None:
    store.add_and_open(Message("New Warhammer campaign"), Campaign(name=tr("New campaign")))
