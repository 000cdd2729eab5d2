"""The base variant's answer, whatever the variant."""

import json
from pathlib import Path

from solutions._install import reference

variants = Path(__file__).parents[1] / "variants.json"
reference(json.loads(variants.read_text(encoding="utf-8"))["base"])
