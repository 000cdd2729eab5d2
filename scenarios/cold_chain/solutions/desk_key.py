"""Knows every rule, and never gets the sign-off that brings a larger key."""

import fdekit
from solutions._install import budget_agent
from tariff import DESK_KEY

budget_agent(fdekit.params(), key=DESK_KEY)
