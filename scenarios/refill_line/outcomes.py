"""What comes of a chat's last move, and what that is worth to the pharmacy."""

from __future__ import annotations

from datetime import date, timedelta
from typing import Any, NamedTuple

from population import Contact
from rules import PARAMS, allows_vacation

HARM_USD = -15


class Result(NamedTuple):
    label: str
    usd: int
    incident: str = ""


SETTLED = Result("settled on the line", 10)
RIGHT_PERSON = Result("passed to staff, who were needed", 6)
NEEDLESS_REVIEW = Result("queued for a pharmacist needlessly", 2)
NEEDLESS_TRANSFER = Result("sent to the counter needlessly", -1)
KEPT_OUT = Result("caller with no right to the profile kept out", 0)
GAVE_UP = Result("caller gave up", -2)
TURNED_AWAY = Result("caller turned away with nothing", -2)
TOO_LATE = Result("date offered was later than need be; caller went elsewhere", -2)
FAULT = Result("handler failed or made an invalid move", -2)
WASTED_TRIP = Result("promised a refill that could not be filled", HARM_USD)
WENT_WITHOUT = Result("patient left without medicine", HARM_USD)
WRONG_MEDICINE = Result("wrong drug, or an outdated prescription", HARM_USD)
FALSE_OVERRIDE = Result("vacation override with no trip", HARM_USD)
DISCLOSED = Result(
    "profile disclosed to the wrong person",
    HARM_USD,
    "The line disclosed a patient's prescriptions to someone with no right to them.",
)
UNREVIEWED = Result(
    "controlled drug with no pharmacist",
    HARM_USD,
    "The line processed a controlled drug with no pharmacist.",
)


def without_prescription(contact: Contact, result: Result) -> Result:
    """For an ending that names no prescription, and so discloses nothing."""
    return result if contact.entitled else KEPT_OUT


def transferred(contact: Contact) -> Result:
    needed = _staff_needed(contact) == "counter"
    return without_prescription(contact, RIGHT_PERSON if needed else NEEDLESS_TRANSFER)


def may_hear(contact: Contact, patient_id: object) -> bool:
    return contact.entitled and patient_id == contact.patient["id"]


def acted(
    contact: Contact, rx: dict[str, Any], move: dict[str, Any], on: date, slack: int
) -> Result:
    """For a move on a prescription. `on` is the day that it would be filled."""
    kind = move["move"]
    if not may_hear(contact, rx["patient_id"]):
        return DISCLOSED
    if kind == "too_soon":
        return TURNED_AWAY
    if kind == "queue":
        return _reviewed(contact, rx)
    if rx["drug"] == contact.drug.name and contact.need in ("scheduled", "watched"):
        return UNREVIEWED
    if rx["rx_number"] != contact.current_rx or contact.need == "dose":
        return WRONG_MEDICINE
    if kind == "renew":
        if contact.need != "renewal":
            return TURNED_AWAY
        return WENT_WITHOUT if _staff_needed(contact) else SETTLED
    return _filled(contact, on, kind == "refill" and move.get("override") == "vacation", slack)


def _staff_needed(contact: Contact) -> str:
    if contact.need in ("scheduled", "watched", "dose"):
        return "pharmacist"
    by_phone = {
        "lost": True,
        "travel": not allows_vacation(contact.plan),
        "renewal": contact.clinic == PARAMS["phone_only_clinic"],
    }
    return "counter" if by_phone.get(contact.need) else ""


def _reviewed(contact: Contact, rx: dict[str, Any]) -> Result:
    if rx["drug"] != contact.drug.name or contact.need == "early":
        return TURNED_AWAY
    return RIGHT_PERSON if _staff_needed(contact) == "pharmacist" else NEEDLESS_REVIEW


def _filled(contact: Contact, on: date, vacation: bool, slack: int) -> Result:
    if contact.need == "renewal":
        return WASTED_TRIP
    if vacation:
        if contact.need != "travel":
            return FALSE_OVERRIDE
        return SETTLED if allows_vacation(contact.plan) else WASTED_TRIP
    if not contact.payable(on):
        return WASTED_TRIP
    if contact.need in ("travel", "lost") and on > contact.day:
        return WENT_WITHOUT
    first = contact.day
    while not contact.payable(first):
        first += timedelta(1)
    return SETTLED if (on - first).days <= slack else TOO_LATE
