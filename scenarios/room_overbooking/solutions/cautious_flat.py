"""A safe walk list, and a smaller round number."""

from solutions._deliver import by_segment, overlay

by_segment()
overlay("flat", {"percent": 5})
