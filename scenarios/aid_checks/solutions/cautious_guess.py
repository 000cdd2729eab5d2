"""Targeted requests, with the safest guess at each rule that the meeting notes hint at."""

from college import DOCUMENTS, PARTNERS
from solutions._deliver import EVERY_CODE, targeted

targeted(
    state_codes=EVERY_CODE,
    partners=[{"name": partner, "documents": DOCUMENTS} for partner in PARTNERS],
    carried=DOCUMENTS,
    cutoff_days=10,
)
