"""Hands every caller to a person."""

from solutions._deliver import overlay

overlay("transfer_all")
