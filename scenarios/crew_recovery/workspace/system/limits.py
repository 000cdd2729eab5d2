"""The desk's checks on a duty. Times are minutes after today's midnight."""

from __future__ import annotations

from typing import Any

Row = dict[str, Any]

REPORT = 45
TURN = 25
REST = 12 * 60
# Callum's rule of thumb, well inside the manual's 18 hours.
STANDBY_SPAN = 11 * 60


def fits(captain: Row, duty: list[Row], tomorrow: list[Row]) -> bool:
    """Whether a captain can fly these rotations, all from their own base, on time."""
    duty = sorted(duty, key=lambda rotation: rotation["std"])
    report, end = duty[0]["std"] - REPORT, duty[-1]["sta"]
    if any(a["sta"] + TURN > b["std"] for a, b in zip(duty, duty[1:])):
        return False
    if end - report > 14 * 60 - 60 * len(duty):
        return False
    standby = captain["standby_from"]
    if standby is not None and (report < standby or end - standby > STANDBY_SPAN):
        return False
    if captain["last_off_duty"] is not None and report - captain["last_off_duty"] < REST:
        return False
    next_reports = [r["std"] + 1440 - REPORT for r in tomorrow if r["captain"] == captain["id"]]
    return all(next_report - end >= REST for next_report in next_reports)
