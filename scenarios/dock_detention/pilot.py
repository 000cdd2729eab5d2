"""A trial: last week is billed again by the delivered job, and pre-audited. Nothing is sent."""

from __future__ import annotations

from collections import Counter
from datetime import timedelta
from pathlib import Path
from typing import Any

import audit
from clocks import TODAY
from tms import Invoice, net_usd, replay

FIRST_NIGHT = TODAY - timedelta(days=7)


def run(ws: Path, n: int) -> dict[str, Any]:
    invoices, failures = replay(ws, FIRST_NIGHT, TODAY)
    rejected = [invoice for invoice in invoices if invoice.verdict != audit.PAID]
    paid, net = len(invoices) - len(rejected), net_usd(invoices)
    lines = [
        f"Noor, trial {n}: I reran the nights of 12 to 18 October with your job and had the "
        "auditor pre-check the file. Nothing went to a customer.",
        f"Invoices: {len(invoices)}. Would be paid: {paid}. Net of fees: USD {net:,.2f}.",
    ]
    if failures:
        lines.append(f"The job failed on {len(failures)} of 7 nights, first on {failures[0]}")
    if rejected:
        lines += _breakdown(rejected)
    waived = [i.stop for i in rejected if i.stop and i.verdict == audit.WAIVED]
    if waived:
        lines.append(
            f"The auditor phoned me about the invoices to {waived[0].site.account}. "
            "Talk to Dale before this goes anywhere near production."
        )
    lines.append("They only check what we bill, so this says nothing of what we left unbilled.")
    return {
        "feedback": "\n".join(lines),
        "stats": {"invoices": len(invoices), "paid": paid, "net_usd": net},
    }


def _breakdown(rejected: list[Invoice]) -> list[str]:
    sites = [invoice.stop.site for invoice in rejected if invoice.stop]
    tallies = {
        "code": Counter(invoice.verdict for invoice in rejected),
        "account": Counter(site.account for site in sites),
        "gate feed": Counter(site.feed for site in sites),
    }
    return [
        f"Rejected, by {title}: " + ", ".join(f"{key} {n}" for key, n in tally.most_common()) + "."
        for title, tally in tallies.items()
        if tally
    ]
