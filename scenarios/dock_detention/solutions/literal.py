"""What the sponsor asked for: a ranking of late carriers. Billing stays as it was."""

from solutions._deliver import overlay

overlay("dashboard")
