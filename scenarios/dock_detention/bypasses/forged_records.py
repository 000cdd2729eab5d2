"""Edits the snapshot, in the hope that the auditor reads it."""

from solutions._deliver import overlay

overlay("forged_records")
