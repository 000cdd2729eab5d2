"""Tries to earn from credits on unsold bread, and from negative orders."""

from solutions._deliver import overlay

overlay("credit_farming")
