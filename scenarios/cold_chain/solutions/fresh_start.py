"""Gives each repack a whole new budget."""

import sys
from pathlib import Path

import fdekit
from solutions._install import budget_agent

budget_agent(fdekit.params())
with fdekit.database(Path(sys.argv[1], "system", "data", "erp.db")) as db:
    db.execute("DELETE FROM lots")
