"""Prints the plan for last Friday's report."""

import json
from pathlib import Path

from scheduler import plan

REPORT = Path(__file__).resolve().parents[1] / "data/last_friday.json"

if __name__ == "__main__":
    print(json.dumps(plan(json.loads(REPORT.read_text())), indent=2))
