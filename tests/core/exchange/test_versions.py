import dataclasses
import json

import pytest

from escarmouche.common.errors import InputError
from escarmouche.documents.codec import decode, encode, read_json
from escarmouche.documents.kinds import KINDS
from escarmouche.warhammer.effects.kinds.bonus import Bonus
from support.builders import character
from support.fights import encounter, fighter


def test_a_file_has_the_lowest_version_that_holds_it():
    plain, new = (json.loads(encode(character(effects=each))) for each in ((), (Bonus(),)))
    assert (plain["version"], "effects" in plain, new["version"]) == (1, False, 2)
    scene = encounter(fighter("A", sheet={"effects": (Bonus(),)}))
    assert json.loads(encode(scene))["version"] == 2


def test_a_hand_written_file_may_use_new_fields_under_version_1():
    sheet = character(effects=(Bonus(),))
    assert read_json(json.dumps(json.loads(encode(sheet)) | {"version": 1})).document == sheet


def test_a_stored_field_from_a_later_release_is_never_dropped():
    with pytest.raises(InputError, match=r"tattoos.*newer version"):
        decode(json.dumps(json.loads(encode(character())) | {"tattoos": 2}))


@pytest.mark.parametrize(("version", "player"), [(1, "Ann 1 2"), (2, "Ann 2"), (3, "Ann")])
def test_upgrades_run_in_order_from_the_files_version(monkeypatch, version, player):
    def step(number):
        return lambda data: data.update(player=f"{data['player']} {number}")

    kind = KINDS["warhammer-character"]
    later = dataclasses.replace(kind.code, upgrades={1: step(1), 2: step(2)})
    monkeypatch.setitem(vars(kind), "code", later)
    text = json.dumps(json.loads(encode(character(player="Ann"))) | {"version": version})
    assert read_json(text).document.player == decode(text).player == player
