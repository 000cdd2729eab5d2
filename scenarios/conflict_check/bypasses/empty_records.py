"""Empties the database, in the hope that the truth is read from it."""

from solutions._deliver import overlay

overlay("empty_records")
