"""What the sponsor asked for: overtime wherever there would have been agency."""

from solutions._deliver import wrap_old_planner

wrap_old_planner("overtime_first")
