"""What the sponsor asks for: 10% over, every night."""

from solutions._deliver import overlay

overlay("flat", {"percent": 10})
