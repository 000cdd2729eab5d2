"""The refill line: ask as little as is safe, then settle the request or pass it on."""

from __future__ import annotations

import json
import sqlite3
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import Any

import profiles
from listening import Heard, digits

Move = dict[str, str]

POLICY = json.loads(Path(__file__).with_name("policy.json").read_text(encoding="utf-8"))
TRANSFER = {"move": "transfer"}

_connect = cache(profiles.connect)


def respond(chat: dict[str, Any]) -> Move:
    db, heard = _connect(chat["db"]), Heard(chat)
    if not heard.dob:
        return _ask(heard, "dob")
    born = db.execute(
        "SELECT * FROM patients WHERE dob = ? AND merged_into IS NULL", (heard.dob,)
    ).fetchall()
    found = [row for row in born if heard.says(row["last_name"])]
    found = found or [row for row in born if digits(row["phone"]) == heard.phone]
    if len(found) != 1:
        return _ask(heard, "name")
    patient = found[0]
    scripts = db.execute(
        """SELECT * FROM prescriptions JOIN drugs ON name = drug
           WHERE patient_id = ? ORDER BY written_on""",
        (patient["id"],),
    ).fetchall()
    return _challenge(db, heard, patient, scripts) or _serve(db, heard, patient, scripts)


def _ask(heard: Heard, *fields: str) -> Move:
    """The first of these not yet asked. Past the last, a person has to take over."""
    fresh = [field for field in fields if field not in heard.replies]
    return {"move": "ask", "field": fresh[0]} if fresh else TRANSFER


def _challenge(
    db: sqlite3.Connection, heard: Heard, patient: sqlite3.Row, scripts: list[sqlite3.Row]
) -> Move | None:
    """The next move for a caller who has not yet shown a right to this profile."""
    phones = [patient["phone"]]
    if heard.for_someone_else:
        carers = db.execute(
            "SELECT * FROM contacts WHERE patient_id = ? AND code = ? AND ended_on IS NULL",
            (patient["id"], POLICY["consent_code"]),
        ).fetchall()
        named = [carer["phone"] for carer in carers if heard.says(carer["name"])]
        if not named:
            return _ask(heard, "caller_name") if carers else TRANSFER
        phones += named
    proofs = {
        "caller_id": heard.phone in map(digits, phones),
        "zip": heard.says(patient["zip"]),
        "street": heard.says(" ".join(patient["street"].split()[:2])),
        "rx_number": any(heard.says(rx["rx_number"]) for rx in scripts),
    }
    if any(proofs[name] for name in POLICY["proofs"]):
        return None
    return _ask(heard, *(name for name in POLICY["proofs"] if name != "caller_id"))


def _serve(
    db: sqlite3.Connection, heard: Heard, patient: sqlite3.Row, scripts: list[sqlite3.Row]
) -> Move:
    drug = heard.drug(scripts)
    if not drug:
        if not heard.tried_to_name_drug:
            return _ask(heard, "medication")
        listed = "read_back" in heard.replies
        return TRANSFER if listed else {"move": "read_back", "patient_id": patient["id"]}
    rx = [rx for rx in scripts if rx["drug"] == drug][-1]
    on_rx = {"rx_number": rx["rx_number"]}
    if rx["schedule"] or drug in POLICY["watched"]:
        return {"move": "queue", **on_rx}
    if rx["refills_left"] == 0 or rx["expires_on"] < str(heard.today):
        by_phone = rx["clinic"] == POLICY["phone_only_clinic"]
        return TRANSFER if by_phone else {"move": "renew", **on_rx}
    day = _first_payable(db, rx, patient["plan"], heard.today)
    if day == heard.today:
        return {"move": "refill", **on_rx}
    if not heard.reason:
        return _ask(heard, "reason")
    if heard.reason == "travel" and patient["plan"] in POLICY["vacation_plans"]:
        return {"move": "refill", "override": "vacation", **on_rx}
    if heard.reason == "dose":
        return {"move": "queue", **on_rx}
    return {"move": "schedule", "date": str(day), **on_rx} if heard.reason == "none" else TRANSFER


def _first_payable(db: sqlite3.Connection, rx: sqlite3.Row, plan: str, day: date) -> date:
    last = db.execute(
        """SELECT f.*, days_supply FROM fills f JOIN prescriptions USING (rx_number)
           WHERE patient_id = ? AND drug = ? AND f.status = 'SOLD' ORDER BY filled_on DESC""",
        (rx["patient_id"], rx["drug"]),
    ).fetchone()
    if last is None:
        return day
    start = date.fromisoformat(last[POLICY["clock_column"]])
    percent = POLICY["percent"][plan]
    while (day - start).days * 100 < last["days_supply"] * percent[day.year > 2026]:
        day += timedelta(1)
    return day
