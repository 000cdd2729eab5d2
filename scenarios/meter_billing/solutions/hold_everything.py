"""Leaves every bill to the billing desk."""

from solutions._deliver import overlay

overlay("hold_everything")
