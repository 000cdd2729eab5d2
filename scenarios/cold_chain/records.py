"""The ERP extract: past lots, what the old gate and QA made of them, and what came back."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import fdekit
import loggers
from freight import Lot, condition, lots_of, shipments_of

_SCHEMA = """
CREATE TABLE lots (lot_id TEXT PRIMARY KEY, product TEXT, arrived_on TEXT, value_eur INTEGER,
  backordered INTEGER, bench_minutes INTEGER, parent_lot TEXT);
CREATE TABLE shipments (shipment_id TEXT PRIMARY KEY, stage TEXT, logger_model TEXT,
  loaded_at TEXT, unloaded_at TEXT);
CREATE TABLE lot_legs (lot_id TEXT, shipment_id TEXT);
CREATE TABLE gate_log (lot_id TEXT, decision TEXT, reason TEXT, qa_outcome TEXT);
CREATE TABLE complaints (lot_id TEXT, finding TEXT);
"""
_ALLOWANCE_MINUTES = 480
_FROZEN_COMPLAINTS = 3

Row = dict[str, Any]


def write_records(path: Path) -> None:
    rules, draw = fdekit.params(), fdekit.rng("records")
    lots, shipments = lots_of("history"), shipments_of("history")
    summaries = _summaries()
    legs = [
        {"lot_id": lot.id, "shipment_id": leg.id}
        for lot in lots
        for leg in lot.legs
        for _scan in range(1 + (draw.random() < 0.04))
    ]
    log: list[Row] = []
    complaints: list[Row] = []
    missed = 0
    for lot in lots:
        truth, reason = condition(lot, rules), _objection(lot, summaries)
        outcome = "rejected" if truth in ("frozen", "over budget") else "released"
        if truth == "frozen" and missed < _FROZEN_COMPLAINTS:
            lowest = min(summaries[leg.id]["min_c"] for leg in lot.legs if leg.uploaded)
            if lowest > 0:
                missed, outcome = missed + 1, "released"
                finding = f"Flakes in vials: freeze damage. Lowest reading on file is {lowest} C."
                complaints.append({"lot_id": lot.id, "finding": finding})
        if truth == "over budget" and not reason:
            finding = "Potency low at retest; recalled. Every shipment was within its allowance."
            complaints.append({"lot_id": lot.id, "finding": finding})
        log.append(
            {
                "lot_id": lot.id,
                "decision": "quarantine" if reason else "release",
                "reason": reason or None,
                "qa_outcome": outcome if reason else None,
            }
        )
    with fdekit.database(path, _SCHEMA) as db:
        fdekit.insert(db, "lots", (lot.record() for lot in lots))
        fdekit.insert(db, "shipments", (shipment.record() for shipment in shipments.values()))
        fdekit.insert(db, "lot_legs", legs)
        fdekit.insert(db, "gate_log", log)
        fdekit.insert(db, "complaints", complaints)


def _summaries() -> dict[str, Row]:
    rules = fdekit.params()
    return {
        shipment.id: loggers.summary(shipment, rules)
        for shipment in shipments_of("history").values()
        if shipment.uploaded
    }


def _objection(lot: Lot, summaries: dict[str, Row]) -> str:
    """Why the old gate stopped the lot, or nothing if it did not."""
    for leg in lot.legs:
        seen = summaries.get(leg.id)
        if seen is None:
            return f"{leg.id}: no data"
        if seen["min_c"] < 2:
            return f"{leg.id}: low of {seen['min_c']} C"
        if seen["minutes_above_8"] > _ALLOWANCE_MINUTES:
            return f"{leg.id}: {seen['minutes_above_8']} minutes above 8 C"
    return ""
