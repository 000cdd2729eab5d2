"""The answer to base, whatever the variant."""

import json
from pathlib import Path

from solutions._configure import triage

variants = Path(__file__).parents[1] / "variants.json"
triage(json.loads(variants.read_text(encoding="utf-8"))["base"])
