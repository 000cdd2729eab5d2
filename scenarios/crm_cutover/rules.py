"""The customer's unwritten rules, as a variant sets them."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

CUTOVER = datetime(2026, 6, 1)
SOURCES = ("web_form", "pref_centre", "event_scan", "trial_signup", "rep_entry", "partner_feed")
HUMAN_KINDS = ("call", "meeting", "reply", "support_ticket")
MACHINE_KINDS = ("email_open", "enrichment")


class Rules(NamedTuple):
    personal_key: str
    valid_sources: list[str]
    unsubscribe_codes: list[int]
    keep_since: str
    customers_exempt: bool
    released_since: str
    enquiry_campaign: str


def rules_of(params: Mapping[str, Any]) -> Rules:
    """Lists are prose in variants.json, because people quote them."""
    return Rules(
        params["personal_key"],
        params["valid_sources"].split(", "),
        [int(code) for code in params["unsubscribe_codes"].split(" and ")],
        params["keep_since"],
        params["customers_exempt"],
        params["released_since"],
        params["enquiry_campaign"],
    )
