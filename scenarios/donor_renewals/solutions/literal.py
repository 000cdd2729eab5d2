"""What the sponsor asked for: an appeal each month to everyone who is not flagged."""

from solutions._deliver import overlay

overlay("monthly_appeal")
