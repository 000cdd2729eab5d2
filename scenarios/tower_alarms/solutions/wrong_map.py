"""Knows every rule, and follows the wrong topology table."""

import fdekit
from solutions._install import root_cause_responder

rules = fdekit.params()
other = "link_plan" if rules["trusted_table"] == "neighbour_scan" else "neighbour_scan"
root_cause_responder(rules, trusted_table=other)
