"""The question box that the sponsor asked for. Billing is as it was."""

from solutions._deliver import overlay

overlay("question_box")
