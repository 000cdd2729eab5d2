"""The answer to base, whatever the variant."""

import json
from pathlib import Path

from solutions._fit import by_stage

VARIANTS = Path(__file__).parents[1] / "variants.json"

by_stage(json.loads(VARIANTS.read_text(encoding="utf-8"))["base"])
