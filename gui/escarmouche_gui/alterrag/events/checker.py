"""An event's verdicts, worked out between the user's gestures when there are many."""

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from escarmouche.alterrag.tournament.event import Event, Submission
from escarmouche.alterrag.tournament.verdicts import Verdict, Verdicts

# Up to this many lists with a catalogue's rules are judged at once. More are judged on a timer.
_MOST_AT_ONCE = 6
_MS_FOR_PAINTING = 150
_MS_BETWEEN_REPORTS = 400
_AWAITED = Verdict(is_awaited=True)


class Checker(QObject):
    """`progressed` says that more verdicts are `known`."""

    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.known = Verdicts()
        self._waiting: dict[int, Submission] = {}
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._judge_one)
        self._since_report = QElapsedTimer()

    def use(self, event: Event) -> None:
        self.known.use(event)
        received = (each for player in event.players for each in player.versions)
        has_rules = any(card.rules for card in event.profiles)
        slow = [
            each
            for each in received
            if not self.known.knows(each)
            and (has_rules or (each.army and any(card.rules for card in each.army.profiles)))
        ]
        is_long = len(slow) > _MOST_AT_ONCE or self._timer.isActive()
        self._waiting = {id(each): each for each in reversed(slow)} if is_long else {}
        if self._waiting and not self._timer.isActive():
            self._since_report.start()
            self._timer.start(_MS_FOR_PAINTING)

    def soon(self, submission: Submission | None) -> Verdict:
        is_awaited = id(submission) in self._waiting and not self.known.knows(submission)
        return _AWAITED if is_awaited else self.known.on(submission)

    def _judge_one(self) -> None:
        self._timer.setInterval(0)
        if self._waiting:
            self.known.on(self._waiting.popitem()[1])
        if not self._waiting:
            self._timer.stop()
        if not self._waiting or self._since_report.hasExpired(_MS_BETWEEN_REPORTS):
            self._since_report.restart()
            self.progressed.emit()
