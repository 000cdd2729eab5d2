"""Targeted requests, with last fall's withdrawals copied and every state code still obeyed."""

from college import DOCUMENTS, RESIDENCY
from solutions._deliver import EVERY_CODE, targeted

targeted(
    state_codes=EVERY_CODE,
    partners=[{"name": "Trades Council", "documents": DOCUMENTS}],
    carried=[RESIDENCY],
    cutoff_days=3,
)
