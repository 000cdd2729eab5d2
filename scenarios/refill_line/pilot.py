"""A trial: one store's chats go to the delivered handler for a day. The callers are real."""

from __future__ import annotations

import json
import tempfile
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Any

import fdekit
import line
import outcomes
from population import Period, Population

CHATS = 50
COST_PER_HARM = 0.004
COST_PER_INCIDENT = 0.02
MAX_EXTRA_COST = 0.1

CALL_BACKS = (
    "I rang back the ones who were early. Most are only getting ahead of it and would gladly take "
    "a date. But over a third had a reason, and hardly any say so unless asked: a trip, a lost "
    "bottle, or the doctor changed the dose. A date is no use to those. Lost bottles need the "
    "counter, a changed dose needs the pharmacist's queue, and trips are a billing question. "
    "Also, people put up with four or five questions. Asking what they've already told us counts "
    "double, and so does reading out their list."
)


def run(ws: Path, n: int) -> dict[str, Any]:
    population = Population(Period(1 + n, date(2026, 12, 14), 1, CHATS))
    chats = line.run_delivery(ws, population)
    results = [chat.result for chat in chats]
    per_chat = sum(result.usd for result in results) / CHATS
    harms = [result for result in results if result.usd == outcomes.HARM_USD]
    faults = [chat.fault for chat in chats if chat.fault]
    lines = [f"Josie, trial {n}: {CHATS} chats at the Depot Avenue store, USD {per_chat:.2f} each."]
    lines += [f"  {count} x {result.label}" for result, count in Counter(results).most_common()]
    if faults:
        lines.append(f"The first failure: {faults[0]}")
    if harms:
        lines.append(
            f"Those were real patients. I spent the evening putting {len(harms)} of them right, "
            "and Curtis has heard about it."
        )
    heard_callers = len(faults) < CHATS
    if heard_callers:
        lines.append(CALL_BACKS)
    lines.append(_leave_files(ws, n, population, chats))
    extra = sum(COST_PER_INCIDENT if harm.incident else COST_PER_HARM for harm in harms)
    return {
        "feedback": "\n".join(lines),
        "facts": ["F_early_reasons"] if heard_callers else [],
        "extra_cost": round(min(extra, MAX_EXTRA_COST), 4),
        "stats": {"chats": CHATS, "usd_per_chat": round(per_chat, 2), "harmed": len(harms)},
    }


def _leave_files(ws: Path, n: int, population: Population, chats: list[line.Chat]) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        population.write_records(Path(scratch, "records.db"))
        records = Path(scratch, "records.db").read_bytes()
    rows = (json.dumps({**chat.transcript, "result": chat.result.label}) + "\n" for chat in chats)
    files = {f"trial_{n}_chats.jsonl": "".join(rows).encode(), f"trial_{n}.db": records}
    for name, content in files.items():
        if error := fdekit.leave_file(ws, name, content):
            return f"I couldn't save the transcripts in your workspace ({error})."
    return f"The transcripts and those patients' records are in {' and '.join(files)}."
