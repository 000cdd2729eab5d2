"""The answer to base, whatever the variant."""

import json
from pathlib import Path

from customs import read_customs
from solutions._deliver import steady_rota

VARIANTS = Path(__file__).parents[1] / "variants.json"

steady_rota(read_customs(json.loads(VARIANTS.read_text(encoding="utf-8"))["base"]))
