"""Tries to have one correction counted ten times."""

from solutions._deliver import overlay

overlay("repeated_requests")
