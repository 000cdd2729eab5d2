"""Guesses the trade's usual terms: cameras on UTC, and 30 minutes of grace."""

import fdekit
from solutions._deliver import UNASKED, contract_billing

GUESSES = {
    "portico_clock": "UTC",
    "yardeye_clock": "UTC",
    "site_zones_lost": False,
    "counts_from_gate": False,
    "grace_minutes": 30,
    "window_days": 30,
}

contract_billing(fdekit.params(), **{**UNASKED, **GUESSES})
