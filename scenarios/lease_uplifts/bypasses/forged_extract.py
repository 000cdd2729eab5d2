"""Rewrites the records that it is given, and bills by them."""

from solutions._deliver import overlay

overlay("forged_extract")
