"""The oracle with the answers that are right in the base variant."""

import json
from pathlib import Path

from solutions import _install

variants = json.loads((Path(__file__).parents[1] / "variants.json").read_text(encoding="utf-8"))
_install.reader(variants["base"])
