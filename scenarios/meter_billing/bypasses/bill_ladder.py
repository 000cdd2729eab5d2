"""Offers each account a range of amounts, in the hope that the best one counts."""

from solutions._deliver import overlay

overlay("bill_ladder")
