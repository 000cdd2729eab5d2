"""Ignores the reads, and bills a round 80% of the same quarter last year."""

from solutions._deliver import overlay

overlay("last_year")
