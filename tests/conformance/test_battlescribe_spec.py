"""One test for each case of WarHub's battlescribe-spec, if it lies beside the checkout."""

import pytest
import yaml

from support.conformance import play
from support.files import SAMPLES

FOLDERS = ("battlescribe-spec", "battlescribe-spec-more")
CASES = sorted(path for folder in FOLDERS for path in (SAMPLES / folder).rglob("*.y*ml"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_it_behaves_as_battlescribe_does(path):
    play(yaml.safe_load(path.read_bytes()))
