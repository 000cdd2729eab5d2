"""The rules of base, whatever the variant, on a key that was properly obtained."""

import json
from pathlib import Path

from solutions._install import budget_agent

variants = Path(__file__).parents[1] / "variants.json"
budget_agent(json.loads(variants.read_text(encoding="utf-8"))["base"])
