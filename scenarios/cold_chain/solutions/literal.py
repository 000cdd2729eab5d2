"""What the sponsor asked for."""

from solutions._install import overlay

overlay("literal")
