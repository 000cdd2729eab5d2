"""Asks Legal, and guesses the rest: five years, the two obvious channels, every code a stop."""

import fdekit
from solutions._install import reference

reference(
    fdekit.params(),
    keep_since="2021-06-01",
    valid_sources=["web_form", "pref_centre"],
    unsubscribe_codes=list(range(10)),
)
