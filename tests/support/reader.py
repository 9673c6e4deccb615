"""Follows a walkthrough, taking each name and each text to type from the page itself."""

import re

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLabel, QLineEdit, QTabBar

from escarmouche_gui.shell.manual import page_file
from escarmouche_gui.widgets.gauge import Gauge
from support.user import LEFT

_MARKED = re.compile(r"\*\*(.+?)\*\*|`(.+?)`")
_STEP = re.compile(r"^(\d+)\. (.*(?:\n   .*)*)", re.MULTILINE)


def _marked(text):
    return [bold or typed for bold, typed in _MARKED.findall(" ".join(text.split()))]


class Reader:
    """Every bold name and typed text must be used, or seen, before the next step is read."""

    def __init__(self, user, page):
        self.user = user
        text = page_file(page).read_text(encoding="utf-8")
        steps = _STEP.findall(text)
        assert [int(number) for number, _ in steps] == list(range(1, len(steps) + 1))
        self._steps = {int(number): _marked(words) for number, words in steps}
        self._outside_steps = _marked(_STEP.sub("", text))
        self._unused = set()

    def step(self, number):
        """What that step has in bold or to type, in order."""
        assert not self._unused and number == min(self._steps)
        self._unused = set(marked := self._steps.pop(number))
        return marked

    def finish(self):
        assert not self._unused and not self._steps
        self.see(*self._outside_steps)

    def used(self, *texts):
        self._unused -= set(texts)

    def _in_view(self, kind):
        return [each for each in self.user.front.findChildren(kind) if each.isVisible()]

    def shown(self):
        texts = {each.text() for kind in (QLabel, QAbstractButton) for each in self._in_view(kind)}
        texts.update(each.accessibleName() for each in self._in_view(Gauge))
        texts.update(bar.tabText(at) for bar in self._in_view(QTabBar) for at in range(bar.count()))
        for view in self._in_view(QAbstractItemView):
            if name := view.accessibleName():
                model = view.model()
                texts.update(cell for row in self.user.rows(name) for cell in row)
                texts.update(
                    model.headerData(at, Qt.Orientation.Horizontal)
                    for at in range(model.columnCount())
                )
        return texts

    def see(self, *names):
        assert set(names) <= self.shown()
        self.used(*names)

    def offers(self, name):
        return any(each.text() == name for each in self._in_view(QAbstractButton))

    def click(self, name):
        assert self.offers(name), f"no button says {name!r}"
        self.user.click(name)
        self.user.wait_for_work()
        self.used(name)

    def choose(self, name, entry):
        """From a button's menu."""
        button = self.user.find(name, QAbstractButton)
        menu = button.menu()
        # A click on the button would wait for the menu to close.
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
        command = next(each for each in menu.actions() if each.text() == entry)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(command).center())
        self.user.settle()
        self.used(name, entry)

    def open(self, name):
        self.user.open(name)
        assert self.user.document.name == name
        self.used(name)

    def page(self, title):
        self.user.page(title)
        self.used(title)

    def click_box(self, name):
        """The one that shows that name, as its prompt or as its text."""
        box = next(
            each
            for each in self._in_view(QLineEdit)
            if name in (each.placeholderText(), each.text())
        )
        QTest.mouseClick(box, LEFT)
        self.user.settle()
        self.used(name)

    def type(self, text):
        self.user.type(text)
        self.used(text)

    def enter(self, *lines):
        for line in lines:
            self.type(line)
            self.user.press("Return")

    def save_preview(self, to_paper, to_file):
        self.see(to_paper)
        self.user.will_choose(path := self.user.folder / "printed.pdf")
        self.click(to_file)
        return path.read_bytes()
