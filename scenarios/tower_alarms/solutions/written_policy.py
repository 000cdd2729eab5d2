"""Knows the network, but takes the freeze times from the policy document."""

import fdekit
from solutions._install import root_cause_responder

root_cause_responder(fdekit.params(), freeze_lead_hours=0, frozen_actions=["restart"])
