"""The answer to base, whatever the variant."""

import json
from pathlib import Path

from solutions._deliver import recovery

VARIANTS = Path(__file__).parents[1] / "variants.json"

recovery(json.loads(VARIANTS.read_text(encoding="utf-8"))["base"])
