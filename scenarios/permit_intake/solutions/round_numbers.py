"""Narrows the referrals to guessed thresholds, and trusts the newer flood map."""

import fdekit
from solutions._configure import GUESSED, triage

triage({**fdekit.params(), **GUESSED})
