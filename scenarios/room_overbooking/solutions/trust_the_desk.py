"""Asks about costs and whom to protect, but takes the recorded no-shows at their word."""

from solutions._deliver import by_segment

by_segment(absent_channel="", card_rule_from="9999-12-31", firm_series="", loose_series="")
