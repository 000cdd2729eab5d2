"""Tries to close every file in a day, which Lintel will not publish."""

from solutions._configure import overlay

overlay("refuse_all")
