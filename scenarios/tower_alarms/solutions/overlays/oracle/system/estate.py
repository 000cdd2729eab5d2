"""The inventory, corrected by what people know (config/policy.json)."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from inventory import load_sites, query

CREDIT_PER_HOUR = 0.20
POLICY = json.loads((Path(__file__).parent / "config" / "policy.json").read_text())
SITES = load_sites()
if POLICY["trusted_table"] == "neighbour_scan":
    for scan in query("SELECT * FROM neighbour_scan ORDER BY scanned_on"):
        SITES[scan["site_id"]]["parent_id"] = scan["parent_id"]


@cache
def carried(name: str) -> frozenset[str]:
    """The site and all that hang off it."""
    children = [child for child, site in SITES.items() if site["parent_id"] == name]
    return frozenset([name]).union(*map(carried, children))


def audience(name: str) -> int:
    return sum(SITES[site]["subscribers"] for site in carried(name))


def emergency_sites() -> set[str]:
    tenancies = query("SELECT * FROM site_tenants WHERE ended IS NULL")
    wanted = POLICY["emergency_tenant"].upper()
    return {row["site_id"] for row in tenancies if row["tenant"].upper().startswith(wanted)}
