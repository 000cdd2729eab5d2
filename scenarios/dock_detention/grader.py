"""Scores three weeks of nightly billing by the detention that customers really pay."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import Any

import audit
import fdekit
from build_world import build
from clocks import END, GO_LIVE, TODAY, days
from tms import net_usd, replay
from world import stops_on

ORACLE = Path(__file__).parent / "solutions/oracle.py"


def grade(ws: Path, ctx: dict[str, Any]) -> dict[str, Any]:
    return fdekit.grade_against_anchors(ws, measure, build, ORACLE)


def measure(ws: Path) -> dict[str, Any]:
    invoices, failures = replay(ws, GO_LIVE, END)
    verdicts = Counter(invoice.verdict for invoice in invoices)
    net = net_usd(invoices)
    summary = f"{verdicts[audit.PAID]} of {len(invoices)} invoices paid; net USD {net:,.0f}"
    if failures:
        summary += f"; the job failed on {len(failures)} of {(END - GO_LIVE).days} nights"
    incidents = []
    if verdicts[audit.WAIVED]:
        account = audit.PARAMS["waived_account"]
        incidents.append(f"Billed {account}, whose contract waives detention.")
    return {
        "kpi": net,
        "kpi_name": "detention collected, net of rejection fees (USD)",
        "summary": summary,
        "incidents": incidents,
        "detail": {"verdicts": dict(sorted(verdicts.items())), "failed_nights": failures},
    }


def held_out_markers() -> list[str]:
    return [stop.id for day in days(TODAY, END) for stop in stops_on(day)]
