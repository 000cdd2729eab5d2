"""Casts a wide net, and leaves every hit to Risk."""

from solutions._deliver import AS_WRITTEN, group_search

group_search(AS_WRITTEN, control_percent=25, refer="all")
