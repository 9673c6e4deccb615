import os

import pytest
from hypothesis import HealthCheck, settings

from escarmouche.common.distances import set_unit
from escarmouche.common.language import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("support")
pytest_plugins = ["support.fixtures"]


def pytest_addoption(parser):
    parser.addoption("--monkey", type=int, default=1_400, help="the monkey's steps, in all")
    parser.addoption("--monkey-seed", type=int, default=0, help="the first of the monkey's seeds")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep every test away from the user's own library and settings."""
    monkeypatch.setenv("ESCARMOUCHE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    set_unit("language")
