"""Hands every record to a human."""

from solutions._install import overlay

overlay("review_all")
