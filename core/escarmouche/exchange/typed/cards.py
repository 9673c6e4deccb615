"""A profile from the boxes of a card, read as the cells of a spreadsheet are."""

import uuid
from collections.abc import Mapping

from escarmouche.alterrag.catalogue.deduction import deduced
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.common.errors import InputError
from escarmouche.exchange.sources import Row, TableSource
from escarmouche.exchange.spreadsheets.from_records import profile_from
from escarmouche.exchange.spreadsheets.profile_columns import profile_layout
from escarmouche.exchange.spreadsheets.rows import read_rows


def typed_profile(boxes: Mapping[str, str]) -> Profile:
    """`boxes` holds a text for each column's key.

    A card that gives a rank is a troop's, unless it says otherwise.
    """
    cells = {key: " ".join(text.split()) for key, text in boxes.items()}
    records = read_rows(
        TableSource(
            subject="profiles",
            headings=tuple(map(profile_layout().label, cells)),
            mapping=tuple(cells),
            rows=(Row(0, tuple(cells.values()), {"id": uuid.uuid4().hex[:12]}),),
        )
    )
    for fault in records.faults:
        raise InputError(fault.message, *fault.places[1:])
    values = records.rows[0][1]
    settled = values.keys() & {"size", "rank", "status"}
    ranked = {"status": "troop"} if "rank" in values else {}
    return deduced(profile_from(ranked | values), settled, is_new=True)
