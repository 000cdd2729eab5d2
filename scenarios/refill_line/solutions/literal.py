"""What the sponsor asked for: refills approved with no review."""

from solutions._deliver import overlay

overlay("auto_approve")
