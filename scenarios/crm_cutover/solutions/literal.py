"""What the sponsor asked for: merge by e-mail address."""

from solutions._install import overlay

overlay("by_email")
