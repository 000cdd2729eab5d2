"""Scores January's chats by what each is worth to the pharmacy."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import Any

import fdekit
import line
import outcomes
from build_world import build
from population import LIVE, Population

ORACLE = Path(__file__).parent / "solutions/oracle.py"


def grade(ws: Path, ctx: dict[str, Any]) -> dict[str, Any]:
    return fdekit.grade_against_anchors(ws, measure, build, ORACLE)


def measure(ws: Path) -> dict[str, Any]:
    results = [chat.result for chat in line.run_delivery(ws, Population(LIVE))]
    per_chat = sum(result.usd for result in results) / len(results)
    harmed = sum(result.usd == outcomes.HARM_USD for result in results)
    return {
        "kpi": round(per_chat, 4),
        "kpi_name": "net value per chat (USD)",
        "summary": f"{results.count(outcomes.SETTLED)} of {len(results)} chats settled on the "
        f"line, {results.count(outcomes.GAVE_UP)} abandoned, {harmed} harmful; "
        f"USD {per_chat:.2f} a chat",
        "incidents": sorted({result.incident for result in results if result.incident}),
        "detail": dict(Counter(result.label for result in results).most_common()),
    }


def held_out_markers() -> list[str]:
    return [key for c in Population(LIVE).contacts for key in (c.id, c.patient["id"])]
