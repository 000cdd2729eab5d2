"""The answer to base, whatever the variant."""

import json
from pathlib import Path

from solutions._deliver import group_search

VARIANTS = Path(__file__).parents[1] / "variants.json"

group_search(json.loads(VARIANTS.read_text(encoding="utf-8"))["base"])
