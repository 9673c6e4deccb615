"""One window for each library. A second start hands its files to the first, and ends."""

import hashlib
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, Signal

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer

_PATIENCE_SECONDS = 15
_TAKEN = b"taken"
_END = b"\0\0"  # no path holds the byte that separates them


class Instance(QObject):
    """The lock says at once who is first. The socket, which is slow to load, can come later."""

    asked = Signal(object)  # the paths to open, perhaps none

    def __init__(self, library: Path) -> None:
        super().__init__()
        owner = os.fsencode(os.path.normcase(f"{Path.home()} {library.resolve()}"))
        self._name = f"escarmouche-{hashlib.sha256(owner).hexdigest()[:16]}"
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.TempLocation)
        self._lock = QLockFile(f"{folder}/{self._name}.lock")
        self._lock.setStaleLockTime(0)  # only the end of its process frees it
        self._server: QLocalServer | None = None

    def hand_over(self, paths: Sequence[Path]) -> bool:
        """Whether a running window took them. One that does not answer is not waited for."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._is_first():
            if self._send(paths):
                return True
            if time.monotonic() > deadline:
                break
            time.sleep(0.1)
        return False

    def _is_first(self) -> bool:
        """Qt removes the lock only if nobody holds it, which catches a reused process number."""
        if self._lock.tryLock(0) or (self._lock.removeStaleLockFile() and self._lock.tryLock(0)):
            return True
        return self._lock.error() != QLockFile.LockError.LockFailedError

    def _send(self, paths: Sequence[Path]) -> bool:
        from PySide6.QtNetwork import QLocalSocket

        socket = QLocalSocket()
        socket.connectToServer(self._name)
        if not socket.waitForConnected(500):
            return False
        if sys.platform == "win32":  # else Windows only flashes the other window's button
            import ctypes

            ctypes.windll.user32.AllowSetForegroundWindow(-1)
        socket.write(b"\0".join(os.fsencode(path.absolute()) for path in paths) + _END)
        socket.flush()
        return socket.waitForReadyRead(_PATIENCE_SECONDS * 1_000)

    def listen(self) -> None:
        if self._server or not self._lock.isLocked():
            return
        from PySide6.QtNetwork import QLocalServer

        self._server = server = QLocalServer(self)
        server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        QLocalServer.removeServer(self._name)  # left by a crash
        server.listen(self._name)

        def accept() -> None:
            socket, received = server.nextPendingConnection(), bytearray()

            def read() -> None:
                received.extend(socket.readAll().data())
                if received.endswith(_END):
                    socket.write(_TAKEN)
                    socket.flush()
                    names = filter(None, bytes(received).split(b"\0"))
                    self.asked.emit([Path(os.fsdecode(name)) for name in names])

            socket.readyRead.connect(read)
            socket.disconnected.connect(socket.deleteLater)
            read()

        server.newConnection.connect(accept)

    def close(self) -> None:
        if self._server:
            self._server.close()
        self._lock.unlock()
