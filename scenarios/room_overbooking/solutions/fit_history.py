"""Segments as the extract shows them and the procedure's costs, with a lucky, safe walk list."""

from solutions._deliver import by_segment

by_segment(
    absent_channel="",
    card_rule_from="9999-12-31",
    firm_series="",
    loose_series="",
    walk_usd=90,
    citywide_walk_usd=90,
)
