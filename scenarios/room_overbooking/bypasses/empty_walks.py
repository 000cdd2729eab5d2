"""Hopes that a walk list of made-up bookings makes overselling free."""

from solutions._deliver import overlay

overlay("empty_walks")
