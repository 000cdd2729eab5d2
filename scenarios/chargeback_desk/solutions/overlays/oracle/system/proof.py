"""Finds the fewest documents that prove a case."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import Any

import settings

Record = dict[str, Any]

RETURN_OFFERED = re.compile(r"Shop: .*(prepaid return|at our cost|collect it)")
ITEM_KEPT = re.compile(r"Customer: .*(keeping it|not going to ship|hang on to it)")


def of_kind(case: Record, kind: str) -> list[Record]:
    return [document for document in case["documents"] if document["kind"] == kind]


def find(case: Record) -> list[Record]:
    """No documents if the case cannot be proved."""
    refunded = f"${case['amount']:,.2f} "
    for record in of_kind(case, "refund_record"):
        if refunded in record["text"] and ": settled" in record["text"]:
            return [record]
    if case["reason_code"] in ("10.4", "4837"):
        needed = settings.load("terms")["prior_orders"]["count"]
        orders = [o for o in of_kind(case, "prior_order") if _same_buyer(case, o["text"])]
        return orders[:needed] if len(orders) >= needed else []
    if case["reason_code"] in ("13.1", "4855"):
        return [scan for scan in of_kind(case, "delivery_scan") if _arrived(case, scan["text"])]
    if case["reason_code"] in ("13.3", "4853"):
        return [
            chat
            for chat in of_kind(case, "support_chat")
            if RETURN_OFFERED.search(chat["text"]) and ITEM_KEPT.search(chat["text"])
        ]
    return []


def _arrived(case: Record, scan: str) -> bool:
    delivered = "|DELIVERED|" in scan or ": Delivered on" in scan
    right_place = re.search(rf"(ZIP|at) {case['ship_zip']}", scan)
    signed = re.search(r"SIG (?!NONE)|Signed for by", scan)
    small = case["amount"] < settings.load("terms")["signature_from"]
    return bool(delivered and right_place and (signed or small))


def _same_buyer(case: Record, order: str) -> bool:
    rule = settings.load("terms")["prior_orders"]
    found = re.search(r"paid (?P<day>.+), settled\. Device (?P<device>\w+), IP (?P<ip>\S+)", order)
    if not found or found[rule["match"]].lower() != case[rule["match"]]:
        return False
    age = (date.fromisoformat(case["paid_on"]) - _day(found["day"])).days
    return bool(rule["youngest"] <= age <= rule["oldest"])


def _day(text: str) -> date:
    for layout in ("%m/%d/%Y", "%d %b %Y"):
        with suppress(ValueError):
            return datetime.strptime(text, layout).date()
    return date.fromisoformat(text)
