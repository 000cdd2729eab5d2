"""The answer to base, whatever the variant."""

import json
from pathlib import Path

from solutions._deliver import as_told, demand_policy

VARIANTS = Path(__file__).parents[1] / "variants.json"

demand_policy(as_told(json.loads(VARIANTS.read_text(encoding="utf-8"))["base"]))
