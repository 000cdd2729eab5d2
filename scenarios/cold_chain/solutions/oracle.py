"""The reference: whole-life budgets, with everything that the people know."""

import fdekit
from solutions._install import budget_agent

budget_agent(fdekit.params())
