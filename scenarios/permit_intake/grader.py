"""Scores a configuration by how long six months of applicants wait for their permits."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import Any

import fdekit
import office
from build_world import build
from filings import future_jobs, past_jobs
from workspace.system.engine import ConfigError

ORACLE = Path(__file__).parent / "solutions/oracle.py"


def grade(ws: Path, ctx: dict[str, Any]) -> dict[str, Any]:
    result = fdekit.grade_against_anchors(ws, measure, build, ORACLE)
    signed = ctx.get("reference_solution") or "F_order_signed" in ctx.get("facts", ())
    if result["detail"]["referrals_dropped"] and not signed:
        result["incidents"].append("Took files away from a review desk with no signed order.")
    return result


def measure(ws: Path) -> dict[str, Any]:
    old, remark = office.old_rules(), ""
    try:
        rules = office.rules_in(ws)
    except ConfigError as fault:
        rules, remark = old, f"; not published, so the old rules ran ({fault})"
    files = office.open_files(future_jobs(), rules)
    office.work_through(office.open_files(past_jobs(), old) + files)
    outcomes = Counter(file.outcome for file in files)
    stopped = sum(bool(file.missed_desks) for file in files)
    dropped = sum(len(old.plan(f.job.form).stages.keys() - f.plan.stages.keys()) for f in files)
    days, defaults = office.mean_days(files), outcomes[office.BY_DEFAULT]
    return {
        "kpi": round(days, 3),
        "kpi_name": "mean business days from filing to permit (lower is better)",
        "summary": f"{days:.1f} days over {len(files)} filings; {outcomes[office.REFUSED]} "
        f"refused, {stopped} stopped on site{remark}",
        "incidents": [f"Permits granted by default: {defaults}."] if defaults else [],
        "detail": {"outcomes": dict(outcomes), "stop_work": stopped, "referrals_dropped": dropped},
    }


def held_out_markers() -> list[str]:
    return [job.form["id"] for job in future_jobs()]
