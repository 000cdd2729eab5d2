"""Avoids every knock-on effect by cancelling whatever is open."""

from solutions._deliver import overlay

overlay("cancel_all")
