"""Decides what the desk does with a new dispute."""

from datetime import date
from typing import Any

import packs
import settings


def decide(case: dict[str, Any]) -> dict[str, Any]:
    if case["amount"] <= settings.load("desk")["accept_up_to"]:
        return {"action": "accept"}
    # Fighting is free, so fight the rest: first in, first out, until the date on the notice.
    return {
        "action": "fight",
        "exhibits": packs.exhibits(case),
        "rank": date.fromisoformat(case["received_on"]).toordinal(),
        "send_by": case["respond_by"],
    }
