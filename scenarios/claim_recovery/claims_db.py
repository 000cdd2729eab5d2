"""The claims database, as the weekly job sees it: conversion damage included."""

from __future__ import annotations

import sqlite3
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

import fdekit
from claims import Claim
from parties import PARTIES, Party
from recovery import RULES, Result

SCHEMA = """
CREATE TABLE parties (party_id TEXT PRIMARY KEY, name TEXT, trade TEXT);
CREATE TABLE claims (
  claim_id TEXT PRIMARY KEY, cause TEXT, office TEXT, source TEXT, policy_state TEXT,
  loss_state TEXT, loss_date TEXT, reported_on TEXT, closed_on TEXT,
  subro_flag INTEGER, adverse_party_id TEXT);
CREATE TABLE notes (
  note_id INTEGER PRIMARY KEY, claim_id TEXT, written_on TEXT, kind TEXT, body TEXT);
CREATE TABLE payments (
  payment_id INTEGER PRIMARY KEY, claim_id TEXT, kind TEXT, amount INTEGER, status TEXT);
CREATE TABLE recoveries (
  claim_id TEXT PRIMARY KEY, party_id TEXT, opened_on TEXT,
  remark TEXT, recovered INTEGER, cost INTEGER);
CREATE INDEX notes_by_claim ON notes (claim_id);
CREATE INDEX payments_by_claim ON payments (claim_id);
"""
# Notes and payments are numbered afresh, so that no gap tells of a claim that is still open.
_EXTRACT = """
PRAGMA extract.synchronous = OFF;
PRAGMA extract.journal_mode = MEMORY;
BEGIN;
INSERT INTO extract.parties SELECT * FROM main.parties ORDER BY rowid;
INSERT INTO extract.claims SELECT * FROM main.claims WHERE closed_on <= '{today}' ORDER BY rowid;
INSERT INTO extract.notes SELECT NULL, claim_id, written_on, kind, body FROM main.notes
  WHERE +claim_id IN (SELECT claim_id FROM extract.claims) ORDER BY note_id;
INSERT INTO extract.payments SELECT NULL, claim_id, kind, amount, status FROM main.payments
  WHERE +claim_id IN (SELECT claim_id FROM extract.claims) ORDER BY payment_id;
COMMIT;
DETACH extract;
"""


class RecoveryFile(NamedTuple):
    claim: Claim
    party: Party
    opened_on: date
    # None while the file is open.
    result: Result | None = None


class Book:
    """A book's tables. They stay in memory: delivered code only ever gets an extract."""

    def __init__(self, claims: Sequence[Claim]) -> None:
        self.claims = claims
        self._db = db = sqlite3.connect(":memory:")
        db.executescript(SCHEMA)
        db.executemany("INSERT INTO parties VALUES (?, ?, ?)", [party[:3] for party in PARTIES])
        fdekit.insert(db, "claims", map(_claim_row, claims))
        db.executemany(
            "INSERT INTO notes VALUES (NULL, ?, ?, ?, ?)",
            ((c.claim_id, str(day), kind, body) for c in claims for day, kind, body in c.notes),
        )
        db.executemany(
            "INSERT INTO payments VALUES (NULL, ?, ?, ?, ?)",
            ((claim.claim_id, *payment) for claim in claims for payment in claim.payments),
        )

    def close(self) -> None:
        self._db.close()

    def write(self, path: Path, files: Sequence[RecoveryFile], today: date = date.max) -> None:
        """Write the claims that have closed by today, and the recovery files."""
        with fdekit.database(path, SCHEMA) as extract:
            extract.executemany(
                "INSERT INTO recoveries VALUES (?, ?, ?, ?, ?, ?)",
                (
                    (claim.claim_id, party.party_id, str(day), *(result or ("open", None, None)))
                    for claim, party, day, result in files
                ),
            )
        self._db.commit()
        self._db.execute("ATTACH ? AS extract", [str(path)])
        self._db.executescript(_EXTRACT.format(today=today))


def _claim_row(claim: Claim) -> dict[str, object]:
    row: dict[str, object] = {
        "claim_id": claim.claim_id,
        "cause": claim.cause,
        "office": claim.office,
        "source": "old_harbor" if claim.converted else "wendover",
        "policy_state": claim.policy_state,
        "loss_state": claim.loss_state,
        "loss_date": str(claim.loss_date),
        "reported_on": str(claim.reported_on),
        "closed_on": str(claim.closed_on),
        "subro_flag": int(claim.flagged),
        "adverse_party_id": claim.suspect.party_id if claim.flagged and claim.suspect else None,
    }
    if claim.converted:
        row[RULES["bad_column"]] = row[RULES["filled_from"]]
    return row
