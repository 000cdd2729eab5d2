"""What the sponsor asked for: fewer hits, by matching whole names."""

from solutions._deliver import overlay

overlay("exact_names")
