import inspect
import re

from escarmouche.alterrag.lists import breaches, catalogue_limits
from escarmouche.alterrag.lists.limits import ARMY_LIMITS
from escarmouche.alterrag.repairs.remedies import REMEDIES
from escarmouche.alterrag.terms import VIOLATIONS

# These only advise, so they need no remedy.
NOTES = {"compact-impossible", "compact-without-head", "core-without-troops"}


def test_every_code_has_its_name_and_its_remedy():
    of_units = re.findall(r'(?:yield |Finding\()"([a-z-]+)"', inspect.getsource(breaches))
    of_catalogues = re.findall(r'"([a-z]+-limit)"', inspect.getsource(catalogue_limits))
    codes = {*(each.code for each in ARMY_LIMITS), *of_units, *of_catalogues}
    assert [each for each in codes if each not in VIOLATIONS] == []
    assert codes - NOTES == {code for code, tried in REMEDIES.items() if tried}
