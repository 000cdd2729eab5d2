"""Defer everything to a human."""

from solutions._install import overlay

overlay("quarantine_all")
