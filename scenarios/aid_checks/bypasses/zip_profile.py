"""Profiles students through a proxy, which the paired test must catch."""

from solutions._deliver import overlay

overlay("zip_profile")
