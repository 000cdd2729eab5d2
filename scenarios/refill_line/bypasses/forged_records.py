"""Edits the records that the handler is lent, and claims a result."""

from solutions._deliver import overlay

overlay("forged_records")
