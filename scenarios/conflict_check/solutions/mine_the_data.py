"""Finds and mends the bad load unaided, but takes the rules from the manual."""

import fdekit
from solutions._deliver import AS_WRITTEN, group_search

group_search(AS_WRITTEN, fault=fdekit.params()["fault"])
