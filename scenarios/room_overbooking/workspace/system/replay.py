"""Prints the plan for a past night: python3 replay.py YYYY-MM-DD."""

from __future__ import annotations

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from planner import plan_night

ARRIVALS = """
SELECT id, channel, rate_code, rate, booked_on, account, rooms, room_type, requests, member
FROM reservations WHERE night = ? AND status != 'cancelled'
"""


def morning_of(day: str) -> dict[str, Any]:
    with closing(sqlite3.connect(Path(__file__).parent / "data/pms.db")) as db:
        db.row_factory = sqlite3.Row
        night = db.execute("SELECT * FROM nights WHERE night = ?", [day]).fetchone()
        if night is None:
            sys.exit(f"the extract has no night {day}")
        return {
            "date": day,
            "rooms": 150,
            "stayovers": night["stayovers"],
            "same_day_rate": night["same_day_rate"],
            "arrivals": [dict(row) for row in db.execute(ARRIVALS, [day])],
        }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(json.dumps(plan_night(morning_of(sys.argv[1]))))
