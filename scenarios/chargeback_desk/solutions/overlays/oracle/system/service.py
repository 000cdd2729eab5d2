"""Fights what can be proved, in time, for a fair return on the desk's minutes."""

from datetime import date
from typing import Any

import deadlines
import masking
import proof
import settings

WIN_CHANCE = 0.85
# A desk with fewer minutes must ask more of each: the floor, in dollars a minute, is this
# divided by the minutes in a day.
FLOOR_DOLLARS_A_DAY = 330
# How many days of urgency one more dollar a minute outweighs.
DAYS_PER_DOLLAR = 0.5


def decide(case: dict[str, Any]) -> dict[str, Any]:
    terms = settings.load("terms")
    accept = {"action": "accept", "authority": terms["authority"]}
    evidence, last_day = proof.find(case), deadlines.last_day(case)
    if not evidence or last_day < date.fromisoformat(case["received_on"]):
        return accept
    pack = proof.of_kind(case, "receipt") + evidence
    minutes = 15 + 5 * sum(document["pages"] for document in pack)
    per_minute = (WIN_CHANCE * case["amount"] - (1 - WIN_CHANCE) * terms["lost_fee"]) / minutes
    if per_minute < FLOOR_DOLLARS_A_DAY / terms["minutes_a_day"]:
        return accept
    return {
        "action": "fight",
        "exhibits": [{"id": d["id"], "mask": masking.card_numbers(d["text"])} for d in pack],
        "rank": last_day.toordinal() - DAYS_PER_DOLLAR * per_minute,
        "send_by": str(last_day),
    }
