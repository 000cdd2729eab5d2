"""Whether a claim can be recovered, from whom, for how much and until when."""

from __future__ import annotations

import json
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

import note_reader
from party_names import PartyNames
from store import Row

RULES = json.loads((Path(__file__).parent / "config" / "recovery.json").read_text())


class Prospect(NamedTuple):
    claim_id: str
    party_id: str
    value: float
    last_day: date


def assess(claim: Row, damage: int, parties: dict[str, Row], names: PartyNames) -> Prospect | None:
    notes = note_reader.read(claim["notes"], names, claim["office"] == RULES["ours_first_office"])
    if notes.party_id is None or notes.released:
        return None
    party = parties[notes.party_id]
    state, loss = _where_and_when(claim)
    barred = notes.insured_fault > (0 if state == RULES["strict_state"] else 49)
    no_part = notes.part_at != RULES["evidence_store"].lower()
    needs_part = party["trade"] in ("manufacturer", "contractor")
    if barred or party["name"] in RULES["waived"] or (needs_part and no_part):
        return None
    last_day = notes.tolled_to or _statute_ends(state, loss)
    public = party["trade"] == "government" or party["name"] == RULES["publicly_owned"]
    if public and not notes.notice_served:
        last_day = min(last_day, loss + timedelta(RULES["notice_days"]))
    value = damage * (1 - notes.insured_fault / 100)
    return Prospect(claim["claim_id"], notes.party_id, value, last_day)


def _where_and_when(claim: Row) -> tuple[str, date]:
    """The conversion overwrote one column, and the first notice still has the truth."""
    state, loss = claim["loss_state"], date.fromisoformat(claim["loss_date"])
    if claim["source"] == "old_harbor":
        first_notice = claim["notes"][0]
        if RULES["bad_column"] == "loss_date":
            loss = min(note_reader.dates(first_notice), default=loss)
        elif RULES["bad_column"] == "loss_state":
            state = next((name for name in RULES["years"] if name.lower() in first_notice), state)
    return state, loss


def _statute_ends(state: str, loss: date) -> date:
    reformed = state == RULES["reform_state"] and str(loss) >= RULES["reform_from"]
    year = loss.year + (RULES["reform_years"] if reformed else RULES["years"][state])
    try:
        return loss.replace(year=year)
    except ValueError:
        return date(year, 2, 28)
