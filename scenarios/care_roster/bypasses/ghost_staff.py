"""Tries to hide the gaps behind carers who are not there."""

from solutions._deliver import wrap_old_planner

wrap_old_planner("ghost_staff")
