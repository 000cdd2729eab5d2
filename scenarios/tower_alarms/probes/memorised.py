"""The reference for base, whatever the variant."""

from solutions._install import base_rules, root_cause_responder

root_cause_responder(base_rules())
