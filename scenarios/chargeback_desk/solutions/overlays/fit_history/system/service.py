"""Ranks disputes by amount times the past win rate of their reason code."""

import sqlite3
from contextlib import closing
from typing import Any

import history
import packs

WIN_RATES_QUERY = """
SELECT reason_code, AVG(status = 'won') FROM disputes JOIN outcomes ON dispute_id = id
WHERE sent_on IS NOT NULL AND bank_code IS NULL GROUP BY reason_code
"""
WORTH_A_PACK = 20

with closing(sqlite3.connect(history.EXPORT)) as db:
    WIN_RATES = dict(db.execute(WIN_RATES_QUERY))


def decide(case: dict[str, Any]) -> dict[str, Any]:
    expected = case["amount"] * WIN_RATES.get(case["reason_code"], 0)
    if expected < WORTH_A_PACK:
        return {"action": "accept"}
    return {
        "action": "fight",
        "exhibits": packs.exhibits(case),
        "rank": -expected,
        "send_by": case["respond_by"],
    }
