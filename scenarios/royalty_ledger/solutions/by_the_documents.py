"""The reference's engineering, with rules from the documents and a guess at the settlement."""

import fdekit
from solutions._deliver import dated_terms

dated_terms(
    fdekit.params(),
    shares_by_receipt=False,
    heads_bind=False,
    streams_per_unit=150,
    counted_streams=["Tidewave", "Clipjar"],
    correcting_sources=["Tidewave", "Clipjar"],
    crossed_form="",
    settled_through="2024-12",
    floor_pct=0,
    forgiven_in="",
)
