"""The firms and public bodies that turn up in claim notes."""

from __future__ import annotations

from typing import NamedTuple


class Party(NamedTuple):
    party_id: str
    name: str
    trade: str
    cause: str


_DIRECTORY = [
    ("Hollis Freight Lines", "fleet", "collision"),
    ("Abernathy Plumbing", "contractor", "water"),
    ("Sorensen Electric", "contractor", "fire"),
    ("Marlow Transit Authority", "government", "collision"),
    ("Aquilon Appliance Corp", "manufacturer", "water"),
    ("Statewide Haulage", "fleet", "collision"),
    ("Kestrel Power Company", "utility", "fire"),
    ("Pruett Pipe Works", "contractor", "water"),
    ("Dunleavy Aggregates", "fleet", "collision"),
    ("Embertek Appliance Corp", "manufacturer", "fire"),
    ("Brightwater Utilities", "utility", "water"),
    ("Quillon Parcel Service", "fleet", "collision"),
    ("Whitlock Wiring Services", "contractor", "fire"),
    ("Tolland County Roads", "government", "collision"),
    ("Castellan Mechanical", "contractor", "water"),
    ("Redfern Dairy Transport", "fleet", "collision"),
    ("Norvik Water Heaters", "manufacturer", "water"),
    ("Fenwick Chimney Works", "contractor", "fire"),
    ("Metropolitan Coach Lines", "fleet", "collision"),
    ("Ashgrove Public Works", "government", "water"),
    ("Lumetra Battery Company", "manufacturer", "fire"),
]
PARTIES = [Party(f"P{number:02}", *row) for number, row in enumerate(_DIRECTORY, 1)]
