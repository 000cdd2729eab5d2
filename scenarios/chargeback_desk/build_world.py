"""Builds the workspace: the legacy service, the documents and sixteen weeks of closed disputes."""

from __future__ import annotations

from pathlib import Path
from random import Random
from typing import Any

import desk
import fdekit
import rules
import rulings
import world
from decisions import Accept, Decision, Fight
from records import Dispute
from rules import DAY, VARIANT

SCHEMA = """
CREATE TABLE disputes (
  id TEXT PRIMARY KEY, acquirer TEXT, network TEXT, reason_code TEXT, raised_on TEXT,
  received_on TEXT, respond_by TEXT, order_no TEXT, paid_on TEXT, amount REAL, ship_zip TEXT,
  device TEXT, ip TEXT, risk_score INTEGER);
CREATE TABLE documents (id TEXT PRIMARY KEY, dispute_id TEXT, kind TEXT, pages INTEGER, text TEXT);
CREATE INDEX documents_by_dispute ON documents (dispute_id);
CREATE TABLE outcomes (
  dispute_id TEXT, status TEXT, built_by TEXT, sent_on TEXT, closed_on TEXT, bank_code TEXT,
  exhibits TEXT);
CREATE TABLE good_sales (risk_score INTEGER PRIMARY KEY, dollars_a_week INTEGER);
CREATE TABLE acquirer_invoices (month TEXT, line TEXT, dollars REAL);
"""
STANDARD_PACK = ("receipt", "auth_record", "tracking")
BY_HAND_FROM = 480


def build(ws: Path) -> None:
    fdekit.copy_tree(Path(__file__).parent / "workspace", ws, VARIANT)
    fdekit.write_json(ws / "system/config/bank_holidays.json", list(map(str, rules.HOLIDAYS)))
    disputes = world.disputes(world.HISTORY, rules.CURRENT_THRESHOLD)
    cases = [dispute.as_case() for dispute in disputes]
    documents = [{"dispute_id": case["id"], **d} for case in cases for d in case.pop("documents")]
    outcomes, invoices = _close(disputes, fdekit.rng("rulings"))
    sales = [
        {"risk_score": score, "dollars_a_week": round(world.good_sales(score))}
        for score in range(rules.CURRENT_THRESHOLD)
    ]
    with fdekit.database(ws / "data/disputes.db", SCHEMA) as db:
        fdekit.insert(db, "disputes", cases)
        fdekit.insert(db, "documents", documents)
        fdekit.insert(db, "outcomes", outcomes)
        fdekit.insert(db, "good_sales", sales)
        fdekit.insert(db, "acquirer_invoices", invoices)


def _built_by_hand(dispute: Dispute) -> bool:
    """Odile takes the large disputes that she can prove, where proof makes a difference."""
    provable = sum(document.weight for document in dispute.documents.values()) >= 1
    return provable and dispute.payment.amount >= BY_HAND_FROM and not VARIANT["banks_fetch_proof"]


def _past_decision(dispute: Dispute) -> Decision:
    if dispute.payment.amount <= rules.PETTY_LIMIT:
        return Accept()
    by_hand = _built_by_hand(dispute)
    exhibits = {
        key: document.text
        for key, document in dispute.documents.items()
        if document.kind in STANDARD_PACK or (by_hand and document.weight)
    }
    return Fight(exhibits, 0 if by_hand else dispute.received_on.toordinal(), dispute.respond_by)


def _close(disputes: list[Dispute], rng: Random) -> tuple[list[dict[str, Any]], ...]:
    """The outcome rows and the monthly fee invoices that the old way of working produced."""
    outcomes = []
    fees: dict[str, float] = {}
    for handled in desk.work(disputes, _past_decision):
        won = rng.random() < rulings.win_chance(handled)
        closed_on = handled.day + DAY * (rng.randint(5, 12) if handled.fate == "on_time" else 0)
        builder = "odile" if _built_by_hand(handled.dispute) else "service"
        row = {
            "dispute_id": handled.dispute.id,
            "status": "won" if won else "accepted" if handled.fate == "accepted" else "lost",
            "built_by": builder if handled.exhibits else None,
            "sent_on": str(handled.day) if handled.exhibits else None,
            "closed_on": str(closed_on),
            "bank_code": "R41" if handled.fate == "late" else None,
            "exhibits": ",".join(handled.exhibits),
        }
        # The outcome feed now and then repeats a row.
        outcomes += [row] * (2 if rng.random() < 0.02 else 1)
        month = f"{closed_on:%Y-%m}"
        fees[month] = fees.get(month, 0) + rulings.fee(handled, won)
    invoices = [
        {"month": month, "line": "DISPUTE SVCS - OTHER", "dollars": dollars}
        for month, dollars in sorted(fees.items())
    ]
    return outcomes, invoices
