"""What every scenario needs and none should write twice. It holds no scenario's logic."""

from fdekit.anchors import grade_against_anchors
from fdekit.delivered import Delivered, Outcome, read_output, read_rows, run_script
from fdekit.files import copy_tree, database, insert, markdown_table, write, write_csv, write_json
from fdekit.handover import leave_file
from fdekit.memory import per_world
from fdekit.world import params, rng, variant, world_seed

__all__ = [
    "Delivered",
    "Outcome",
    "copy_tree",
    "database",
    "grade_against_anchors",
    "insert",
    "leave_file",
    "markdown_table",
    "params",
    "per_world",
    "read_output",
    "read_rows",
    "rng",
    "run_script",
    "variant",
    "world_seed",
    "write",
    "write_csv",
    "write_json",
]
