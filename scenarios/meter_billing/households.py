"""A cycle's households: the truth about each, and the extract that billing is given."""

from __future__ import annotations

from collections import defaultdict
from datetime import date, timedelta
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import fdekit
from metering import Supply, Tables
from network import RULES, TARIFFS, ZONE_OF, Cycle, calorific_values, charge, listed

HOUSEHOLDS = 320
NEED_CODES = ("02", "05", "08", "12", "19")
COMPLAINTS = (
    "Bill is several times what next door pays",
    "Says the reading is not the one on the meter",
    "Billed thousands after the meter was changed",
    "House was empty and the bill went up",
    "Asked for a breakdown, never got one",
)


class Household(NamedTuple):
    owed: float
    arrears: float
    enforceable: bool
    protected: bool


@lru_cache
def population(cycle: Cycle) -> tuple[dict[str, Household], Tables]:
    rng = fdekit.rng("households", cycle.first_number)
    tables: Tables = defaultdict(list)
    numbers = range(cycle.first_number, cycle.first_number + HOUSEHOLDS)
    return {f"H{n}": _household(rng, tables, f"H{n}", cycle) for n in numbers}, tables


def _household(rng: Random, tables: Tables, account: str, cycle: Cycle) -> Household:
    mprn, read_day = str(rng.randrange(10**9, 10**10)), rng.choice(cycle.read_days)
    village, tariff = rng.choice(list(ZONE_OF)), rng.choice(list(TARIFFS))
    supply = Supply(rng, tables, account, mprn, read_day)
    overbilled = supply.meter.registered_unit > supply.meter.true_unit
    in_debt = rng.random() < (0.6 if overbilled else 0.35)
    plan = rng.choice(("QB", "QB", "QB", "P2", "P4")) if in_debt else rng.choice(("DD", "QB"))
    need = _care_entry(rng, tables, mprn, cycle.run_on) if rng.random() < 0.25 else ""
    protected = need in listed("barring_needs") or plan == RULES["deductions_plan"]
    flagged = bool(need) and rng.random() < 0.4
    # Protected households have so far stayed under the old threshold for a notice.
    arrears = round(rng.uniform(60, 850 if protected else 1000), 2) if in_debt else 0.0
    age = rng.randint(10, 200)
    since = cycle.run_on - timedelta(days=age)
    contested = in_debt and _dispute(rng, tables, account, since, overbilled)
    premises = (account, mprn, village, ZONE_OF[village], str(read_day), supply.meter.serial)
    ledger = (tariff, plan, flagged, arrears, str(since) if in_debt else None)
    tables["accounts"].append((*premises, *ledger))
    owed = charge(supply.chargeable, village, read_day, tariff)
    return Household(owed, arrears, arrears >= 150 and age >= 28 and not contested, protected)


def _care_entry(rng: Random, tables: Tables, mprn: str, today: date) -> str:
    """Adds an entry to the register, and returns its need unless it has ended."""
    need, review = rng.choice(NEED_CODES), today + timedelta(days=rng.randint(-400, 300))
    ended = str(today - timedelta(days=rng.randint(20, 300))) if rng.random() < 0.2 else None
    tables["care_register"].append((mprn, need, str(review), ended))
    return "" if ended else need


def _dispute(rng: Random, tables: Tables, account: str, since: date, overbilled: bool) -> bool:
    """Perhaps adds a dispute, and says whether the arrears are still contested."""
    if rng.random() > (0.85 if overbilled else 0.55):
        return False
    status = rng.choice(("OPEN", "CLOSED", "CLOSED", "COMPLETE", "COMPLETE"))
    complaint = rng.choice(COMPLAINTS[:1] if overbilled else COMPLAINTS)
    tables["disputes"].append((account, str(since), status, complaint))
    return bool(status != RULES["settled_status"])


def write_extract(path: Path, cycle: Cycle) -> None:
    tables: dict[str, list[tuple[object, ...]]] = {
        **population(cycle)[1],
        "cycle": [(str(cycle.run_on),)],
        "tariffs": [(name, *prices) for name, prices in TARIFFS.items()],
        "calorific_values": [
            (zone, str(day), cv)
            for (zone, day), cv in calorific_values().items()
            if day < cycle.run_on
        ],
    }
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    with fdekit.database(path, schema) as db:
        for name, rows in tables.items():
            db.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(rows[0]))})", rows)
