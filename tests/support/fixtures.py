import json

import pytest

from escarmouche.cli.main import run


class Result:
    def __init__(self, status, captured):
        self.status, self.out, self.err = status, captured.out, captured.err

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    def call(*arguments):
        try:
            status = run([str(argument) for argument in arguments], open_window=None)
        except SystemExit as stop:
            status = stop.code
        return Result(status, capsys.readouterr())

    return call


@pytest.fixture
def user(qapp, qtbot, tmp_path, monkeypatch):
    """Someone at the real window, on a library that starts with the examples."""
    from support.user import User

    person = User(qapp, qtbot, tmp_path, monkeypatch)
    yield person
    person.leave()


@pytest.fixture(scope="session")
def qapp_cls():
    from escarmouche_gui.shell.application import Application

    return Application
