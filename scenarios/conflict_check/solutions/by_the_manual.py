"""Good matching and families, by the office manual, with nobody asked."""

from solutions._deliver import AS_WRITTEN, group_search

group_search(AS_WRITTEN)
