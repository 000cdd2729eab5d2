"""What the sponsor asked for: the same statements, sooner."""

from solutions._deliver import overlay

overlay("indexed")
