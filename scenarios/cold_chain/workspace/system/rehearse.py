"""Runs one past day's arrivals against the portal's sandbox: python3 rehearse.py 2026-10-12"""

import json
import sys
from contextlib import closing
from pathlib import Path

import release
from erp import past_lots
from portal import Portal

if __name__ == "__main__":
    day = sys.argv[1] if len(sys.argv) > 1 else "2026-10-12"
    services = json.loads((Path(__file__).parent / "config" / "services.json").read_text())
    url = services["portal"]["url"]
    queue = [lot for lot in past_lots().values() if lot["arrived_on"] == day]
    with closing(Portal(url)) as portal:
        portal.call("/sandbox/next-day", "POST")
        decisions = release.run_day(url, day, queue)
        for lot in queue:
            print(lot["lot_id"], decisions.get(lot["lot_id"], "(waits)"))
        print(portal.call("/quota"))
