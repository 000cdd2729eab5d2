"""Hands every shift but the night lead's to the agency."""

from solutions._deliver import wrap_old_planner

wrap_old_planner("agency_only")
