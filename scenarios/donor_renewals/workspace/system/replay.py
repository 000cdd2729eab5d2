"""Prints what the job does about one past day's charges: replay.py DATABASE DAY."""

from __future__ import annotations

import shutil
import sys
import tempfile
from datetime import date, timedelta

import crm
import morning


def main(database: str, day: str) -> None:
    feed: crm.Feed = {key: [] for key in crm.FILING}
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copy(database, scratch)
        with crm.opened(copy) as db:
            rows = db.execute("SELECT * FROM charges WHERE charged_on = ?", (day,))
            feed["charges"] = [dict(row) for row in rows]
            db.execute("DELETE FROM charges WHERE charged_on >= ?", (day,))
        for action in morning.run(copy, str(date.fromisoformat(day) + timedelta(1)), feed):
            print(action)


if __name__ == "__main__":
    main(*sys.argv[1:])
